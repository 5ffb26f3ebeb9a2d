"""For each operation of the API, a request that succeeds. Fuzzing starts from it, to get past the first check."""

from dataclasses import dataclass, field
from datetime import timedelta

import time_machine

from games.engine.state import waiting
from games.rooms.services import create_game
from games.rooms.variants import VARIANTS
from mindsoccer import clock
from mindsoccer.live.models import Search
from mindsoccer.live.people import team_games
from mindsoccer.live.rooms import lobby, opening, presence
from mindsoccer.live.rooms.squads import TeamSheet
from tests.games import support as quiz
from tests.support import PASSWORD
from tests.tournaments import support as cups
from tests.wallet.support import fund
from wallet.rewards import referrals

SCORE = {"player1_score": 2, "player2_score": 1}


@dataclass
class Sound:
    role: str = "insider"
    body: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    # In place of the world's own values.
    path: dict = field(default_factory=dict)


def body(role="insider", /, **fields):
    return lambda world: Sound(role, fields)


def on_open_cup(role, world, /, *, entrants=0, **fields):
    cups.enter(world.open_cup, *[world.insider, world.people["stranger"]][:entrants])
    return Sound(role, fields, path={"ref": world.open_cup.pk})


def full_lobby(world):
    lobby.join(world.lobby, world.rival)
    return Sound()


def full_cup(world):
    cup = cups.make_tournament(world.people["organiser"], 2, prize_distribution={"1": 100})
    cups.fill(cup)
    return Sound("organiser", path={"ref": cup.pk})


def draft_cup(world):
    return Sound("organiser", path={"ref": cups.make_tournament(world.people["organiser"], draft=True).pk})


def new_cup(world):
    terms = {"name": "Cup", "game_type": "quiz", "quiz_mode": "duel", "format": "swiss", "max_participants": 4}
    return Sound("organiser", terms | {"start_date": clock.now().isoformat(), "draft": True})


def cup_checking_in(world):
    cup = cups.make_tournament(world.people["organiser"], check_in_minutes=30)
    cups.enter(cup, world.insider)
    return Sound(path={"ref": cup.pk})


def overdue_match(world):
    world.cup.matches.update(due_at=clock.now())
    return Sound("organiser", {"absent": [world.rival.pk]})


def proposed_date(world):
    world.cup.matches.update(proposed_at=clock.now() + timedelta(hours=1))
    return Sound(body={"agrees": True})


def friendly_room(world):
    quiz.add_questions(30, type="ECLAIR")
    return create_game(world.insider, VARIANTS["sprint_final"], {}).code


def team_in_the_lobby(world):
    code = friendly_room(world)
    team_games.bring_team(code, world.insider, world.team.pk)
    return Sound(body={"players": world.team.player_ids()}, path={"code": code})


def half_time(world):
    quiz.add_questions(150, type="ECLAIR")
    sides = {"A": TeamSheet(world.team, world.team.player_ids(), world.insider.pk, 1), "B": [world.people["stranger"]]}
    code = opening.open_room("sound", "quiz", "custom_match", {"modes": ["sprint_final"] * 6}, sides).code
    for player in (world.rival, world.insider, world.people["stranger"]):
        presence.arrive(code, player.pk, f"here:{player.pk}")
    with time_machine.travel(clock.now(), tick=False) as traveller:
        while waiting(quiz.state_of(code))[0]["request"]["topic"] != "half_time":
            quiz.wait_for_wake(code, traveller)
    return Sound(body={"player": world.insider.pk, "replaced": world.rival.pk}, path={"code": code})


def long_search(world):
    Search.objects.update(began_at=clock.now() - timedelta(seconds=15))
    return Sound()


def purchase(world):
    fund(world.insider, coins=1000)
    return Sound(body={"stars": 1})


# An operation that is not here succeeds for the insider, with no body.
SOUND = {
    "POST /api/auth/code": lambda w: Sound("visitor", {"code": w.pupil.code}),
    "POST /api/auth/guest": body("visitor", name="Awa"),
    "POST /api/auth/login": lambda w: Sound("visitor", {"email": w.rival.email, "password": PASSWORD}),
    "POST /api/auth/password-reset": lambda w: Sound("visitor", {"email": w.rival.email}),
    "POST /api/auth/password-reset/confirm": lambda w: Sound(
        "visitor", {"uid": w.values["uid"], "token": w.values["token"], "password": "quatre grands chiens"}
    ),
    "POST /api/auth/register": body("visitor", name="Awa", email="awa@example.org", password=PASSWORD),
    "POST /api/badge-applications": body("rival", motivation="Un club"),
    "POST /api/game-accounts": body(game_type="efootball", game_username="awa"),
    "DELETE /api/game-accounts/{account_id}": lambda w: Sound(
        path={"account_id": cups.account_of(w.insider, "efootball")}
    ),
    "POST /api/games": body(mode="duel"),
    "POST /api/games/{code}/join": body("rival"),
    "POST /api/games/{code}/lineup": team_in_the_lobby,
    "POST /api/games/{code}/substitutions": half_time,
    "POST /api/games/{code}/teams": lambda w: Sound(body={"team_id": w.team.pk}, path={"code": friendly_room(w)}),
    "POST /api/games/{code}/start": full_lobby,
    "PATCH /api/matches/{match_id}": body("organiser", scheduled_at="2099-01-03T10:00:00Z", venue="Hall"),
    "PATCH /api/tournaments/{ref}/rounds/{number}": body("organiser", starts_at="2099-01-03T10:00:00Z"),
    "POST /api/matches/{match_id}/consent": proposed_date,
    "POST /api/matches/{match_id}/disputes": body("rival", reason="He left."),
    "POST /api/matches/{match_id}/enter-score": body("organiser", **SCORE),
    "POST /api/matches/{match_id}/evidence": lambda w: Sound(body={"file": cups.picture(), "type": "result"}),
    "POST /api/matches/{match_id}/forfeit": overdue_match,
    "POST /api/matches/{match_id}/messages": body(message="Salut"),
    "POST /api/matches/{match_id}/reports": body(**SCORE),
    "POST /api/packs": body(name="Quiz", questions=[{"text": "Capitale du Mali ?", "answer": "Bamako"}]),
    "POST /api/packs/{pack_id}/questions/{question_id}/media": lambda w: Sound(body={"file": cups.picture()}),
    "POST /api/quick-play": body(mode="duel"),
    "POST /api/quick-play/{search_id}/bot": long_search,
    "POST /api/teams": body(name="Les Lions"),
    "POST /api/teams/join": lambda w: Sound("stranger", {"invite": w.team.invite}),
    "PATCH /api/teams/{team_id}": body(name="Les Lions"),
    "POST /api/teams/{team_id}/captain": lambda w: Sound(body={"user_id": w.rival.pk}),
    "POST /api/teams/{team_id}/coach": lambda w: Sound(body={"user_id": w.rival.pk}),
    "POST /api/teams/{team_id}/crest": lambda w: Sound(body={"crest": cups.picture()}),
    "POST /api/teams/{team_id}/pupils": body(names=["Malik"]),
    "POST /api/tournaments": new_cup,
    "PATCH /api/tournaments/{ref}": lambda w: on_open_cup("organiser", w, name="Coupe"),
    "POST /api/tournaments/{ref}/check-in": cup_checking_in,
    "POST /api/tournaments/{ref}/cancel": lambda w: on_open_cup("organiser", w, entrants=1),
    "GET /api/tournaments/{ref}/disputes": body("organiser"),
    "POST /api/tournaments/{ref}/disputes/{dispute_id}/settle": body("organiser", decision="Play on."),
    "POST /api/tournaments/{ref}/disqualify": lambda w: Sound("organiser", {"user_id": w.rival.pk, "reason": "Absent"}),
    "POST /api/tournaments/{ref}/draw": full_cup,
    "POST /api/tournaments/{ref}/publish": draft_cup,
    "POST /api/tournaments/{ref}/register": lambda w: on_open_cup("insider", w, game_account_id=w.values["account_id"]),
    "POST /api/tournaments/{ref}/seed": lambda w: on_open_cup("organiser", w, entrants=1, seeds=[w.insider.pk]),
    "POST /api/tournaments/{ref}/start": full_cup,
    "POST /api/tournaments/{ref}/withdraw": lambda w: on_open_cup("insider", w, entrants=1),
    "POST /api/wallet/checkout": body(amount="1.50"),
    "POST /api/wallet/funding": body(direction="withdrawal", amount="1.50", reference="01 97 00 00 00"),
    "POST /api/wallet/referral": lambda w: Sound("stranger", {"code": referrals.code_of(w.insider)}),
    "POST /api/wallet/stars": purchase,
    "POST /api/wordgame/games/{code}/moves": body(type="DISCARD", promptId=1),
    "POST /api/wordgame/proposals": body(word="wesh"),
    "POST /api/wordgame/tournaments/{tournament_id}/{verb}": lambda w: Sound(path={"verb": "leave"}),
    "POST /api/wordgame/tournaments/{tournament_id}/invite": lambda w: Sound(body={"friends": [w.rival.pk]}),
    "GET /api/wordgame/words": lambda w: Sound(query={"start": "ja"}),
}


def sound_request(world, label):
    """It may change the world, so the caller undoes it."""
    return SOUND.get(label, body())(world)
