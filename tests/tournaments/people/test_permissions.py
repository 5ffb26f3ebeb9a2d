"""Each action, by each kind of caller, on the API, the pages and the admin."""

from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from rest_framework.test import APIClient

from mindsoccer import clock
from mindsoccer.accounts.profile.badges import revoke_badge
from mindsoccer.social.conversations import chat
from mindsoccer.social.models import Message
from mindsoccer.teams.models import Team
from tests.mindsoccer.teams.support import make_team
from tests.support import api_of, browser_of
from tests.tournaments import support as s
from tournaments.admin.season import SEASON_STEPS
from tournaments.lifecycle import entries, organising
from tournaments.models import Evidence, Match, Official, Registration, Tournament
from tournaments.people import officials
from tournaments.people.chat import MATCH_CHAT
from tournaments.scoring import disputes, evidence
from tournaments.season import arranging

EVERYONE = {"participant", "organiser", "admin", "stranger", "rival"}
MANAGERS = {"organiser", "admin"}
# "rival" organises another tournament.
TABLE = {
    "create": MANAGERS | {"rival"},
    "register": EVERYONE,
    "view": EVERYONE,
    "start": MANAGERS,
    "write": {"participant"},
    "read": MANAGERS | {"participant"},
    "upload": {"participant"},
    "see evidence": MANAGERS | {"participant"},
    "score": MANAGERS,
}
TERMS = {"name": "New", "game_type": "efootball", "format": "swiss", "max_participants": 4, "start_date": "2099-01-01"}
FORM = TERMS | {"entry_fee": 0, "prize_pool": 0, "prize_distribution": "100", "visibility": "public"}
FORM |= {"quiz_language": "fr", "round_hours": 24, "no_show_minutes": 10}
SCORE = {"do": "score", "score-player1_score": 1, "score-player2_score": 0}


@pytest.fixture
def world(organiser, boss):
    running, (participant, _) = s.started(organiser, 2)
    waiting = s.make_tournament(organiser, entry_fee=0, prize_pool=0)
    s.fill(waiting, 2)
    match = running.matches.get()
    chat.post(MATCH_CHAT.key(match.pk), participant, "Whispered")
    evidence.upload(match, participant, s.picture(), "proof", "Photographed")
    roles = {"participant": participant, "organiser": organiser, "admin": boss}
    roles |= {"stranger": s.make_player(), "rival": s.make_organiser()}
    return SimpleNamespace(running=running, waiting=waiting, match=match, roles=roles)


def facts():
    rows = [Tournament.objects.values_list("status"), Match.objects.values_list("status")]
    return [*map(list, rows), *(model.objects.count() for model in (Registration, Message, Evidence))]


def allowed(world, log_in, attempts):
    """Who brought about a change, or was shown the text that an attempt names. Each attempt is rolled back."""
    found = {action: set() for action in attempts}
    for role, user in world.roles.items():
        client, account = log_in(user), s.account_of(user)
        for action, (path, argument) in attempts.items():
            with transaction.atomic():
                before = facts()
                if isinstance(argument, str):
                    response = client.get(path)
                    succeeded = argument in response.content.decode()
                else:
                    body = {name: value(account) if callable(value) else value for name, value in argument.items()}
                    response = client.post(path, body, **({"format": "multipart"} if log_in is api_of else {}))
                    succeeded = facts() != before
                if log_in is api_of:
                    assert response.status_code in ((200, 201) if succeeded else (403,)), (role, action)
                found[action] |= {role} if succeeded else set()
                transaction.set_rollback(True)
    return found


def test_on_the_api(world):
    match, waiting = f"/api/matches/{world.match.pk}", f"/api/tournaments/{world.waiting.pk}"
    attempts = {
        "create": ("/api/tournaments", TERMS),
        "register": (f"{waiting}/register", {"game_account_id": int}),
        "view": (waiting, "Cup"),
        "start": (f"{waiting}/start", {}),
        "write": (f"{match}/messages", {"message": "Hi"}),
        "read": (f"{match}/messages", "Whispered"),
        "upload": (f"{match}/evidence", {"file": lambda _: s.picture(), "type": "proof"}),
        "see evidence": (f"{match}/evidence", "Photographed"),
        "score": (f"{match}/enter-score", {"player1_score": 1, "player2_score": 0}),
    }
    assert allowed(world, api_of, attempts) == TABLE
    for action, (path, argument) in attempts.items():
        response = APIClient().get(path) if isinstance(argument, str) else APIClient().post(path)
        assert response.status_code == (200 if action == "view" else 401)


def test_on_the_pages(world):
    match = world.match.get_absolute_url()
    attempts = {
        "create": ("/tournaments/organise", "/admin/tournaments/tournament/add/"),
        "register": (f"/tournaments/{world.waiting.pk}/register", {"account": int, "entry_fee": 0}),
        "view": (world.waiting.get_absolute_url(), "Cup"),
        "start": (world.waiting.get_absolute_url(), f"/admin/tournaments/tournament/{world.waiting.pk}/"),
        "write": (f"/chat/match:{world.match.pk}", {"message": "Hi"}),
        "read": (match, "Whispered"),
        "upload": (match, {"do": "evidence", "evidence-file": lambda _: s.picture(), "evidence-type": "proof"}),
        "see evidence": (match, "Photographed"),
        "score": (match, SCORE),
    }
    assert allowed(world, browser_of, attempts) == TABLE


def test_in_the_admin(world):
    match = f"/admin/tournaments/match/{world.match.pk}/change/"
    waiting = f"/admin/tournaments/tournament/{world.waiting.pk}"
    dispute = disputes.open_dispute(world.match, world.roles["participant"], "Unfair")
    attempts = {
        "create": ("/admin/tournaments/tournament/add/", FORM),
        "upload": (match, {"do": "evidence", "evidence-file": lambda _: s.picture(), "evidence-type": "proof"}),
        "start": (f"{waiting}/start/", {}),
        "cancel": (f"{waiting}/cancel/", {}),
        "score": (match, SCORE),
        "view": (f"{waiting}/change/", "Cup"),
        "export": (f"{waiting}/export/", "gamer"),
        "read": (match, "Whispered"),
        "see evidence": (match, "Photographed"),
        "dispute": (f"/admin/tournaments/dispute/{dispute.pk}/change/", "Unfair"),
        **{name: (f"/admin/tournaments/{name}/?all", "Cup") for name in ("tournament", "match", "dispute", "deed")},
    }
    expected = dict.fromkeys(attempts, MANAGERS) | {"create": TABLE["create"], "upload": set()}
    assert allowed(world, browser_of, attempts) == expected


def test_a_coach_a_captain_a_referee_and_a_co_organiser(organiser):
    tournament = s.make_tournament(organiser, team_size=2, format="round_robin", start_date=clock.now() + s.HOUR)
    roles = {name: s.make_player(name) for name in ("captain", "player", "coach", "referee", "co-organiser")}
    teams = [make_team(roles["captain"], [roles["player"]])]
    Team.objects.update(coach=roles["coach"])
    teams += [make_team(s.make_player(), [s.make_player()], f"Team {number}") for number in range(3)]
    for team in teams:
        entries.register(tournament, team.captain, s.account_of(team.captain), team_id=team.pk)
    s.begin(tournament, [team.captain for team in teams])
    own, other = tournament.matches.all()
    arranging.arrange_match(own, organiser, referee_id=roles["referee"].pk, starts_at=clock.now() + 48 * s.HOUR)
    arranging.arrange_match(own, organiser, starts_at=clock.now() + 2 * s.HOUR, ask_captains=True)
    chat.post(MATCH_CHAT.key(own.pk), roles["captain"], "Whispered")
    draft = s.make_tournament(organiser, draft=True, prize_pool=5000)
    for each in (tournament, draft):
        officials.appoint(each, organiser, roles["co-organiser"], Official.Role.CO_ORGANISER)

    match, cup = f"/api/matches/{own.pk}", f"/api/tournaments/{tournament.pk}"
    score, desk = {"player1_score": 1, "player2_score": 0}, f"/admin/tournaments/tournament/{tournament.pk}"
    team, organisers = {"captain", "player", "coach"}, {"co-organiser", "organiser"}
    table = [
        ("get", f"{match}/messages", {}, team | organisers | {"referee"}),
        ("post", f"{match}/messages", {"message": "Hi"}, team),
        ("post", f"{match}/reports", score, {"captain"}),
        ("post", f"{match}/disputes", {"reason": "Unfair"}, {"captain"}),
        ("post", f"{match}/consent", {"agrees": True}, {"captain"}),
        ("post", f"{cup}/withdraw", {}, {"captain"}),
        ("post", f"{match}/enter-score", score, organisers | {"referee"}),
        ("post", f"/api/matches/{other.pk}/enter-score", score, organisers),
        ("patch", match, {"venue": "Hall"}, organisers),
        ("patch", f"{cup}/rounds/2", {"starts_at": "2031-06-01T10:00Z"}, organisers),
        ("post", f"{cup}/disqualify", {"user_id": teams[1].captain_id, "reason": "Absent"}, organisers),
        ("patch", f"/api/tournaments/{draft.pk}", {"name": "Renamed"}, organisers),
        ("patch", f"/api/tournaments/{draft.pk}", {"prize_pool": 60}, {"organiser"}),
        ("post", f"/api/tournaments/{draft.pk}/publish", {}, {"organiser"}),
        ("get", f"/teams/{teams[0].pk}/calendar", {}, team),
        *(("get", f"{desk}/{step}/", {}, organisers) for step in ("change", *SEASON_STEPS)),
    ]
    found = [set() for _ in table]
    for role, user in (roles | {"organiser": organiser}).items():
        api, browser = api_of(user), browser_of(user)
        for (method, path, body, _), admitted in zip(table, found, strict=True):
            with transaction.atomic():
                response = getattr(api if path.startswith("/api") else browser, method)(path, body)
                admitted |= {role} if response.status_code in (200, 201) else set()
                transaction.set_rollback(True)
    assert [(row[1], admitted) for row, admitted in zip(table, found, strict=True)] == [(r[1], r[3]) for r in table]


def test_no_admin_form_or_bulk_action_gets_round_the_rules(world):
    client, before = browser_of(world.roles["admin"]), facts()
    url = f"/admin/tournaments/tournament/{world.running.pk}"
    forged = FORM | {"status": "payouts_completed", "entry_fee": "1", "organizer": world.roles["rival"].pk}
    for path in (f"{url}/change/", f"{url}/edit/"):
        client.post(path, forged)
    assert client.post(f"{url}/delete/", {"post": "yes"}).status_code == 403
    bulk = {"action": "delete_selected", "_selected_action": world.running.pk, "post": "yes"}
    client.post("/admin/tournaments/tournament/", bulk)
    world.running.refresh_from_db()
    assert (facts(), world.running.name, world.running.entry_fee) == (before, "New", s.FEE)
    assert world.running.organizer == world.roles["organiser"]


def test_a_badge_opens_the_tournament_pages_of_the_admin_and_nothing_else(organiser):
    client = browser_of(organiser)
    closed = ["accounts/user", "accounts/badge", "wallet/transfer", "tournaments/badgeapplication"]
    assert {client.get(f"/admin/{name}/").status_code for name in closed} == {403}
    assert client.get("/admin/tournaments/tournament/").status_code == 200
    revoke_badge(organiser, "verified")
    assert client.get("/admin/tournaments/tournament/").status_code == 302


def test_a_private_tournament_is_404_until_its_link_is_opened(organiser):
    tournament, (player, _) = s.started(organiser, 2, visibility="private", start_date=clock.now())
    url, match = f"/tournaments/{tournament.pk}", f"/matches/{tournament.matches.get().pk}"
    stranger = s.make_organiser()
    api, browser = api_of(stranger), browser_of(stranger)
    reads = [url, f"{url}/participants", f"{url}/rounds", f"{url}/standings", match]
    writes = [f"{url}/{verb}" for verb in "register withdraw start cancel publish seed disqualify".split()]
    writes += [f"{match}/{verb}" for verb in "messages evidence enter-score forfeit reports disputes".split()]
    pages = [url, match, *(f"{url}/{tail}" for tail in ("bracket", "standings", "projector", "register"))]
    assert {api.get(f"/api{path}").status_code for path in [*reads, f"{match}/messages", f"{url}/disputes"]} == {404}
    assert {api.post(f"/api{path}").status_code for path in writes} == {404}
    assert {browser.get(path).status_code for path in pages} == {404}
    assert api.get("/api/tournaments").json()["total"] == 0
    assert api_of(player).get(f"/api{url}").status_code == 200

    assert Client().get(f"/tournaments/{tournament.unique_url}/bracket").status_code == 200
    assert api.get(f"/api/tournaments/{tournament.unique_url}").json()["id"] == tournament.pk
    assert {api.get(f"/api{path}").status_code for path in reads} == {200}
    assert api.get(f"/api{match}/messages").status_code == 403

    draft = organising.create(organiser, draft=True, visibility="private", **TERMS | {"start_date": clock.now()})
    assert api.get(f"/api/tournaments/{draft.unique_url}").status_code == 404
