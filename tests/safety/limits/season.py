from mindsoccer.accounts.models import User
from tests.safety.limits.attempts import (
    SHOWN_AGAIN,
    Refusal,
    Size,
    length_of,
    raise_failure,
    submit,
    too_high,
    too_long,
)
from tournaments.admin import season_forms
from tournaments.models import Announcement, Match, Official
from tournaments.people import officials


def step(world, name, **fields):
    submit(world, f"/admin/tournaments/tournament/{world.cup.pk}/{name}/", **fields)


def lay_out(world, **fields):
    step(world, "calendar", **{"first": "2099-01-03T10:00", "every_days": 7, "match_minutes": 60} | fields)


def set_venue(world, venue):
    client = world.client("organiser")
    raise_failure(client.patch(f"/api/matches/{world.match.pk}", {"venue": venue}, content_type="application/json"))


def name_officials(world, count):
    people = User.objects.bulk_create(User(name=f"Referee {number}") for number in range(count))
    role = Official.Role.REFEREE
    Official.objects.bulk_create(Official(tournament=world.cup, user=each, role=role) for each in people[1:])
    officials.appoint(world.cup, world.people["organiser"], people[0], role)


SIZES = {
    "A venue": Size(length_of(Match, "venue"), too_long("venue"), lambda w, n: set_venue(w, "é" * n)),
    "Venues, referees or days off in a calendar's form": Size(
        season_forms.MOST_LINES,
        Refusal(SHOWN_AGAIN, "venues", "{} lines"),
        lambda w, n: lay_out(w, venues="\n".join(map(str, range(n)))),
    ),
    "Time allowed for a match in a calendar": Size(
        season_forms.LayoutForm.base_fields["match_minutes"].max_value,
        too_high("match_minutes", SHOWN_AGAIN),
        lambda w, n: lay_out(w, match_minutes=n),
    ),
    "Co-organisers and referees": Size(officials.MOST_OFFICIALS, Refusal(409, None, "{} officials"), name_officials),
    "A message to all entrants": Size(
        length_of(Announcement, "text"), too_long("text", SHOWN_AGAIN), lambda w, n: step(w, "announce", text="é" * n)
    ),
}
