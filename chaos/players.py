"""Clients on a bad day: they reconnect to either process, and send again whatever they are unsure of."""

import contextlib
import itertools
import json
import random
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from chaos.cluster import call

Json = dict[str, Any]
PASSING = ("PING", "TIMER_TICK", "ERROR")
SEND_AGAIN_AFTER_SECONDS = 2


@dataclass
class Site:
    ports: list[int]
    # By their sorted letters.
    words: Mapping[str, str]
    give_up_at: float = float("inf")

    def pause(self, seconds: float) -> None:
        if time.monotonic() > self.give_up_at:
            raise RuntimeError("it never ended")
        time.sleep(seconds)


@dataclass
class Player:
    site: Site
    id: int
    token: str
    rng: random.Random
    # The process that it tries first.
    home: int
    # By room: every stored event that it was sent, which is what the server acknowledged; and the moves that it made.
    heard: dict[str, list[Json]] = field(default_factory=dict)
    moves: dict[str, dict[int, Json | None]] = field(default_factory=dict)
    reconnections: int = 0

    def ask(self, path: str, body: Json | None = None) -> Any:
        """Tries until a process answers. After a lost reply, a conflict means that the first try went through."""
        ports, unsure = self._ports(), False
        while True:
            status, reply = call(next(ports), path, self.token, body)
            if status in (200, 201) or (status == 409 and unsure):
                return reply.get("data", reply)
            if 0 < status < 500 and status != 429:
                raise RuntimeError(f"{path} answered {status}: {reply}")
            unsure = True
            self.site.pause(0.5)

    def play(self, code: str) -> None:
        heard = self.heard.setdefault(code, [])
        self.moves.setdefault(code, {})
        headers = {"Authorization": f"Bearer {self.token}"}
        for port in self._ports():
            url = f"ws://127.0.0.1:{port}/ws/games/{code}/events?since={heard[-1]['seq'] if heard else 0}"
            with (
                contextlib.suppress(WebSocketException, OSError),
                connect(url, additional_headers=headers, proxy=None, close_timeout=1) as socket,
            ):
                self._follow(socket, code)
            if any(frame["type"] == "GAME_END" for frame in heard):
                return
            self.reconnections += 1
            self.site.pause(0.5)

    def _ports(self) -> Iterator[int]:
        return itertools.islice(itertools.cycle(self.site.ports), self.home, None)

    def _follow(self, socket: ClientConnection, code: str) -> None:
        heard, patience = self.heard[code], 0.3
        while True:
            self.site.pause(0)
            until = time.monotonic() + patience
            with contextlib.suppress(TimeoutError):
                while (frame := json.loads(socket.recv(timeout=max(until - time.monotonic(), 0))))["type"] in PASSING:
                    pass
                heard.append(frame)
                if frame["type"] == "GAME_END":
                    return
                patience = self.rng.uniform(0.2, 0.5)
                continue
            if move := self._move(code):
                for _ in range(self.rng.choice([1, 1, 2])):
                    socket.send(json.dumps(move))
            patience = SEND_AGAIN_AFTER_SECONDS

    def _move(self, code: str) -> Json | None:
        """The reply to the last prompt heard, which is the same each time."""
        prompts = (frame for frame in reversed(self.heard[code]) if frame["type"] in ("PROMPT", "PAUSE"))
        prompt = next(prompts, {}).get("payload")
        if not prompt or self.id not in prompt.get("players", [self.id]):
            return None
        moves, number = self.moves[code], prompt["promptId"]
        if number not in moves:
            choice = self._choose(prompt)
            moves[number] = choice and {"type": choice[0], "promptId": number, "payload": choice[1]}
        return moves[number]

    def _choose(self, prompt: Json) -> tuple[str, Json] | None:
        match prompt.get("kind"):
            case "buzz":
                return "PLAYER_BUZZ", {}
            case "ask" if self.rng.random() < 0.15:
                return None  # The deadline has to fire.
            case "ask":
                answers = prompt["question"].get("choices") or [f"guess {self.rng.getrandbits(32)}"]
                return "ANSWER_SUBMIT", {"answer": self.rng.choice(answers)}
            case "word":
                return self._word(prompt)
        return "ACTION_SUBMIT", {"action": "continue"}

    def _word(self, prompt: Json) -> tuple[str, Json]:
        tiles = sorted([*prompt["rack"], *prompt["yellows"]])
        for size in range(7, 1, -1):
            for letters in itertools.combinations(tiles, size):
                if word := self.site.words.get("".join(letters)):
                    return "WORD_PLAY", {"word": word}
        return "DISCARD" if prompt["canDiscard"] else "PASS", {}
