from typing import Any

from django.template import Context

from demo import quiz, season
from demo.matches import key_of
from games.rooms.kind import Quiz
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.models import Room
from wordgame.models import KIND

_samples = Prepared(lambda: Room.objects.filter(key__in=[key_of(Quiz.slug, 0), key_of(KIND, 0)]).defer("state"))


def tour(context: Context) -> dict[str, Any] | None:
    """The first sample game of each kind, on a site that has them."""
    if not (rooms := _samples()):
        return None
    # The template calls these two when it has not kept the card.
    return {"samples": {room.kind: room for room in rooms}, "sample_pack": quiz.find, "season": season.find}
