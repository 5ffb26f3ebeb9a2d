"""Groups on pages, the draw, the creation form's templates, the printed sheets and the workbook."""

import io
import re
from datetime import timedelta

import pytest
from openpyxl import load_workbook

from mindsoccer import clock
from tests.support import browser_of, make_user, mentions
from tests.tournaments import support as s
from tests.tournaments.lifecycle.test_groups import GROUPS, members, play_groups
from tournaments.admin.presets import PRESETS
from tournaments.entrants import by_name
from tournaments.lifecycle import organising, terms
from tournaments.lifecycle.bracket_state import BracketState
from tournaments.models import Tournament
from tournaments.pages import bracket_layout, group_layout
from tournaments.scoring import results
from tournaments.season import layout

DESK = "/admin/tournaments/tournament"


def named(organiser, size, names=None, **chosen):
    tournament = s.make_tournament(organiser, size, entry_fee=0, prize_pool=0, **chosen)
    by_name.add(tournament, organiser, names or [f"N{number}" for number in range(size)])
    return tournament


def as_shown(response):
    """What a browser would send if the form were left as it is."""
    fields = [field for field in response.context["form"] if field.name != "quiz_rounds"]
    shown = {
        field.name: field.field.widget.format_value(field.value()) for field in fields if field.value() is not None
    }
    return {name: value for name, value in shown.items() if value} | {
        each.name: "on" for each in fields if each.value() is True
    }


def test_the_groups_page_marks_who_would_go_through_and_says_when_there_are_fewer_groups(organiser, client):
    tournament = s.make_tournament(organiser, 16, **GROUPS | {"groups": 4})
    players, url = s.fill(tournament, 7), tournament.get_absolute_url()
    assert "The draw is made when" in client.get(f"{url}/groups").text
    assert "2 groups instead of 4" in browser_of(organiser).get(f"{DESK}/{tournament.pk}/start/").text
    s.begin(tournament, players)
    results.enter_score(tournament.matches.get(group=1), organiser, 0, 3)
    for page in ("groups", "standings", "projector", "print?sheet=tables"):
        text = client.get(f"{url}/{page}").text
        assert re.findall(r'qualifies">.*?scope="row">\s*(\w+)', text, re.S) == ["P5", "P1", "P2", "P3"]
    for page in ("", "/groups"):
        assert "too few entries for the 4 groups" in client.get(url + page).text
    assert "drawn when the last group match is over" in client.get(f"{url}/bracket").text
    play_groups(tournament)
    assert "Semi-finals" in client.get(f"{url}/projector").text
    assert "Matchday 2" in client.get(f"{url}/groups?round=2").text


def test_the_organiser_makes_the_draw_and_swaps_two_entries(organiser, client):
    tournament = named(organiser, 6, **GROUPS)
    desk, url = browser_of(organiser), f"{DESK}/{tournament.pk}/draw/"
    page = desk.post(url, {"lots": "now"}, follow=True)
    (mover, *stay), (other, *rest) = members(tournament)
    typed = {field.name: field.value() for field in page.context["form"]}
    field = {field.label: field.name for field in page.context["form"]}
    assert "Group B would hold 4 entries" in desk.post(url, typed | {field[mover]: 2}).text
    desk.post(url, typed | {field[mover]: 2, field[other]: 1})
    assert members(tournament) == [sorted([other, *stay]), sorted([mover, *rest])]
    assert "This draw is provisional" in client.get(f"{tournament.get_absolute_url()}/groups").text


@pytest.mark.parametrize("preset", PRESETS)
def test_each_template_needs_only_a_name_a_game_and_a_date(organiser, preset):
    desk, url = browser_of(organiser), f"{DESK}/add/?template={preset}"
    desk.post(
        url, as_shown(desk.get(url)) | {"name": "Cup", "game_type": "efootball", "start_date": "2031-04-01T10:00"}
    )
    assert Tournament.objects.values(*PRESETS[preset].terms).get() == PRESETS[preset].terms


def test_what_the_form_hides_is_not_stored(organiser):
    desk, url = browser_of(organiser), f"{DESK}/add/?template=groups"
    typed = {"name": "Cup", "game_type": "wordgame", "format": "swiss", "start_date": "2031-04-01T10:00"}
    desk.post(url, as_shown(desk.get(url)) | typed | {"best_of": 3, "legs": 2, "game_name": "Go", "qualifiers": "0"})
    assert Tournament.objects.values_list("groups", "qualifiers", "legs", "best_of", "game_name").get() == (
        None,
        None,
        1,
        1,
        "",
    )


def test_a_duplicate_is_a_free_draft_with_the_same_terms_in_a_week_to_come(organiser, time_machine):
    start = clock.now().replace(hour=15, second=0, microsecond=0)
    source, _ = s.started(organiser, 4, start_date=start, end_date=start + s.HOUR, best_of=3, legs=2, **GROUPS)
    time_machine.shift(timedelta(days=10))
    desk, url, balance = browser_of(organiser), f"{DESK}/add/?copy={source.pk}", s.wallets(organiser)
    assert url in desk.get(f"{DESK}/{source.pk}/change/").text
    desk.post(url, as_shown(desk.get(url)))
    copy = Tournament.objects.exclude(pk=source.pk).get()
    assert [term for term in terms.TERMS if getattr(copy, term) != getattr(source, term)] == ["start_date", "end_date"]
    assert (copy.start_date - start, copy.end_date - copy.start_date) == (timedelta(weeks=2), s.HOUR)
    assert (copy.status, copy.registrations.count(), s.wallets(organiser)) == ("draft", 0, balance)
    assert browser_of(s.make_organiser(name="Other")).get(url).status_code == 404


@pytest.mark.parametrize(("format_", "size"), [("single_elimination", 70), ("double_elimination", 33)])
def test_every_card_of_a_large_bracket_is_on_a_leaf_that_fits(organiser, format_, size):
    tournament = organising.start(named(organiser, size, format=format_), organiser)
    for section in bracket_layout.tree(BracketState(tournament), 1):
        printed = [column for leaf in section.leaves for column in leaf.columns]
        assert {id(card) for each in printed for card in each.cards} == {
            id(card) for each in section.columns for card in each.cards
        }
        assert max(len(column.cards) for column in printed) <= 16
        assert max(len(leaf.columns) for leaf in section.leaves) <= 5


def test_every_group_is_on_one_screen_of_the_projector():
    for size in range(2, 34):
        for count in range(1, 256 // size + 1):
            cards = [group_layout.GroupCard(number, [None] * size, None) for number in range(count)]
            screens = group_layout.screens(cards)
            assert [card for screen in screens for card in screen.groups] == cards
            assert max(screen.across for screen in screens) <= 3


@pytest.mark.parametrize("sheet", ["fixtures", "tables", "bracket", "score_sheet", "score_sheet&round=1"])
def test_each_sheet_prints_before_the_draw_and_after_the_final(organiser, client, sheet):
    tournament = s.make_tournament(organiser, 4, **GROUPS)
    url = f"{tournament.get_absolute_url()}/print?sheet={sheet}"
    assert client.get(url).status_code == 200
    s.play_out(s.begin(tournament, s.fill(tournament)))
    assert mentions(client.get(url).text, "P1") == (sheet != "score_sheet")


def test_the_workbook_holds_everything_and_names_stay_text(organiser):
    names, referee = ["=1+1", "007", "#N/A", "1/2 _x000D_"], make_user("Rémi")
    tournament = named(organiser, 4, names, best_of=3, **GROUPS)
    first = (clock.now() + timedelta(days=2)).replace(second=0, microsecond=0)
    layout.lay_out(tournament, organiser, layout.Pattern(first, venues=["@Stade"], referees=[referee]))
    s.play_out(organising.start(tournament, organiser), score=(2, 1))
    book = load_workbook(io.BytesIO(browser_of(organiser).get(f"{DESK}/{tournament.pk}/export/?format=xlsx").content))

    assert book.sheetnames == ["Entries", "Officials", "Fixtures", "Results", "Groups", "Standings", "Log"]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n", "d"}
    assert {cell.value for cell in book["Standings"]["B"][1:]} == {*names[:3], "1/2 _x005F_x000D_"}
    _, date, *place = [cell.value for cell in book["Fixtures"][2]][:4]
    assert (date.replace(tzinfo=organiser.zone), place) == (first, ["@Stade", "Rémi"])
    assert [(row[2].value, row[3].value) for row in list(book["Results"])[1:]] == [(2, 1)] * 6


@pytest.mark.parametrize(
    ("chosen", "lines"),
    [
        ({"best_of": 3}, ["Game 1", "Game 2", "Game 3"]),
        ({"game_type": "quiz", "quiz_mode": "custom_match", "quiz_rounds": ["duel", "panier"]}, ["Duel", "Basket"]),
    ],
)
def test_a_score_sheet_has_a_line_for_each_game_or_round(organiser, client, monkeypatch, chosen, lines):
    monkeypatch.setattr("games.rooms.supply.missing", lambda *args, **options: "")
    tournament = s.make_tournament(organiser, **chosen)
    page = client.get(f"{tournament.get_absolute_url()}/print?sheet=score_sheet").text
    assert re.findall(r'scope="row">([^<]+)', page)[1 : len(lines) + 1] == lines
