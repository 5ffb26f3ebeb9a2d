"""What a team's captain, its coach, its players and strangers may each do, on its pages and in its rooms."""

import pytest

from mindsoccer.live.rooms import opening
from mindsoccer.live.rooms.squads import TeamSheet
from mindsoccer.teams.people import pupils, roles, roster
from mindsoccer.teams.web.views import VERBS
from tests.mindsoccer.teams.support import make_team
from tests.safety.world import undone
from tests.support import api_of, browser_of, make_user

CAPTAIN = {"captain"}
MANAGERS = {"captain", "coach"}
ROLES = ("captain", "coach", "player", "pupil", "rival", "stranger")

VERB_ROLES = {
    **dict.fromkeys(["invite-coach", "coach", "no-coach", "hand-over", "disband"], CAPTAIN),
    **dict.fromkeys(
        ["renew-link", "close-link", "plays", "remove", "remove-crest", "rename-pupil", "renew-code"], MANAGERS
    ),
    # Whoever is not in the team has nothing to leave.
    "leave": set(ROLES),
}
REQUESTS = {
    **{f"POST /teams/{{team}}/do/{verb}": allowed for verb, allowed in VERB_ROLES.items()},
    **{f"GET /teams/{{team}}/{page}": MANAGERS for page in ("manage", "edit", "pupils", "cards")},
    **{f"POST /r/{{code}}/do/{verb}": MANAGERS for verb in ("bench", "line-up", "confirm-lineup", "start-short")},
    "PATCH /api/teams/{team}": MANAGERS,
    "DELETE /api/teams/{team}": CAPTAIN,
    "DELETE /api/teams/{team}/crest": MANAGERS,
    "POST /api/teams/{team}/invite": MANAGERS,
    "POST /api/teams/{team}/captain": CAPTAIN,
    "POST /api/teams/{team}/coach": CAPTAIN,
    "POST /api/teams/{team}/pupils": MANAGERS,
    "POST /api/teams/{team}/players/{pupil}/code": MANAGERS,
    "DELETE /api/teams/{team}/players/{other}": MANAGERS,
    "POST /api/games/{code}/lineup": MANAGERS,
    "POST /api/games/{code}/teams": MANAGERS,
}


def test_every_verb_is_listed():
    assert VERB_ROLES.keys() == VERBS.keys()


@pytest.mark.django_db
def test_each_role_does_what_is_its_own_and_no_more():
    people = {role: make_user(role) for role in ROLES if role != "pupil"}
    other = make_user("Other")
    team = make_team(people["captain"], [people["coach"], people["player"], other], plays=False)
    roles.name_coach(team.pk, people["captain"], people["coach"].pk)
    roster.set_plays(team.pk, people["coach"], False)
    people["pupil"] = pupils.add_pupils(team.pk, people["coach"], ["Pupil"])[0].user
    teams = {"A": team, "B": make_team(people["rival"], [make_user()])}
    sides = {side: TeamSheet(one, one.player_ids(), one.captain_id, 2) for side, one in teams.items()}
    code = opening.open_room("match:0", "quiz", "duel", {}, sides).code
    fields = {"player": other.pk, "user_id": other.pk, "players": [other.pk], "team_id": team.pk, "side": "A"}
    fields |= {"name": "Lions", "names": ["Zoé"]}
    clients = {role: (browser_of(user), api_of(user)) for role, user in people.items()}

    def gets_in(role, request):
        method, path = request.format(team=team.pk, code=code, pupil=people["pupil"].pk, other=other.pk).split()
        browser, api = clients[role]
        with undone():
            if path.startswith("/api/"):
                return getattr(api, method.lower())(path, fields, "json").status_code != 403
            return getattr(browser, method.lower())(path, fields, headers={"HX-Request": "true"}).status_code != 403

    assert {request: {role for role in ROLES if gets_in(role, request)} for request in REQUESTS} == REQUESTS
