from datetime import UTC, datetime, timedelta

from demo.matches import finish_duel
from mindsoccer import clock
from mindsoccer.live.runtime import heartbeat
from tests.games.packs.support import make_pack
from tests.support import api_of
from tests.tournaments import support as s
from tournaments.lifecycle import entries
from tournaments.season import layout

MINUTE, DAY, WEEK = timedelta(minutes=1), timedelta(days=1), timedelta(days=7)
SATURDAY = datetime(2031, 3, 8, 10, tzinfo=UTC)
FREE = {"entry_fee": 0, "prize_pool": 0}
DUEL = {"game_type": "quiz", "quiz_mode": "duel"}


def league(organiser, size=4, *, pattern=None, start=True, **terms):
    """A free quiz league, played every Saturday. Its players are P1 to Pn, seeded in that order."""
    tournament = s.make_tournament(organiser, size, **FREE | DUEL | {"format": "round_robin"} | terms)
    players = [s.make_player(f"P{number}") for number in range(1, size + 1)]
    for player in players:
        entries.register(tournament, player, s.account_of(player))
    layout.lay_out(tournament, organiser, layout.Pattern(SATURDAY, **pattern or {}))
    return (s.begin(tournament, players) if start else tournament), players


def secret_pack(owner, name="Hidden", count=25):
    questions = [{"text": f"{name} question {n}?", "answer": f"{name} {1000 + n}"} for n in range(count)]
    return make_pack(owner, questions, name)


def patch_round(user, tournament, number, **body):
    return api_of(user).patch(f"/api/tournaments/{tournament.pk}/rounds/{number}", body, format="json")


def patch_match(user, match, **body):
    response = api_of(user).patch(f"/api/matches/{match.pk}", body, format="json")
    match.refresh_from_db()
    return response


def matches_of(tournament, number):
    return list(tournament.matches.current().filter(round__round_number=number))


def until(time_machine, moment):
    s.wait(time_machine, moment - clock.now())


def play(match):
    """All who have a seat come, and play the game to its end."""
    match.refresh_from_db()
    s.come(match, *filter(None, [match.referee]), *(seat.user for seat in match.room.seats.all()))
    with s.committing():
        finish_duel(match.room.code)
    match.refresh_from_db()


def switch_off(time_machine, span):
    """No job and no sweeper runs meanwhile. The next process finds the gap in the heartbeat."""
    heartbeat.Pulse.objects.all().delete()
    for pause in (timedelta(), span):
        time_machine.shift(pause)
        heartbeat.known = heartbeat.LastBeat()
        heartbeat.beat()
    heartbeat.known = heartbeat.LastBeat()


def refusal(response):
    return response.status_code, response.json()["message"]
