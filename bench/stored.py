"""The room that a finished game takes in the database."""

import statistics
from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from django.db import connection

from bench.figure import Figure
from bench.long_match import reply_to
from games.engine.state import State, waiting
from games.questions.bundle import load_bundle
from games.rooms.services import create_game
from games.rooms.variants import VARIANTS
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.live.models import Event, EventArchive, Result, Room, Seat
from mindsoccer.live.rooms import lobby, moves, snapshots

GAMES = 3
# A third of what they took with a row for each event.
MOST_KB = {"duel": 26 / 3, "full_match": 296 / 3}


def figures() -> Iterator[Figure]:
    load_bundle()
    for slug, most in MOST_KB.items():
        size = statistics.mean(_bytes_of(_played(slug)) for _ in range(GAMES)) / 1024
        yield Figure(f"Stored once finished: {VARIANTS[slug].name}", size, "KB", at_most=most)


def _played(slug: str) -> int:
    """Every prompt gets a reply, and every answer is wrong, which makes the most events."""
    players = [User.objects.create(name=name, is_guest=True) for name in "AB"]
    code = create_game(players[0], VARIANTS[slug], {}).code
    lobby.join(code, players[1])
    lobby.start(code, players[0])
    while not (room := snapshots.snapshot(code)).is_over:
        prompt = waiting(cast(State, room.state))[0]
        player = next(player for player in players if player.pk in prompt["players"])
        # On a busy machine, a deadline can pass first.
        with suppress(Refused):
            moves.move(code, player, *reply_to(dict(prompt["request"])))
    return room.id


def _bytes_of(room: int) -> int:
    """Of every value in its rows, a number or a date as its text."""
    values: list[object] = []
    with connection.cursor() as cursor:
        for model in (Room, Seat, Result, Event, EventArchive):
            column = "id" if model is Room else "room_id"
            cursor.execute(f"SELECT * FROM {model._meta.db_table} WHERE {column} = %s", [room])
            values += [value for row in cursor.fetchall() for value in row if value is not None]
    return sum(len(value if isinstance(value, bytes) else str(value).encode()) for value in values)
