from mindsoccer.live.rooms import opening, presence, snapshots
from mindsoccer.live.rooms.squads import TeamSheet
from tests.mindsoccer.teams.support import make_team
from tests.support import make_user


def test_those_who_come_are_lined_up(db):
    people = [make_user(f"P{n}") for n in range(6)]
    teams = make_team(people[0], people[1:3]), make_team(people[3], people[4:], "Aigles")
    sides = {
        side: TeamSheet(team, team.player_ids(), team.captain_id, 2) for side, team in zip("AB", teams, strict=True)
    }
    room = opening.open_room("match:1", "quiz", "duel", {}, sides)
    for user in people[1:4]:
        presence.arrive(room.code, user.pk, f"c{user.pk}")
    seen = snapshots.snapshot(room.code)
    assert [seat.name for seat in seen.bench] == ["P0", "P5"]
    assert seen.team_name("B") == "Aigles"
