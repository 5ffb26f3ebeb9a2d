"""Groups, then a knock-out, with real rows and real money."""

import pytest

from mindsoccer import clock
from mindsoccer.errors import Forbidden, Invalid, Refused
from tests.support import api_of
from tests.tournaments import support as s
from tournaments.lifecycle import draw_making, entries, organising, planning
from tournaments.models import Tournament
from tournaments.scoring import results

GROUPS = {"format": "groups_then_knock_out", "groups": 2, "qualifiers": 2}
THROUGH = "The groups are over, and you go through to the knock-out."
OUT = "The groups are over, and your tournament ends there."


def play_groups(tournament):
    """The better seed wins 1–0."""
    while match := tournament.matches.to_play().exclude(group=None).first():
        results.enter_score(match, tournament.organizer, *((1, 0) if match.player1_id < match.player2_id else (0, 1)))
    tournament.refresh_from_db()


def between(tournament, *players):
    return tournament.matches.current().exclude(group=None).get(player1__in=players, player2__in=players)


def beat(tournament, winner, loser):
    match = between(tournament, winner, loser)
    results.enter_score(match, tournament.organizer, *((1, 0) if match.player1 == winner else (0, 1)))


def bracket(tournament):
    return [(str(each.player1), str(each.player2)) for each in tournament.matches.to_play().filter(group=None)]


def members(tournament):
    tournament.refresh_from_db()
    return [sorted(str(row.entry) for row in group.rows) for group in planning.groups_of(tournament)]


@pytest.mark.parametrize(
    ("terms", "field", "cause"),
    [
        ({"qualifiers": 5}, "qualifiers", "5 qualifiers are more than a group holds"),
        ({"groups": 3, "qualifiers": 3}, "qualifiers", "the smallest has 2"),
        ({"groups": 5}, "groups", "8 places make 1 to 4 groups"),
        ({"max_participants": 256, "groups": 4}, "groups", "8 to 128 groups"),
        ({"groups": 1, "qualifiers": 1}, "qualifiers", "two qualifiers"),
        ({"max_participants": 3}, "max_participants", "4 to 256"),
        ({"format": "swiss"}, "groups", "does not apply to “Swiss system”"),
        ({"legs": 3}, "legs", "3"),
        ({"best_of": 2}, "best_of", "2"),
        ({"game_type": "wordgame", "best_of": 3}, "best_of", "does not apply to “Word game”"),
        ({"game_type": "other", "game_name": " "}, "game_name", "Name the game"),
    ],
)
def test_bad_terms_name_their_cause_and_move_no_money(db, terms, field, cause):
    organiser = s.make_organiser("certified")
    usual = {"name": "Cup", "game_type": "efootball", "max_participants": 8, "start_date": clock.now(), **GROUPS}
    response = api_of(organiser).post("/api/tournaments", usual | terms, format="json")
    assert response.status_code == 422
    assert cause in response.json()["errors"][field][0]
    assert (Tournament.objects.count(), s.wallets(organiser)) == (0, [10_000])


def test_groups_have_defaults_that_a_change_of_format_forgets(organiser):
    tournament = s.make_tournament(organiser, 12, format=GROUPS["format"], legs=2)
    assert (tournament.groups, tournament.qualifiers) == (3, 2)
    tournament = organising.edit(tournament, organiser, format="swiss")
    assert (tournament.groups, tournament.qualifiers, tournament.legs) == (None, None, 1)


def test_an_other_game_has_the_organisers_name_and_needs_no_account(organiser):
    tournament = s.make_tournament(organiser, 2, game_type="other", game_name=" Awalé ")
    for name in "AB":
        entries.register(tournament, s.make_player(name))
    s.play_out(organising.start(tournament, organiser))
    assert (tournament.game_title, s.status_of(tournament)) == ("Awalé", "completed")


def test_each_group_moves_to_its_next_matchday_by_itself(organiser):
    tournament, _ = s.started(organiser, 8, **GROUPS)
    for _ in range(3):
        results.enter_score(tournament.matches.to_play().filter(group=1).first(), organiser, 1, 0)
    assert set(tournament.matches.to_play().values_list("group", "stage")) == {(1, 2), (2, 1)}


def test_a_correction_in_the_groups_redraws_the_bracket_until_it_has_a_result(organiser):
    tournament, (_, p2, p3, p4, p5, *_) = s.started(organiser, 8, **GROUPS)
    play_groups(tournament)
    assert bracket(tournament) == [("P1", "P3"), ("P2", "P4")]
    assert (THROUGH in s.told(p4), OUT in s.told(p5)) == (True, True)

    beat(tournament, p5, p4)
    assert bracket(tournament) == [("P1", "P3"), ("P2", "P5")]
    assert [text for text in s.told(p5) if text in (THROUGH, OUT)] == [THROUGH]
    assert [text for text in s.told(p4) if text in (THROUGH, OUT)] == [OUT]

    results.enter_score(tournament.matches.to_play().first(), organiser, 1, 0)
    match = between(tournament, p2, p3)
    for scores in ((0, 1), (9, 0)):
        with pytest.raises(Refused, match="This result is final"):
            results.enter_score(match, organiser, *scores)


def test_a_departure_after_the_draw_counts_only_if_a_correction_changes_that_draw(organiser):
    tournament, (p1, _, p3, p4, p5, *_, p8) = s.started(organiser, 8, **GROUPS)
    play_groups(tournament)
    entries.withdraw(tournament, p3)
    beat(tournament, p8, p5)
    assert bracket(tournament) == [("P2", "P4")]
    beat(tournament, p4, p1)
    assert sorted(bracket(tournament)) == [("P2", "P1"), ("P4", "P6")]


def test_a_quiz_may_be_drawn_in_a_group_but_not_in_the_knock_out(organiser):
    tournament, _ = s.started(organiser, 4, game_type="wordgame", entry_fee=0, prize_pool=0, **GROUPS)
    play_groups(tournament)
    assert {(match.group, match.room.needs_winner) for match in tournament.matches.all()} == {
        (1, False),
        (2, False),
        (None, True),
    }


def test_the_tournament_starts_with_the_draw_that_the_organiser_adjusted(organiser):
    tournament = s.make_tournament(organiser, 8, **GROUPS)
    players = s.fill(tournament, 7)
    assert members(tournament) == []
    draw_making.make_draw(tournament, organiser)
    drawn = members(tournament)
    draw_making.make_draw(tournament, organiser)
    assert members(tournament) == drawn

    with pytest.raises(Invalid, match="Group A would hold 5 entries, and has room for 4"):
        draw_making.set_groups(tournament, organiser, {each.pk: 1 for each in players[:5]})
    with pytest.raises(Invalid, match="the last group is group B"):
        draw_making.set_groups(tournament, organiser, {players[0].pk: 3})
    with pytest.raises(Forbidden):
        draw_making.set_groups(tournament, players[0], {players[0].pk: 1})
    seen = tournament.version
    draw_making.set_groups(tournament, organiser, {each.pk: 1 for each in players[:4]}, seen_version=seen)
    with pytest.raises(Refused, match="changed the draw while this page was open"):
        draw_making.set_groups(tournament, organiser, {players[0].pk: 2}, seen_version=seen)

    entries.withdraw(tournament, players[0])
    s.enter(tournament, s.make_player("Late"))
    expected = members(tournament)
    assert ({"P2", "P3", "P4"} <= set(expected[0]), {"P5", "P6", "P7"} <= set(expected[1])) == (True, True)
    plan = planning.plan_of(tournament)
    tournament = organising.start(tournament, organiser)
    assert (members(tournament), planning.plan_of(tournament)) == (expected, plan)
    with pytest.raises(Refused):
        draw_making.make_draw(tournament, organiser, afresh=True)


@pytest.mark.parametrize(
    ("terms", "plan"),
    [
        (GROUPS, {"Matchday 1": 2, "Matchday 2": 2, "Matchday 3": 2, "Semi-finals": 2, "Final · Third-place match": 2}),
        ({}, {"Quarter-finals": 2, "Semi-finals": 2, "Final · Third-place match": 2}),
        ({"format": "swiss"}, {"Round 1": 3, "Round 2": 0, "Round 3": 0}),
    ],
)
def test_the_plan_of_a_full_house_is_known_before_anyone_registers(organiser, terms, plan):
    rounds = planning.plan_of(s.make_tournament(organiser, 6, **terms))
    assert {each.name: len(each.fixtures) for each in rounds} == plan
    assert {fixture.players for each in rounds for fixture in each.fixtures} == {(None, None)}


def test_the_api_shows_the_draw_the_tables_and_the_bracket(organiser, client):
    tournament = s.make_tournament(organiser, 6, **GROUPS)
    ids, url, api = [each.pk for each in s.fill(tournament)], f"/api/tournaments/{tournament.pk}", api_of(organiser)
    assert api.post(f"{url}/draw", {"groups": [ids[:3], ids[2:]]}, format="json").status_code == 422
    assert api.post(f"{url}/draw", {"groups": [ids[:3], ids[3:]]}, format="json").status_code == 200
    api.post(f"{url}/start")
    assert [(each["name"], each["player1"]) for each in client.get(f"{url}/bracket").json()["data"]][2] == (
        "Final",
        None,
    )
    play_groups(tournament)

    first, _ = client.get(f"{url}/groups").json()["data"]
    rows = [(row["user"]["id"], row["points"], row["qualifies"], row["user"]["email"]) for row in first["standings"]]
    assert (first["name"], rows) == ("A", [(ids[0], 6, True, None), (ids[1], 3, True, None), (ids[2], 0, False, None)])
    detail = client.get(url).json()
    assert [detail[term] for term in ("groups", "qualifiers", "legs", "best_of")] == [2, 2, 1, 1]
    assert [match["group"] for match in detail["matches"]][-3:] == [2, None, None]
    semi_final = client.get(f"{url}/bracket").json()["data"][0]
    assert (semi_final["state"], semi_final["match_id"]) == ("ready", detail["matches"][-2]["id"])
