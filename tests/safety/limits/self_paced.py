from datetime import timedelta

from games.selfpaced.links import homework
from games.tribune.rooms.opening import MOST_SECONDS
from mindsoccer import clock
from tests.safety.limits.attempts import Refusal, Size, ask, too_high


def set_homework(world, **terms):
    ask(world, "/api/self-paced", {"pack": world.pack.pk, **terms})


SIZES = {
    "Time until homework closes": Size(
        homework.MOST_DAYS,
        Refusal(422, "closes_at", "{} days"),
        lambda w, n: set_homework(w, closes_at=clock.now() + timedelta(days=n)),
    ),
    "Time to answer in homework": Size(MOST_SECONDS, too_high("seconds"), lambda w, n: set_homework(w, seconds=n)),
}
