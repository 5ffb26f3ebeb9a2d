"""The two nginx files of deploy/ in front of the cluster, with only their addresses and paths changed."""

import json
import ssl
import subprocess
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from typing import Any

from websockets.sync.client import ClientConnection, connect

from chaos.cluster import ROOT, WEBS, Cluster, free_port, wait_for
from mindsoccer.accounts.signing_in.first_admin import setup_path
from mindsoccer.accounts.signing_in.services import GUESTS
from mindsoccer.inputs.bodies import MAX_REQUEST_BYTES
from mindsoccer.live.models import Seat

TEMPORARY = " ".join(f"{name}_temp_path temp;" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))


class Front:
    def __init__(self, cluster: Cluster, port: int) -> None:
        folder, self.port, self.plain_port = cluster.folder, port, free_port()
        certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem"
        subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
        site = (ROOT / "deploy/nginx.conf").read_text()
        for shipped, here in {
            **{f"{name}:8000": f"127.0.0.1:{cluster.ports[name]}" for name in WEBS},
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/nginx/certificates": str(folder),
            "/var/log/nginx": str(folder),
        }.items():
            site = site.replace(shipped, here)
        (folder / "site.conf").write_text(site)
        main = (ROOT / "deploy/nginx-main.conf").read_text()
        for shipped, here in {
            "user nginx;": "daemon off; master_process off;",
            "/var/log/nginx/error.log": "stderr",
            "/var/run/": "",
            "include /etc/nginx/conf.d/*.conf;": f"{TEMPORARY} access_log off; include site.conf;",
        }.items():
            main = main.replace(shipped, here)
        (folder / "nginx.conf").write_text(main)
        cluster.commands["nginx"] = ["nginx", "-e", "stderr", "-p", str(folder), "-c", "nginx.conf"]
        cluster.start("nginx")
        wait_for((folder / "nginx.pid").exists, "nginx", 20)

    def send(self, path: str, body: Any = None, *, source: str = "127.0.0.2", **headers: str) -> HTTPResponse:
        """From another address than the proxy's, which the site trusts."""
        link = HTTPSConnection("localhost", self.port, timeout=30, source_address=(source, 0), context=self.tls)
        headers = {"Content-Type": "application/json"} | {name.replace("_", "-"): v for name, v in headers.items()}
        link.request("GET" if body is None else "POST", path, None if body is None else json.dumps(body), headers)
        return link.getresponse()

    def passes_on(self, size: int) -> bool:
        """Whether a body of that size reaches the site, whose refusal is JSON where nginx's is a page."""
        link = HTTPSConnection("localhost", self.port, timeout=30, context=self.tls)
        link.request("POST", "/api/auth/guest", b" " * size, {"Content-Type": "application/json"})
        return link.getresponse().headers["Content-Type"] == "application/json"

    def data(self, path: str, body: Any, token: str = "") -> Any:
        return json.load(self.send(path, body, Authorization=f"Bearer {token}" if token else ""))["data"]

    def socket(self, code: str, token: str) -> ClientConnection:
        url = f"wss://localhost:{self.port}/ws/games/{code}/events"
        headers = {"Authorization": f"Bearer {token}", "Origin": f"https://localhost:{self.port}"}
        return connect(url, ssl=self.tls, additional_headers=headers, proxy=None)


def check(cluster: Cluster, port: int) -> Iterator[str]:
    for claim, holds in _claims(cluster, Front(cluster, port)):
        print(f"{'ok' if holds else 'FAILED':6} {claim}", flush=True)
        if not holds:
            yield f"Untrue: {claim}"


def _claims(cluster: Cluster, front: Front) -> Iterator[tuple[str, bool]]:
    yield "check --deploy is clean", not cluster.manage("check", "--deploy", "--fail-level", "WARNING")
    link = setup_path() or ""
    page = front.send(link)
    secure = "Secure" in page.headers.get("Set-Cookie", "") and "Strict-Transport-Security" in page.headers
    yield "a page comes over HTTPS, with HSTS and a secure cookie", page.status == 200 and secure
    plain = HTTPConnection("127.0.0.1", front.plain_port, timeout=30)
    plain.request("GET", "/")
    yield "plain HTTP is redirected", plain.getresponse().headers["Location"].startswith("https://")
    direct = HTTPConnection("127.0.0.1", cluster.ports["web1"], timeout=30, source_address=("127.0.0.2", 0))
    direct.request("GET", "/", headers={"X-Forwarded-Proto": "https"})
    yield "only the proxy can vouch for HTTPS", direct.getresponse().status == 301
    sizes = [front.passes_on(MAX_REQUEST_BYTES), front.passes_on(MAX_REQUEST_BYTES + 1)]
    yield "a request of 21 MB is passed on, and one byte more is not", sizes == [True, False]

    host, guest = (front.data("/api/auth/guest", {"name": name})["token"] for name in ("Host", "Guest"))
    code = front.data("/api/games", {"mode": "duel"}, host)["code"]
    front.data(f"/api/games/{code}/join", {}, guest)
    with front.socket(code, host) as one, front.socket(code, guest) as other:
        seats = Seat.objects.filter(room__code=code).exclude(connection="").values_list("connection", flat=True)
        wait_for(lambda: seats.count() == 2, "both players to sit down", 30)
        yield "two players of a room sit on different processes", len({held.split(":")[0] for held in seats}) == 2
        front.data(f"/api/games/{code}/start", {}, host)
        prompt = _next(one, "PROMPT")["promptId"]
        one.send(json.dumps({"type": "PLAYER_BUZZ", "promptId": prompt}))
        yield "one hears the other's buzz", _next(other, "BUZZ_CONFIRMED")["side"] == "A"

    def arrive(source: str, claimed: int) -> int:
        return front.send(
            "/api/auth/guest", {"name": "Guest"}, source=source, X_Forwarded_For=f"10.0.0.{claimed}"
        ).status

    statuses = [arrive("127.0.0.3", number) for number in range(GUESTS.count + 1)]
    yield "both processes share a limit, whatever address is claimed", statuses == [201] * GUESTS.count + [429]
    yield "another client is not held to it", arrive("127.0.0.4", 0) == 201

    cluster.kill("web1")
    yield "requests go round a dead process", all(front.send("/healthz").status == 200 for _ in range(4))
    log = (cluster.folder / "access.log").read_text()
    paths = [json.loads(line)["path"] for line in log.splitlines()]
    yield "the log is JSON, without the set-up link", "/healthz" in paths and link not in paths


def _next(socket: ClientConnection, type_: str) -> Any:
    for _ in range(200):
        if (frame := json.loads(socket.recv(timeout=30)))["type"] == type_:
            return frame["payload"]
    raise RuntimeError(f"No {type_} came")
