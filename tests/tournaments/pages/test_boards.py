"""However many watch a bracket, it is rendered once for each version and language."""

import pytest
from django.test import Client

from mindsoccer.realtime import turns
from tests.support import browser_of
from tests.tournaments import support as s
from tournaments.pages import boards, socket

pytestmark = pytest.mark.django_db


@pytest.fixture
def renderings(monkeypatch):
    render, made = boards._render, []
    monkeypatch.setattr(boards, "_render", lambda *arguments: made.append(arguments) or render(*arguments))
    return made


@pytest.mark.parametrize("tab", ["bracket", "standings", "projector"])
def test_readers_share_one_rendering_until_a_score(tab, renderings):
    tournament, players = s.started(s.make_organiser())
    url, readers = f"{tournament.get_absolute_url()}/{tab}", [*map(browser_of, players), Client(), Client()]
    for anonymous in readers[-2:]:
        anonymous.cookies["django_language"] = "fr"
    for versions in (1, 2):
        pages = [reader.get(url).text for reader in readers]
        assert len(renderings) == 2 * versions
        s.results.enter_score(tournament.matches.to_play().first(), tournament.organizer, 1, 0)
    assert '<html lang="fr">' in pages[-1]
    assert "mine" not in pages[-1].partition('id="board"')[2].partition("</main>")[0]


def test_each_reader_sees_only_their_own_seat_marked(renderings):
    tournament, players = s.started(s.make_organiser())
    for player in players:
        page = browser_of(player).get(f"{tournament.get_absolute_url()}/bracket").text
        assert page.count("seat--mine") == page.count(f'data-entry="{player.pk}" class="seat seat--mine') == 1
    assert len(renderings) == 1


def test_a_kept_board_is_not_shown_to_whoever_may_not_see_it():
    tournament, players = s.started(s.make_organiser(), visibility="private")
    url = f"/tournaments/{tournament.pk}/bracket"
    assert [client.get(url).status_code for client in (browser_of(players[0]), Client())] == [200, 404]


def test_a_push_has_its_turn_before_it_takes_the_lock_that_requests_wait_for(monkeypatch):
    tournament, _players = s.started(s.make_organiser())
    running = []
    monkeypatch.setattr(boards, "_render", lambda *arguments: running.append(len(turns.requests.running)) or "")
    socket._push(tournament.pk, boards.Board.of("bracket", "", "http://testserver"), "fr")
    assert (running, turns.requests.running) == ([1], {})


def test_a_started_cups_kept_facts_follow_its_readers_zone_and_its_version():
    tournament, (first, second, *_others) = s.started(s.make_organiser())
    second.time_zone = "Asia/Tokyo"
    second.save()

    def details(reader):
        return browser_of(reader).get(tournament.get_absolute_url()).text.partition("Practical details")[2]

    assert ["(JST)" in details(reader) for reader in (second, first)] == [True, False]
    assert "badge--bad" not in details(first)
    s.entries.withdraw(tournament, second)
    assert "badge--bad" in details(first)
