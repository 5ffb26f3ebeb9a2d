"""The server under measurement, and what can be asked of it from inside."""

import asyncio
import importlib
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

Seating = tuple[str, list[str]]


class Echo(AsyncWebsocketConsumer):
    """The floor: what Channels costs to pass one message to a group of two, and nothing else."""

    async def connect(self) -> None:
        self.groups.append(self.scope["url_route"]["kwargs"]["pair"])
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send(self.groups[0], {"type": "echo", "text": text_data})

    async def echo(self, message: dict[str, str]) -> None:
        await self.send(message["text"])


class Site:
    def __init__(self, folder: str) -> None:
        # The tests have no annotations, so this is imported out of mypy's sight.
        self.server: Any = importlib.import_module("tests.e2e.server").Server(folder, redis_database=10)

    def __enter__(self) -> "Site":
        self.server.start()
        self.run("""
            from django.urls import path
            from bench.live.site import Echo
            from mindsoccer import asgi
            asgi.sockets.insert(0, path("ws/echo/<slug:pair>", Echo.as_asgi()))
        """)
        return self

    def __exit__(self, *error: object) -> None:
        self.server.close()

    def run(self, code: str) -> Any:
        return self.server.run(code)

    def socket_url(self, path: str) -> str:
        return f"ws://127.0.0.1:{self.server.port}/ws/{path}"

    def cpu_ms(self) -> float:
        return float(self.run("import time; result = time.process_time() * 1000"))

    def resident_kb(self) -> int:
        status = self.run("import gc; gc.collect(); result = open('/proc/self/status').read()")
        return int(status.split("VmRSS:")[1].split()[0])

    def tokens(self, count: int) -> list[str]:
        """Of that many new guests."""
        tokens: list[str] = self.run(f"""
            from django.db import transaction
            from mindsoccer.accounts.models import User
            from mindsoccer.accounts.signing_in.services import issue_token
            with transaction.atomic():
                result = [issue_token(User.objects.create(name=f"Joueur {{n}}", is_guest=True)) for n in range({count})]
        """)
        return tokens

    async def post(self, path: str, token: str, body: dict[str, Any] | None = None) -> tuple[int, Any]:
        status, reply = await asyncio.to_thread(self.server.api, "POST", path, body or {}, token)
        return status, reply

    def lobbies(self, count: int, mode: str = "duel", players: int = 2, questions: int = 10) -> list[Seating]:
        """The code of each, and its players' tokens."""
        rooms: list[Seating] = self.run(f"""
            from django.db import transaction
            from games.rooms.services import create_game
            from games.rooms.variants import VARIANTS
            from mindsoccer.accounts.models import User
            from mindsoccer.accounts.signing_in.services import issue_token
            from mindsoccer.live.rooms import lobby
            result = []
            for _ in range({count}):
                with transaction.atomic():
                    users = [User.objects.create(name=f"Joueur {{n}}", is_guest=True) for n in range({players})]
                    code = create_game(users[0], VARIANTS[{mode!r}], {{"rounds": {questions}}}).code
                    for user in users[1:]:
                        lobby.join(code, user)
                    result.append([code, [issue_token(user) for user in users]])
        """)
        return rooms

    def start(self, codes: list[str]) -> None:
        self.run(f"""
            from mindsoccer.live.rooms import lobby, snapshots
            for code in {codes!r}:
                lobby.start(code, snapshots.find_room(code).host)
        """)

    def stored_prompts(self, codes: set[str]) -> list[tuple[str, str, int]]:
        """The room, side and id of each prompt so far. One with no side is for both."""
        prompts: list[tuple[str, str, int]] = self.run(f"""
            from mindsoccer.live.models import Room
            from mindsoccer.live.rooms.events import events_of
            result = [
                (code, event.payload.get("side", ""), event.payload["promptId"])
                for pk, code in Room.objects.filter(code__in={sorted(codes)!r}).values_list("pk", "code")
                for event in events_of(pk)
                if event.type in ("PROMPT", "PAUSE")
            ]
        """)
        return prompts

    def wait_until_idle(self) -> None:
        """Until every socket has left its room, and the database has recorded it."""
        self.run("""
            import time
            from mindsoccer.live.sockets import audience
            from mindsoccer.realtime import loop
            while audience._audiences:
                time.sleep(0.01)
            loop._executor.submit(int).result()
        """)

    def end_all_games(self) -> None:
        self.run("""
            from mindsoccer.live.rooms.changes import changing
            from mindsoccer.live.models import Room
            for code in Room.objects.filter(status="playing").values_list("code", flat=True):
                with changing(code) as change:
                    if change.room.status == "playing":
                        change.apply("forfeit", payload={"side": "A"})
        """)
