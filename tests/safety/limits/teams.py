import io

from mindsoccer import clock
from mindsoccer.accounts.profile.editing import PHOTO_MEGABYTES
from mindsoccer.teams import identity
from mindsoccer.teams.models import MAX_NAME_LENGTH, MOST_PLAYERS, MOST_TEAMS, Team
from mindsoccer.teams.people import roster
from tests.mindsoccer.teams.support import make_team
from tests.safety.limits.attempts import Refusal, Size, ask, auth, too_long
from tests.safety.limits.players import MEGABYTE, padded_picture
from tests.support import make_user


def captain(world, count):
    owner = world.people["stranger"]
    Team.objects.bulk_create(Team(captain=owner, name="Lions", created_at=clock.now()) for _ in range(count - 1))
    roster.create_team(owner, "Lions")


SIZES = {
    "Players on a roster": Size(
        MOST_PLAYERS,
        Refusal(409, None, "{} players"),
        lambda w, n: make_team(w.rival, [make_user() for _ in range(n)], plays=False),
    ),
    "Teams that one person captains": Size(MOST_TEAMS, Refusal(409, None, "{} teams"), captain),
    "A registered team's name": Size(
        MAX_NAME_LENGTH, too_long("name"), lambda w, n: ask(w, "/api/teams", {"name": "é" * n})
    ),
    "A crest": Size(
        PHOTO_MEGABYTES * MEGABYTE,
        Refusal(413, "crest", "This file is too large"),
        lambda w, n: identity.set_crest(w.team.pk, w.insider, padded_picture(n)),
    ),
}
USES = {
    "team-act": lambda w: ask(w, "/api/teams", {"name": "Lions"}),
    "crest": lambda w: identity.set_crest(w.team.pk, w.insider, io.BytesIO(b"no picture")),
    "pupil-code": auth("code", code="AAAAA-AAAAA"),
}
