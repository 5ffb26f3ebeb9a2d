"""A real server, with a mail server that never answers, large requests and too few files."""

import json
import socket
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPResponse

import pytest

from tests.e2e.server import wait_for

MB = 2**20
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def line(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as line:
        yield line


def begin(line, path, *headers):
    line.sendall("\r\n".join([f"POST {path} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]).encode())


def answer(line):
    response = HTTPResponse(line)
    response.begin()
    return response.status, response.read().decode()


def post(server, path, body, headers):
    link = HTTPConnection("127.0.0.1", server.port, timeout=60)
    link.request("POST", path, body, headers)
    with link.getresponse() as response:
        return response.status, response.read().decode()


@pytest.mark.parametrize(
    ("path", "most"), [("/api/auth/guest", 21), ("/login", 21), ("/packs/import?a=1", 111), ("/packs/7/import", 111)]
)
def test_a_stated_length_over_the_limit_is_refused_before_any_of_the_body(line, path, most):
    begin(line, path, f"Content-Length: {most * MB + 1}", "Expect: 100-continue")
    assert line.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 413"
    text = answer(line)[1]
    assert f"{most} Mo" in (json.loads(text)["message"] if path.startswith("/api/") else text)


def test_a_body_of_no_stated_length_is_refused_as_it_passes_the_limit_and_cut_off_if_it_goes_on(line):
    piece = b"100000\r\n" + b" " * MB + b"\r\n"
    begin(line, "/api/auth/guest", "Transfer-Encoding: chunked")
    line.sendall(piece * 21 + b"1\r\n \r\n")
    assert answer(line)[0] == 413
    with pytest.raises(ConnectionError):
        line.sendall(piece * 100)


def test_a_client_that_sends_all_before_it_reads_is_told_why(server):
    assert "JSON" in post(server, "/api/auth/guest", b" " * 21 * MB, JSON)[1]
    assert "21 Mo" in post(server, "/api/auth/guest", b" " * 30 * MB, JSON)[1]


@pytest.mark.parametrize(
    ("kind", "pieces"),
    [
        ("application/json", [b'{"name": ', b'"Chunky"}']),
        ("application/x-www-form-urlencoded", [b"name=", b"Chunky"]),
        (
            "multipart/form-data; boundary=x",
            [b'--x\r\nContent-Disposition: form-data; name="name"\r\n\r\n', b"Chunky\r\n--x--\r\n"],
        ),
    ],
)
def test_a_chunked_body_is_read(server, kind, pieces):
    status, text = post(server, "/api/auth/guest", iter(pieces), {"Content-Type": kind})
    assert (status, json.loads(text)["data"]["user"]["name"]) == (201, "Chunky")


def test_a_silent_mail_server_holds_up_no_other_job(server):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        before = server.run(f"""
            from django.conf import settings
            names = "EMAIL_BACKEND", "EMAIL_HOST", "EMAIL_PORT", "EMAIL_TIMEOUT"
            result = {{}}
            values = "django.core.mail.backends.smtp.EmailBackend", "127.0.0.1", {silent.getsockname()[1]}, 600
            for name, value in zip(names, values):
                result[name] = getattr(settings, name)
                setattr(settings, name, value)
        """)
        try:
            server.run(f"""
                from mindsoccer.social.notifications import account_mail, mail
                mail.queue({server.register("Awa")["id"]}, account_mail.RESET, {{"origin": "http://127.0.0.1"}})
            """)
            with silent.accept()[0]:
                server.run("""
                    from datetime import timedelta
                    from django.contrib.sessions.models import Session
                    from mindsoccer import clock, tasks
                    Session.objects.create(session_key="expired", expire_date=clock.now() - timedelta(days=999))
                    tasks.clear_expired.delay()
                """)
                is_cleared = """
                    from django.contrib.sessions.models import Session
                    result = not Session.objects.filter(pk="expired").exists()
                """
                wait_for(lambda: server.run(is_cleared), "the next job", 60)
        finally:
            server.run(f"""
                from django.conf import settings
                for name, value in {before}.items():
                    setattr(settings, name, value)
            """)


def test_a_connection_that_is_dropped_for_want_of_files_is_logged(running_server):
    server = running_server  # A job may fail too, and say so.
    limit = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, ({}, r.getrlimit(r.RLIMIT_NOFILE)[1]))"
    before = server.run("import resource; result = resource.getrlimit(resource.RLIMIT_NOFILE)[0]")
    server.run("import os; most = len(os.listdir('/dev/fd')) + 10; " + limit.format("most"))
    try:
        with ExitStack() as crowd:
            for _ in range(45):
                crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            wait_for(lambda: "A connection was dropped" in server.log, "the log to tell")
    finally:
        server.run(limit.format(before))
