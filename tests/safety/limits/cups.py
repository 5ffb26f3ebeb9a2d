from unittest.mock import patch

from django.core.validators import MaxValueValidator

from games.rooms.variants import MOST_ROUNDS
from mindsoccer import clock
from mindsoccer.accounts.models import MAX_NAME_LENGTH, User
from mindsoccer.inputs.images import MEGABYTE
from mindsoccer.social.conversations import chat
from tests.safety.limits.attempts import (
    SHOWN_AGAIN,
    Refusal,
    Size,
    ask,
    length_of,
    pdf,
    submit,
    times,
    too_high,
    too_long,
)
from tests.tournaments.support import fill, make_tournament
from tournaments.api.inputs import BrowseSerializer, DisqualificationSerializer
from tournaments.entrants import by_name, waiting_list
from tournaments.formats import round_robin
from tournaments.formats.base import MOST_PLAYERS
from tournaments.lifecycle import entries
from tournaments.models import BadgeApplication, Dispute, Evidence, GameAccount, Reservation, Tournament
from tournaments.people import game_accounts
from tournaments.people.chat import MATCH_CHAT
from tournaments.scoring import evidence, results


def answer_application(world, reply):
    application = BadgeApplication.objects.create(user=world.rival, motivation="Un club")
    submit(world, f"/admin/tournaments/badgeapplication/{application.pk}/change/", badge="none", reply=reply)


def cup(world, **terms):
    usual = {"name": "Cup", "game_type": "fc_mobile", "format": "swiss", "max_participants": 4, "draft": True}
    ask(world, "/api/tournaments", usual | {"start_date": clock.now().isoformat()} | terms, role="organiser")


def custom_cup(world, rounds):
    with patch("games.rooms.supply.require"):
        cup(world, game_type="quiz", quiz_mode="custom_match", quiz_rounds=["duel"] * rounds)


def wait_last(world, turn):
    full = make_tournament(world.people["organiser"], 2, waiting_list=True)
    fill(full)
    ahead = User.objects.bulk_create(User(name="Ahead") for _ in range(turn - 1))
    Reservation.objects.bulk_create(Reservation(tournament=full, user=user, is_in_line=True) for user in ahead)
    entries.join_waiting_list(full, world.insider, world.values["account_id"])


def shares(places):
    return {"1": round(100 - 0.01 * (places - 1), 2)} | dict.fromkeys(range(2, places + 1), 0.01)


def rule(world, verb, **fields):
    ask(world, f"/api/tournaments/{world.cup.pk}/{verb}", fields, role="organiser")


def highest(name):
    validators = Tournament._meta.get_field(name).validators
    return min(each.limit_value for each in validators if isinstance(each, MaxValueValidator))


SIZES = {
    "Lines in a page of the tournaments API": Size(
        BrowseSerializer().fields["per_page"].max_value,
        too_high("per_page"),
        lambda w, n: ask(w, "/api/tournaments", per_page=n),
    ),
    "An application to organise": Size(
        length_of(BadgeApplication, "motivation"),
        too_long("motivation"),
        lambda w, n: ask(w, "/api/badge-applications", {"motivation": "é" * n}, role="rival"),
    ),
    "The reply to an application": Size(
        length_of(BadgeApplication, "reply"),
        too_long("reply", SHOWN_AGAIN),
        lambda w, n: answer_application(w, "é" * n),
    ),
    "A tournament's name": Size(length_of(Tournament, "name"), too_long("name"), lambda w, n: cup(w, name="é" * n)),
    "A tournament's description": Size(
        length_of(Tournament, "description"), too_long("description"), lambda w, n: cup(w, description="é" * n)
    ),
    "A tournament's rules": Size(length_of(Tournament, "rules"), too_long("rules"), lambda w, n: cup(w, rules="é" * n)),
    "Paid places": Size(
        MOST_PLAYERS,
        Refusal(422, "prize_distribution", "Give each paid place"),
        lambda w, n: cup(w, prize_distribution=shares(n)),
    ),
    "Time to play a match": Size(highest("round_hours"), too_high("round_hours"), lambda w, n: cup(w, round_hours=n)),
    "Time to join a match's room": Size(
        highest("no_show_minutes"), too_high("no_show_minutes"), lambda w, n: cup(w, no_show_minutes=n)
    ),
    "Players in a tournament": Size(
        MOST_PLAYERS, too_high("max_participants"), lambda w, n: cup(w, max_participants=n)
    ),
    "Players in a round robin": Size(
        round_robin.MOST_PLAYERS,
        Refusal(422, "max_participants", "to {} players"),
        lambda w, n: cup(w, max_participants=n, format="round_robin"),
    ),
    "Players on each side of a team tournament": Size(
        highest("team_size"), too_high("team_size"), lambda w, n: cup(w, team_size=n)
    ),
    "Rounds in a tournament's custom match": Size(MOST_ROUNDS, Refusal(422, "quiz_rounds", "{} rounds"), custom_cup),
    "Time to check in": Size(
        highest("check_in_minutes"), too_high("check_in_minutes"), lambda w, n: cup(w, check_in_minutes=n)
    ),
    "A waiting list": Size(waiting_list.LONGEST, Refusal(409, "tournament", "waiting list are full"), wait_last),
    "A pasted list of names": Size(
        by_name.LONGEST_LIST,
        too_long("names", SHOWN_AGAIN),
        lambda w, n: submit(w, f"/admin/tournaments/tournament/{w.free_cup.pk}/entrants/", names="Lions".ljust(n)),
    ),
    "A name that an organiser adds": Size(
        MAX_NAME_LENGTH,
        Refusal(422, "names", "{} characters"),
        lambda w, n: by_name.add(w.free_cup, w.people["organiser"], ["é" * n]),
    ),
    "A match's score": Size(
        results.HIGHEST_SCORE,
        Refusal(422, "player1_score", "from 0 to {}"),
        lambda w, n: results.enter_score(w.match, w.people["organiser"], n, 0),
    ),
    "A message in a match's chat": Size(
        MATCH_CHAT.max_length, too_long("message"), lambda w, n: chat.post(MATCH_CHAT.key(w.match.pk), w.rival, "é" * n)
    ),
    "A dispute's reason": Size(
        length_of(Dispute, "reason"),
        too_long("reason"),
        lambda w, n: ask(w, f"/api/matches/{w.match.pk}/disputes", {"reason": "é" * n}, role="rival"),
    ),
    "A decision on a dispute": Size(
        length_of(Dispute, "decision"),
        too_long("decision"),
        lambda w, n: rule(w, f"disputes/{w.values['dispute_id']}/settle", decision="é" * n),
    ),
    "A disqualification's reason": Size(
        DisqualificationSerializer().fields["reason"].max_length,
        too_long("reason"),
        lambda w, n: rule(w, "disqualify", user_id=w.rival.pk, reason="é" * n),
    ),
    "A file of evidence": Size(
        evidence.MAX_MEGABYTES * MEGABYTE,
        Refusal(413, "file", "This file is too large"),
        lambda w, n: evidence.upload(w.match, w.rival, pdf(n), "result"),
    ),
    "A comment on evidence": Size(
        length_of(Evidence, "description"),
        too_long("description"),
        lambda w, n: ask(
            w, f"/api/matches/{w.match.pk}/evidence", {"file": pdf(), "description": "é" * n}, as_json=False
        ),
    ),
    "Files of evidence": Size(
        evidence.MOST_FILES,
        Refusal(409, "file", "send {} files"),
        lambda w, n: times(n, lambda _: evidence.upload(w.match, w.rival, pdf(), "result")),
    ),
    "Game accounts": Size(
        game_accounts.MOST_ACCOUNTS,
        Refusal(409, None, "{} game accounts"),
        lambda w, n: times(n, lambda i: game_accounts.add(w.people["stranger"], "fc_mobile", f"g{i}")),
    ),
    "A game account's name": Size(
        length_of(GameAccount, "game_username"),
        too_long("game_username"),
        lambda w, n: ask(w, "/api/game-accounts", {"game_type": "fc_mobile", "game_username": "é" * n}),
    ),
}
