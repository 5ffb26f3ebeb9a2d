"""A sample league of four teams, whose first round has been played."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from demo import matches
from games.packs import writing
from games.questions.content.records import Record
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.live.rooms import presence
from mindsoccer.teams.people import roster
from tournaments.lifecycle import entries, organising
from tournaments.models import Tournament
from tournaments.people import announcements
from tournaments.season import arranging, layout

NAME = "Championnat d’exemple"
SATURDAY = 5
SUMS = [(7, 8), (6, 9), (12, 11), (9, 13), (15, 4), (8, 14), (16, 6), (7, 12), (18, 3), (25, 8), (11, 9), (13, 5)]


def find() -> Tournament | None:
    return Tournament.objects.filter(name=NAME, organizer__email=None).first()


def run_season(organiser: User, players: list[User], referees: list[User]) -> Tournament:
    terms: dict[str, Any] = {
        "game_type": "quiz",
        "quiz_mode": "duel",
        "format": "round_robin",
        "legs": 2,
        "team_size": 2,
    }
    about = "Les équipes, les arbitres et les scores de ce championnat sont des exemples."
    league = organising.create(
        organiser, name=NAME, description=about, max_participants=len(players) // 2, start_date=clock.now(), **terms
    )
    for letter, captain, mate in zip("ABCD", players[::2], players[1::2], strict=True):
        team = roster.create_team(captain, f"Lycée Exemple {letter}")
        roster.join_team(mate, team.invite or "")
        entries.register(league, captain, team_id=team.pk)

    today = timezone.localtime(clock.now(), organiser.zone).replace(hour=10, minute=0, second=0, microsecond=0)
    saturday = today + timedelta(days=(SATURDAY - today.weekday()) % 7 or 7)
    layout.lay_out(league, organiser, layout.Pattern(saturday, venues=["Salle A", "Salle B"], referees=referees))
    # So that there are results to show.
    arranging.arrange_round(league, organiser, 1, starts_at=clock.now() + timedelta(minutes=1))
    sums = [
        Record(type="STANDARD", status="published", text=f"Combien font {a} × {b} ?", answer=str(a * b))
        for a, b in SUMS
    ]
    arranging.arrange_round(
        league, organiser, 2, pack_id=writing.create_pack(organiser, "Quiz d’exemple", records=sums).pk
    )
    organising.start(league, organiser)
    announcements.announce(league, organiser, "Bienvenue dans ce championnat d’exemple. Rendez-vous chaque samedi.")
    for match in league.matches.exclude(room=None):
        assert match.room
        for person in filter(None, [*match.people, match.referee_id]):
            presence.arrive(match.room.code, person, f"sample:{person}")
        matches.finish_duel(match.room.code)
    return league
