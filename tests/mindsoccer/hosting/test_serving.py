import re
import resource
import socket
import stat
from types import SimpleNamespace

import ifaddr
import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from mindsoccer.hosting.addresses import local_addresses, shareable_origin
from mindsoccer.hosting.secrets import kept_secret
from mindsoccer.inputs import bodies
from mindsoccer.management.commands import serve
from mindsoccer.plugging import slots
from mindsoccer.realtime.handshake import Handshake
from mindsoccer.realtime.socket import BURST, FrameBudget


def test_a_secret_is_made_once_and_kept_private(tmp_path):
    path = tmp_path / "key"
    assert kept_secret(path) == kept_secret(path) != kept_secret(tmp_path / "other")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_the_clubs_address_is_the_real_interface_not_dockers(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.20"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert local_addresses() == ["192.168.1.20", "172.17.0.1", "169.254.3.4"]


@pytest.mark.parametrize(
    "virtual",
    [
        "Hyper-V Virtual Ethernet Adapter #2",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "bridge100",
        "wg0",
    ],
)
def test_a_virtual_adapter_comes_after_the_wifi_on_any_system(monkeypatch, virtual):
    interfaces = {virtual: "192.168.56.1", "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.20"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert local_addresses() == ["192.168.1.20", "192.168.56.1"]


@pytest.mark.django_db
def test_a_club_night_prints_a_qr_code_and_invites_to_the_shared_address(settings):
    settings.SITE_URL = "http://192.168.1.20:8000"
    assert ("█" in serve._banner(8000, ["192.168.1.20"]), "█" in serve._banner(8000, [])) == (True, False)
    assert shareable_origin("http://localhost:8000") == settings.SITE_URL
    assert shareable_origin("http://club.local:8000") == "http://club.local:8000"


def test_the_server_may_open_enough_files_for_a_hall():
    _soft, hard = before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 1024), hard))
    try:
        serve._allow_a_crowd()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] >= min(hard, 7 * 500)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


def test_a_system_that_allows_few_files_is_told_what_that_means(monkeypatch, caplog):
    monkeypatch.setattr(resource, "getrlimit", lambda what: (256, 1024))
    monkeypatch.setattr(resource, "setrlimit", lambda what, limits: None)
    serve._allow_a_crowd()
    assert "only 1024 open files, enough for about 128 phones" in caplog.text


def test_nginx_and_the_server_stop_the_same_requests(settings):
    nginx = (settings.ASSETS_DIR / "deploy/nginx.conf").read_text()
    limits = {path: int(most) * 2**20 for path, most in re.findall(r"location (.+) {[^}]+body_size (\d+)m", nginx)}
    assert limits == {"/": bodies.MAX_REQUEST_BYTES, f"~ {bodies.IMPORT_PATHS.pattern}": bodies.MAX_IMPORT_BYTES}
    imports = [
        reverse("admin:questions_upload_changelist"),
        reverse("packs:import-new"),
        reverse("packs:import", args=[7]),
    ]
    assert {bodies.most_bytes(path) for path in imports} == {bodies.MAX_IMPORT_BYTES}


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CommandError, match="Choose another"):
        call_command("serve", port=taken.getsockname()[1])


@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        ({"host": "localhost:8000"}, True),
        ({"host": "localhost:8000", "origin": "http://localhost:8000"}, True),
        ({"host": "localhost:8000", "origin": "http://localhost:9000"}, False),
        ({"host": "localhost:8000", "origin": "null"}, False),
        ({"host": "localhost:8000", "origin": "http://["}, False),
        ({"host": "rebound.example", "origin": "http://rebound.example"}, False),
        ({"host": "localhost", "origin": "https://partner.example"}, False),
        ({"host": "localhost", "origin": "https://partner.example", "authorization": "Bearer abc"}, True),
        ({"host": "localhost", "origin": "https://other.example", "authorization": "Bearer abc"}, False),
    ],
)
def test_a_socket_opens_from_the_site_or_from_a_listed_origin_with_a_token(settings, headers, allowed):
    settings.CORS_ALLOWED_ORIGINS = ["https://partner.example"]
    assert Handshake(headers, {}, []).is_allowed() is allowed


def test_the_frame_budget_allows_a_burst_then_twenty_a_second():
    budget = FrameBudget(0)
    assert [budget.admits(0) for _ in range(BURST + 1)] == [True] * BURST + [False]
    assert [budget.admits(1) for _ in range(21)] == [True] * 20 + [False]


@pytest.mark.django_db
def test_error_pages_say_what_to_do_and_the_schema_has_no_warning(client, tmp_path):
    assert "repartez de l’accueil" in client.get("/nowhere").text
    assert client.get("/", headers={"Host": "rebound.example"}).status_code == 400
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "/api/games/{code}/start" in (tmp_path / "schema.yaml").read_text()


def test_a_crash_or_a_broken_text_reaches_htmx_as_a_sentence_to_show(db, monkeypatch):
    page = Client(raise_request_exception=False, headers={"HX-Request": "true"})
    monkeypatch.setattr(slots, "fillings", lambda name: 1 / 0)
    for response, status, words in [(page.get("/"), 500, "Réessayez"), (page.get("/?q=%00"), 422, "nul")]:
        assert (response.status_code, response["Content-Type"]) == (status, "text/plain; charset=utf-8")
        assert words in response.text
