import io
import logging
import socket
import sys
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.utils.module_loading import import_string

from mindsoccer.accounts.signing_in.first_admin import setup_path
from mindsoccer.hosting import data_folder
from mindsoccer.hosting.addresses import local_addresses
from mindsoccer.hosting.background import start_jobs

logger = logging.getLogger(__name__)

EVERY_INTERFACE = "0.0.0.0"
LOOPBACK = ("127.0.0.1", "localhost")
# Each phone keeps a socket and up to six connections, and a system often starts a process with 256 or 1,024 in all.
# This is the most that every macOS grants.
OPEN_FILES = 10_240
FILES_A_PHONE = 8
FEW_FILES = 4096
# Daphne hands a body over in pieces, on the event loop. At its usual 8 KB, a large import would take 14,000.
BODY_PIECE = 256 * 1024


class Command(BaseCommand):
    help = "Prepares the data folder, then serves the site with its sockets and background jobs."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens the site to the local network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-jobs", action="store_true", help="leave Celery's worker and beat to other processes")

    def handle(self, *args: Any, host: str, port: int, no_jobs: bool, **options: Any) -> None:
        _allow_a_crowd()
        _check_free(host, port)
        data_folder.require_writable()
        with data_folder.serving() as is_alone:
            if not is_alone:
                self.check_company(on_purpose=no_jobs)
            self.serve(host, port, with_jobs=not no_jobs)

    def check_company(self, *, on_purpose: bool) -> None:
        """Processes of one site need Redis to hear each other, and PostgreSQL to write at the same time."""
        running = f"MindSoccer is already running on the data folder {settings.DATA_DIR}."
        if data_folder.sqlite_file() and not (settings.REDIS_URL or on_purpose):
            raise CommandError(f"{running} Use that one, stop it, or give this one another MINDSOCCER_DATA_DIR.")
        if data_folder.sqlite_file() or not settings.REDIS_URL:
            self.stderr.write(f"{running} Several processes need both PostgreSQL and Redis, or games will lag.")

    def serve(self, host: str, port: int, *, with_jobs: bool) -> None:
        # Importing Daphne installs Twisted's reactor, which no other command should pay for.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server

        call_command("prepare", stdout=self.stdout)

        addresses = local_addresses() if host == EVERY_INTERFACE else [host]
        settings.ALLOWED_HOSTS += addresses
        if host == EVERY_INTERFACE:
            settings.ALLOWED_HOSTS += [socket.gethostname(), f"{socket.gethostname()}.local"]
        settings.SITE_URL = settings.SITE_URL or f"http://{(addresses or LOOPBACK)[0]}:{port}"
        banner = _banner(port, shared=[] if host in LOOPBACK else addresses)
        connection.close()

        def announce() -> None:
            self.stdout.write(banner)
            self.stdout.flush()

        application = import_string(settings.ASGI_APPLICATION)
        if with_jobs:
            start_jobs()
        endpoints = build_endpoint_description_strings(host=host, port=port)
        Server(
            application, endpoints=endpoints, ready_callable=announce, server_name="", request_buffer_size=BODY_PIECE
        ).run()


def _allow_a_crowd() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed := max(soft, min(hard, OPEN_FILES)), hard))
        if allowed < FEW_FILES:
            advice = "This system allows only %d open files, enough for about %d phones. Raise `ulimit -Hn` for more."
            logger.warning(advice, allowed, allowed // FILES_A_PHONE)


def _check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port} ({error}). Choose another --host or --port.") from error


def _banner(port: int, shared: list[str]) -> str:
    lines = ["", f"MindSoccer is running at {settings.SITE_URL}", f"Data folder: {settings.DATA_DIR}"]
    if shared:
        code = io.StringIO()
        segno.make(settings.SITE_URL, micro=False).terminal(out=code, compact=True)
        lines += ["Players on this network can scan this:", code.getvalue()]
        lines += [f"Also at http://{address}:{port}" for address in shared[1:]]
    if settings.SESSION_COOKIE_SECURE and not settings.TRUSTED_PROXIES:
        lines.append("Set MINDSOCCER_TRUSTED_PROXIES to your proxy's address, or all players will share its limits.")
    if path := setup_path():
        lines.append(f"Create the first administrator (this link works once): {settings.SITE_URL}{path}")
    return "\n".join([*lines, "Press Ctrl+C to stop.", ""])
