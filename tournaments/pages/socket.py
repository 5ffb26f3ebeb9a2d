import asyncio
import base64
import gzip
import json
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from django.utils import translation
from django.utils.translation import gettext as _

from mindsoccer.errors import Invalid, Refused
from mindsoccer.realtime import turns
from mindsoccer.realtime.socket import Socket
from tournaments.lifecycle.locking import group_of
from tournaments.models import Tournament
from tournaments.pages import boards
from tournaments.people import access

# Changes that come this close together are shown as one.
GATHER_SECONDS = 0.25
SHARED_FOR_SECONDS = 5


class Push(NamedTuple):
    tournament: Tournament
    heading: tuple[object, ...]
    frame: str


_pushes: dict[tuple[int, int, boards.Board, str], asyncio.Task[Push]] = {}


class TournamentSocket(Socket):
    """Says that the tournament changed, and each page then fetches what its own reader may see.

    A page that names its `board` is sent that instead, so that a crowd of watchers costs no request.
    """

    board: boards.Board | None = None

    async def opened(self) -> None:
        ref, query = self.scope["url_route"]["kwargs"]["ref"], self.handshake.query
        tournament = await self.run(lambda: access.find_tournament(ref, self.user))
        self.pk, self.version = tournament.pk, tournament.version
        if query.get("board") in boards.BOARDS:
            self.board = boards.Board.of(query["board"], query.get("round", ""), self.handshake.origin)
            self.heading = await self.run(lambda: _heading_of(tournament))
        await self.join_group(group_of(tournament.pk))
        # Something may have happened while the page was loading, or offline.
        await self.tournament_changed({})

    async def tournament_changed(self, message: dict[str, Any]) -> None:
        if self.board and (version := message.get("version")):
            if version <= self.version:
                return
            push = await asyncio.shield(_shared_push(self.pk, version, self.board, self.language))
            before, self.heading, self.version = self.heading, push.heading, push.tournament.version
            if push.heading == before and await self._may_still_see(push.tournament):
                await self.send(push.frame)
                return
        await self.send('{"type": "CHANGED"}')

    async def _may_still_see(self, tournament: Tournament) -> bool:
        is_public = tournament.is_published and not tournament.unique_url
        return is_public or await self.run(lambda: access.may_see(tournament, self.user))

    async def frame_received(self, frame: dict[str, Any], arrived_at: int) -> None:
        raise Invalid(_("Unknown type of message."))

    async def refuse(self, refusal: Refused, message: str) -> None:
        await self.send(f'{{"type": "ERROR", "code": "{refusal.code}"}}')


def _heading_of(tournament: Tournament) -> tuple[object, ...]:
    """What a page shows around its board. When that changes, the whole page is fetched."""
    terms = ("name", "status", "unique_url", "game_type", "format", "has_calendar")
    return tuple(getattr(tournament, term) for term in terms)


def _shared_push(pk: int, version: int, board: boards.Board, language: str) -> asyncio.Task[Push]:
    async def prepare() -> Push:
        try:
            await asyncio.sleep(GATHER_SECONDS)
            # Not in the sockets' database threads, where moves would wait behind it.
            push: Push = await database_sync_to_async(_push, thread_sensitive=False)(pk, board, language)
            return push
        finally:
            asyncio.get_running_loop().call_later(SHARED_FOR_SECONDS, _pushes.pop, key)

    if (key := (pk, version, board, language)) not in _pushes:
        _pushes[key] = asyncio.create_task(prepare())
    return _pushes[key]


def _push(pk: int, board: boards.Board, language: str) -> Push:
    """Packed here, since Daphne compresses no frame, and a large bracket would be dear on a phone's line."""
    # As a job it would wait for the whole line of requests, while holding the lock on rendering that they wait for.
    with turns.serving(board.name), translation.override(language):
        tournament = Tournament.objects.get(pk=pk)
        packed = base64.b64encode(gzip.compress(boards.rendered(tournament, board).encode())).decode()
    frame = json.dumps({"type": "BOARD", "stamp": boards.stamp_of(tournament), "gzip": packed})
    return Push(tournament, _heading_of(tournament), frame)
