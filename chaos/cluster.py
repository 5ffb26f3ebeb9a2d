"""A site of its own on loopback: PostgreSQL, Redis, two Daphne processes, a worker and beat."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
WEBS = ("web1", "web2")
# A proxy set in the environment has no business with loopback.
_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(condition: Callable[[], object], what: str, seconds: float = 180) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.25)


def call(port: int, path: str, token: str = "", body: dict[str, Any] | None = None) -> tuple[int, Any]:
    """The status and the JSON body; 0 when the process does not answer."""
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    data = None if body is None else json.dumps(body).encode()
    try:
        try:
            response = _opener.open(urllib.request.Request(f"http://127.0.0.1:{port}{path}", data, headers), timeout=30)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, json.load(response)
    except (OSError, ValueError, HTTPException):
        return 0, None


class Cluster:
    def __init__(self, folder: Path, **settings: str) -> None:
        self.folder = folder
        self.ports = {name: free_port() for name in (*WEBS, "postgres", "redis")}
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.settings = {
            "DJANGO_SETTINGS_MODULE": "mindsoccer.settings",
            "MINDSOCCER_DATA_DIR": str(folder / "data"),
            "MINDSOCCER_LOG_FORMAT": "json",
            "DATABASE_URL": f"postgres://postgres@127.0.0.1:{self.ports['postgres']}/postgres",
            "REDIS_URL": f"redis://127.0.0.1:{self.ports['redis']}/0",
            **settings,
        }
        # Nothing of the caller's own site may leak in: not its mail server, its storage or its payment provider.
        for name in [
            name for name in os.environ if name.startswith(("MINDSOCCER_", "CELERY_", "EMAIL_URL", "FEDAPAY_"))
        ]:
            del os.environ[name]
        os.environ.update(self.settings)
        manage, celery = [sys.executable, "manage.py"], [sys.executable, "-m", "celery", "-A", "mindsoccer"]
        redis = ["redis-server", "--bind", "127.0.0.1", "--save", "", "--dir", str(folder)]
        self.commands = {
            **{name: [*manage, "serve", "--no-jobs", "--port", str(self.ports[name])] for name in WEBS},
            "worker": [*celery, "worker", "--pool", "solo"],
            "beat": [*celery, "beat"],
            "redis": [*redis, "--port", str(self.ports["redis"])],
        }

    def open_stores(self) -> None:
        data = self.folder / "postgres"
        data.mkdir()
        if os.geteuid() == 0:
            self.folder.chmod(0o755)
            shutil.chown(data, "postgres")
        self._postgres("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start("postgres", "redis")

    def open(self) -> None:
        self.open_stores()
        if failure := self.manage("prepare"):
            raise RuntimeError(failure)
        self.start(*WEBS, "worker", "beat")
        self.wait_until_healthy()

    def close(self) -> None:
        self.kill(*self.processes)
        if (self.folder / "postgres/postmaster.pid").exists():
            self.kill("postgres")

    def start(self, *names: str) -> None:
        for name in names:
            if name == "postgres":
                # Without fsync a commit still outlives the server, though not the machine.
                options = f"-p {self.ports[name]} -k '' -c listen_addresses=127.0.0.1 -c fsync=off"
                self._postgres("pg_ctl", "start", "-w", "-l", "postgres/log", "-o", options)
                continue
            with (self.folder / f"{name}.log").open("a") as log:
                self.processes[name] = subprocess.Popen(self.commands[name], cwd=ROOT, stdout=log, stderr=log)

    def kill(self, *names: str) -> None:
        for name in names:
            if name == "postgres":
                # No checkpoint: the next start is a recovery from a crash.
                self._postgres("pg_ctl", "stop", "-w", "-m", "immediate")
            else:
                process = self.processes.pop(name)
                process.kill()
                process.wait()

    def freeze(self, name: str, *, frozen: bool) -> None:
        """Its connections stay open, and get no answer."""
        self.processes[name].send_signal(signal.SIGSTOP if frozen else signal.SIGCONT)

    def health(self) -> list[tuple[int, Any]]:
        return [call(self.ports[name], "/healthz") for name in WEBS]

    def wait_until_healthy(self) -> None:
        def healthy() -> bool:
            if dead := self.dead():
                raise RuntimeError(f"{' and '.join(dead)} stopped unasked")
            return all(status == 200 for status, _ in self.health())

        wait_for(healthy, "both processes to be healthy")

    def dead(self) -> list[str]:
        return [name for name, process in self.processes.items() if process.poll() is not None]

    def manage(self, *arguments: str, **settings: str) -> str:
        """What the command printed, if it failed."""
        command = [sys.executable, "manage.py", *arguments]
        done = subprocess.run(command, env=os.environ | settings, cwd=ROOT, capture_output=True, text=True)
        return f"{arguments[0]} failed: {done.stdout}{done.stderr}" if done.returncode else ""

    def _postgres(self, program: str, *arguments: str) -> None:
        found = shutil.which(program) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"), default=None)
        if found is None:
            raise RuntimeError(f"PostgreSQL's {program} is not installed")
        user = ["runuser", "-u", "postgres", "--"] if os.geteuid() == 0 else []
        command = [*user, str(found), "-D", "postgres", *arguments]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
