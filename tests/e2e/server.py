"""A real MindSoccer in a process of its own, on a fresh data folder."""

import copy
import json
import os
import socket
import subprocess
import sys
import textwrap
import time
import urllib.error
import urllib.request
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

ROOT = Path(__file__).resolve().parents[2]
PASSWORD = "trois petits chats"
# A proxy set in the environment has no business with loopback.
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return value


class Server:
    def __init__(self, folder, *arguments, redis_database=0):
        self.folder = Path(folder)
        self.arguments = arguments
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = self.folder / "server.log"
        self.skipped_ms = 0
        self.database = None
        self.env = {**os.environ, "DJANGO_SETTINGS_MODULE": "mindsoccer.settings", "PYTHONUNBUFFERED": "1"}
        self.env["MINDSOCCER_DATA_DIR"] = str(self.folder / "data")
        if url := os.environ.get("DATABASE_URL"):
            self.database = f"mindsoccer_e2e_{uuid.uuid4().hex[:8]}"
            self._administer(f"CREATE DATABASE {self.database}")
            self.env["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{self.database}").geturl()
        if url := os.environ.get("REDIS_URL"):
            self.env["REDIS_URL"] = urlsplit(url)._replace(path=f"/{redis_database}").geturl()

    def twin(self):
        """Another process of the same site, which leaves the jobs to this one."""
        twin = copy.copy(self)
        twin.arguments, twin.database, twin.port = ("--no-jobs",), None, free_port()
        twin.url, twin.log_file = f"http://127.0.0.1:{twin.port}", self.folder / f"server-{twin.port}.log"
        return twin

    def start(self):
        replies, theirs = os.pipe()
        self.replies, self.unanswered = os.fdopen(replies), 0
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tests.e2e.launch", str(theirs), "--port", str(self.port), *self.arguments],
                cwd=ROOT,
                env={**self.env, "SKIPPED_MS": str(self.skipped_ms)},
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                pass_fds=[theirs],
                text=True,
            )
        os.close(theirs)
        wait_for(self._is_healthy, "the server", seconds=180)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self.replies.close()

    def close(self):
        self.kill()
        if self.database:
            self._administer(f"DROP DATABASE {self.database} WITH (FORCE)")

    @property
    def log(self):
        """What it printed, mail included."""
        return self.log_file.read_text()

    def run(self, code):
        """Runs Python inside the server, and returns the JSON value that it leaves in `result`."""
        print(json.dumps(textwrap.dedent(code)), file=self.process.stdin, flush=True)
        self.unanswered += 1
        # A test that timed out has left its reply in the pipe.
        while self.unanswered:
            reply = json.loads(self.replies.readline())
            self.unanswered -= 1
        assert "error" not in reply, reply["error"]
        self.skipped_ms = reply["skipped_ms"]
        return reply["result"]

    def api(self, method, path, body=None, token=None):
        """Returns the status and the JSON body."""
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        data = None if body is None else json.dumps(body).encode()
        try:
            response = opener.open(urllib.request.Request(self.url + path, data, headers, method=method), timeout=30)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, json.load(response)

    def register(self, name):
        """A new account: its id, name, e-mail address and token."""
        account = {"name": name, "email": f"{uuid.uuid4().hex[:10]}@example.org", "password": PASSWORD}
        status, body = self.api("POST", "/api/auth/register", account)
        assert status == 201, body
        return {**body["data"]["user"], "token": body["data"]["token"]}

    def _is_healthy(self):
        assert self.process.poll() is None, self.log
        try:
            return self.api("GET", "/healthz")[0] == 200
        except OSError:
            return False

    def _administer(self, statement):
        with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
            connection.execute(statement)
