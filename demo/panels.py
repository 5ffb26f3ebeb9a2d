from typing import Any

from django.template import Context

from demo import quiz, season
from demo.matches import key_of
from games.rooms.kind import Quiz
from mindsoccer.live.models import Room
from wordgame.models import KIND


def tour(context: Context) -> dict[str, Any] | None:
    """The first sample game of each kind, on a site that has them."""
    rooms = Room.objects.filter(key__in=[key_of(Quiz.slug, 0), key_of(KIND, 0)]).only("kind", "code")
    if not rooms:
        return None
    return {"samples": {room.kind: room for room in rooms}, "sample_pack": quiz.find(), "season": season.find()}
