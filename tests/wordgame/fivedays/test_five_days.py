import json
import re
from datetime import timedelta

import pytest

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy.leaving import delete_account
from mindsoccer.errors import Forbidden, NotFound, Refused
from mindsoccer.live.models import Outage
from mindsoccer.live.rooms import moves, opening
from mindsoccer.live.rooms.events import events_of
from mindsoccer.social.notifications import inbox
from mindsoccer.social.people import friends
from tests.mindsoccer.social.support import befriend
from tests.support import api_of, browser_of, cards_of, make_user, race
from tests.wordgame.support import Table, make_player, stars
from wallet import ledger
from wordgame.fivedays import days, entering
from wordgame.fivedays.table import table_of
from wordgame.models import DAY, Attempt, Tournament
from wordgame.rooms import games, statistics
from wordgame.rules.tiles import value_of
from wordgame.tasks import roll_over_five_day_tournaments
from wordgame.web import panels

pytestmark = pytest.mark.django_db


@pytest.fixture
def trio(time):
    awa, ben, cleo = players = [make_player(name, stars=2) for name in ("Awa", "Ben", "Cléo")]
    befriend(awa, ben, cleo)
    tournament = entering.create(awa, "easy", [ben, cleo])
    for user in (ben, cleo):
        entering.accept(user, tournament.pk)
    entering.start(awa, tournament.pk)
    tournament.refresh_from_db()
    return tournament, *players


def finish(room, user, score, bot_score):
    """Skips to the last word, after which the two have these scores."""
    table = Table(room)
    table.rig(bag="", seed="fixed")
    table.rig("A", rack="??", yellows="", score=score)
    table.rig("B", rack="E", score=bot_score + 1)
    table.send(user, "WORD_PLAY", word="OS")
    return table


def standings(tournament):
    return [(line.place, line.user.name, line.total) for line in table_of(tournament)]


def test_home_shows_an_invitation_then_each_days_game_until_it_is_begun(time):
    awa, ben = make_player("Awa"), make_player("Ben")
    befriend(awa, ben)
    tournament = entering.create(awa, "easy", [ben])

    def waiting():
        return [each.detail for each in panels.to_do({"user": ben})]

    assert tournament.get_absolute_url() in browser_of(ben).get("/").text
    entering.accept(ben, tournament.pk)
    assert waiting() == []
    entering.start(awa, tournament.pk)
    assert [re.findall(r"\d", detail) for detail in waiting()] == [["1", "5"]]
    days.play_today(ben, tournament.pk)
    assert waiting() == []
    time.shift(DAY)
    assert [re.findall(r"\d", detail) for detail in waiting()] == [["2", "5"]]


def test_five_days_with_a_missed_day_a_replay_and_a_tie(trio, time):
    tournament, awa, ben, cleo = trio
    coins = ledger.balances(awa).coins
    scores = {awa: [300, None, 200, 100, 250], ben: [150, 150, 100, 200, 200], cleo: [100, 100, 100, 100, 100]}
    for day in range(5):
        for user, own in scores.items():
            if own[day]:
                finish(days.play_today(user, tournament.pk), user, own[day], 200)
        if day == 2:
            finish(days.replay_today(ben, tournament.pk), ben, 201, 200)
            finish(days.replay_today(cleo, tournament.pk), cleo, 40, 200)
            assert standings(tournament) == [(1, "Ben", 551), (2, "Awa", 550), (3, "Cléo", 240)]
        if day == 4:
            finish(days.replay_today(ben, tournament.pk), ben, 199, 200)
        assert not Tournament.objects.get().finished
        time.shift(DAY)
        roll_over_five_day_tournaments()
        roll_over_five_day_tournaments()
    assert standings(tournament) == [(1, "Awa", 950), (1, "Ben", 950), (3, "Cléo", 440)]
    assert [line.entry.coins for line in table_of(tournament)] == [100, 100, 0]
    assert ledger.balances(awa).coins == coins + 100
    assert [stars(user) for user in (awa, ben, cleo)] == [2, 0, 1]
    assert "3" in inbox.card_of(cleo, inbox.entries_of(cleo).get(kind="five-days-ended")).text
    assert browser_of(cleo).get(tournament.get_absolute_url()).text.count("100 pièces") == 2
    with pytest.raises(Refused):
        days.play_today(awa, tournament.pk)


def test_everyone_gets_the_same_deal_and_the_same_replies(trio, time):
    tournament, awa, ben, _cleo = trio
    tables = {user: Table(days.play_today(user, tournament.pk)) for user in (awa, ben)}
    for _ in range(2):
        for user, table in tables.items():
            table.play_best(user)
            time.shift(timedelta(seconds=2))
            table.wake()
    assert tables[awa].game == tables[ben].game
    assert len(tables[awa].game.log) == 4
    for user, table in tables.items():
        moves.resign(table.code, user)
    page = browser_of(awa).get(f"/r/{tables[awa].code}").text
    assert (f'href="{tournament.get_absolute_url()}"' in page, 'id="rematch"' in page) == (True, False)
    replays = [Table(days.replay_today(user, tournament.pk)).game for user in tables]
    rematch = Table(opening.rematch(tables[awa].code, awa)).game
    time.shift(DAY)
    tomorrow = Table(days.play_today(awa, tournament.pk)).game
    assert replays[0] == replays[1]
    assert len({game.seed for game in (tables[awa].game, replays[0], rematch, tomorrow)}) == 4


def test_a_games_words_wait_until_the_day_closes(trio, time):
    tournament, awa, ben, _cleo = trio
    table = Table(days.play_today(awa, tournament.pk))
    table.rig("A", rack="WETSJA?", yellows="PS")
    table.send(awa, "WORD_PLAY", word="JASPENT")

    def known_to_ben():
        events = [event for event in events_of(table.room.pk) if event.reaches(ben.pk)]
        return json.dumps([table.view(ben), events, str(statistics.statistics_of(awa))])

    assert "JASPENT" not in known_to_ben()
    moves.resign(table.code, awa)
    table.announce()
    table.wake()
    assert "JASPENT" not in known_to_ben()
    assert (table.view(awa)["log"], table.view(awa)["analysis"]) == ([], None)
    assert tournament.get_absolute_url() in browser_of(awa).get(f"/r/{table.code}").text
    assert browser_of(ben).get(f"/r/{table.code}").status_code == 200
    assert table.room.wake_at == tournament.close_of(1)
    time.shift(DAY)
    table.wake()
    assert table.view(ben)["log"][0]["word"] == statistics.statistics_of(awa).best_word == "JASPENT"
    assert table.view(awa)["analysis"]


def test_giving_up_pays_the_rack_and_earns_no_bonus(trio):
    tournament, awa, *_ = trio
    table = Table(days.play_today(awa, tournament.pk))
    table.rig("A", rack="KAAAAAA", score=300)
    moves.resign(table.code, awa)
    assert standings(tournament)[0] == (1, "Awa", 284)


def test_days_come_out_right_after_two_days_without_a_server(trio, time):
    tournament, awa, ben, _cleo = trio
    time.shift(3.5 * DAY)
    table = Table(days.play_today(awa, tournament.pk))
    table.rig("A", score=120)
    table.rig("B", score=400)
    time.shift(2 * DAY)
    Outage.objects.create(began_at=clock.now() - 2 * DAY, ended_at=clock.now())
    roll_over_five_day_tournaments()
    assert table.game.ending == "closed"
    assert standings(tournament)[0] == (1, "Awa", 120 - value_of(table.game.hands["A"].rack))
    assert [line.entry.coins for line in table_of(tournament)] == [50, 0, 0]
    assert not inbox.entries_of(ben).filter(kind="five-days-day")


@pytest.mark.parametrize("bot_to_move", [False, True])
def test_a_game_that_the_day_closes_is_not_won_and_earns_nothing(trio, time, bot_to_move):
    tournament, awa, *_ = trio
    table = Table(days.play_today(awa, tournament.pk))
    if bot_to_move:
        table.play_best(awa)
    table.rig("A", rack="AAAAAAA", score=0)
    table.rig("B", rack="KWXYZJQ")
    time.shift(DAY)
    roll_over_five_day_tournaments()
    table.announce()
    assert table.game.scores["A"] > table.game.scores["B"]
    assert (table_of(tournament)[-1].total, ledger.balances(awa).coins) == (-7, 0)
    assert (statistics.statistics_of(awa).won, statistics.statistics_of(awa).level) == (0, "")
    page = browser_of(awa).get(f"/r/{table.code}").text
    assert ("data-celebrated" in page, "+50" in page, "ni bonus ni pièces" in page) == (False, False, True)


def test_a_deleted_account_takes_no_place_but_a_final_table_stays(trio, time):
    tournament, awa, ben, cleo = trio
    for user, score in ((awa, 300), (ben, 200), (cleo, 100)):
        finish(days.play_today(user, tournament.pk), user, score, 400)
    delete_account(awa)
    assert standings(tournament) == [(1, "Ben", 200), (2, "Cléo", 100)]
    time.shift(5 * DAY)
    roll_over_five_day_tournaments()
    assert ledger.balances(ben).coins == 100
    delete_account(ben)
    tournament.refresh_from_db()
    assert [(line.place, line.user, line.entry.coins) for line in table_of(tournament)] == [(1, ben, 100), (2, cleo, 0)]


@pytest.mark.parametrize("by_deletion", [False, True])
def test_those_who_had_joined_are_told_of_a_cancellation(awa, ben, by_deletion):
    befriend(awa, ben, cleo := make_user("Cléo", language="en"))
    tournament = entering.create(awa, "easy", [ben, cleo])
    entering.accept(ben, tournament.pk)
    delete_account(awa) if by_deletion else entering.leave(awa, tournament.pk)
    told = [[card.text for card in cards_of(user) if "tournament" in card.text] for user in (awa, ben, cleo)]
    assert told == [[], [f"{User.objects.get(pk=awa.pk).name} has cancelled their five-day word tournament."], []]
    poll = browser_of(ben).get(tournament.get_absolute_url(), {"stage": "001"}, headers={"HX-Request": "true"})
    assert poll["HX-Redirect"] == "/words"


def test_an_open_page_gets_new_buttons_only_when_they_change(awa, ben, time):
    befriend(awa, ben)
    tournament = entering.create(awa, "easy", [ben])
    entering.accept(ben, tournament.pk)
    client = browser_of(ben)
    shown = client.get(tournament.get_absolute_url()).text

    def next_buttons():
        nonlocal shown
        address = re.search(r'hx-get="(/words/[^"]+)"', shown)[1]
        shown = client.get(address, headers={"HX-Request": "true"}).text
        return re.findall(r'action="[^"]+/(\w+)"', shown)

    assert next_buttons() == []
    entering.start(awa, tournament.pk)
    assert (next_buttons(), next_buttons()) == (["play"], [])
    finish(days.play_today(ben, tournament.pk), ben, 100, 0)
    assert next_buttons() == ["replay"]
    time.shift(DAY)
    assert next_buttons() == ["play"]


def test_lists_tell_a_tournament_game_from_practice(awa, ben, time):
    tournament = entering.join_random(awa)
    time.shift(DAY)
    rooms = days.play_today(awa, tournament.pk), Table.between(awa, ben, {"bracket": True}), games.play_bot(awa, "easy")

    def labels(page):
        return sorted(re.findall(r"Tournament(?: match|, day . of 5)", browser_of(awa).get(page).text))

    assert labels("/") == labels("/words") == ["Tournament match", "Tournament, day 2 of 5"]
    listed = {game["code"]: game["tournament"] for game in api_of(awa).get("/api/wordgame/games").json()["data"]}
    assert [listed[room.code] for room in rooms] == ["five_days", "bracket", ""]
    for room in rooms:
        moves.resign(room.code, awa)
    assert labels("/words") == labels(f"/players/{awa.pk}/games") == ["Tournament match", "Tournament, day 2 of 5"]


def test_a_replay_needs_a_finished_game_and_a_star(time):
    awa = make_player()
    tournament = entering.join_random(awa)
    room = days.play_today(awa, tournament.pk)
    with pytest.raises(Refused, match="Terminez"):
        days.replay_today(awa, tournament.pk)
    finish(room, awa, 100, 0)
    with pytest.raises(ledger.InsufficientFunds):
        days.replay_today(awa, tournament.pk)
    assert standings(tournament) == [(1, "Awa", 150)]


@pytest.mark.django_db(transaction=True)
def test_double_clicks_make_one_entry_one_game_and_one_replay():
    awa = make_player(stars=2)
    [tournament] = set(race(*[lambda: entering.join_random(awa)] * 2))
    [room] = set(race(*[lambda: days.play_today(awa, tournament.pk)] * 2))
    finish(room, awa, 100, 0)
    assert len(set(race(*[lambda: days.replay_today(awa, tournament.pk)] * 2))) == 1
    assert (Attempt.objects.count(), stars(awa)) == (2, 1)


def test_an_open_tournament_admits_twenty_during_its_first_day(time):
    awa, foe = make_user(), make_user()
    friends.block(awa, foe)
    first = entering.join_random(awa)
    assert (first.level, first.day_at(clock.now())) == ("medium", 1)
    second = entering.join_random(foe)
    assert [entering.join_random(make_user()) for _ in range(20)] == [first] * 19 + [second]
    time.shift(DAY)
    assert entering.join_random(make_user()) not in (first, second)
    assert entering.join_random(awa) == first
    time.shift(4 * DAY)
    assert entering.join_random(awa) != first


def test_the_limits_among_friends(trio):
    tournament, awa, ben, cleo = trio
    with pytest.raises(Forbidden):
        entering.create(ben, "easy", [cleo])
    with pytest.raises(Forbidden):
        entering.start(ben, tournament.pk)
    with pytest.raises(Forbidden):
        entering.join_random(make_user(is_guest=True))
    with pytest.raises(NotFound):
        days.play_today(make_user(), tournament.pk)
    unstarted = [entering.create(awa, "hard") for _ in range(4)]
    with pytest.raises(Refused, match="cinq"):
        entering.create(awa, "hard")
    sixth = entering.create(ben, "easy", [awa])
    with pytest.raises(Refused, match="cinq"):
        entering.accept(awa, sixth.pk)
    entering.leave(awa, unstarted[0].pk)
    entering.accept(awa, sixth.pk)
    crowd = [make_user() for _ in range(18)]
    befriend(awa, *crowd)
    with pytest.raises(Refused, match="20"):
        entering.invite(awa, tournament.pk, crowd)


def test_a_tournament_through_the_api(time):
    awa, ben = make_user("Awa"), make_user("Ben")
    befriend(awa, ben)
    made = api_of(awa).post("/api/wordgame/tournaments", {"level": "hard", "friends": [ben.pk]}).json()["data"]
    url = f"/api/wordgame/tournaments/{made['id']}"
    assert api_of(ben).post(f"{url}/play").status_code == 409
    assert api_of(ben).post(f"{url}/accept").json()["data"]["joined"]
    assert api_of(awa).post(f"{url}/start").json()["data"]["day"] == 1
    assert len(api_of(ben).post(f"{url}/play").json()["data"]["view"]["hand"]["rack"]) == 7
    table = api_of(awa).get(url).json()["data"]["table"]
    assert [line["days"][0] for line in table] == [None, {"score": None, "bonus": 0, "replayed": False}]
    assert len(api_of(ben).get("/api/wordgame/tournaments").json()["data"]) == 1
    assert api_of(make_user()).get(url).status_code == 404


def test_an_absurd_number_is_simply_not_found(db):
    api, number = api_of(make_user()), "9" * 30
    assert api.get(f"/api/wordgame/tournaments/{number}").status_code == 404
    assert api.post(f"/api/wordgame/tournaments/{number}/play").status_code == 404
    assert api.get(f"/api/wordgame/players/{number}").status_code == 404
