from datetime import timedelta

import pytest

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.live import kinds
from mindsoccer.live.models import Room
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.signals import room_finished
from mindsoccer.social.models import Block
from tests.mindsoccer.live.ratings.darts import Darts, begin, end
from tests.support import PASSWORD, api_of, browser_of, make_user
from tests.wallet.support import told
from wallet import ledger
from wallet.books import statement
from wallet.ledger import Balances
from wallet.rewards import referrals


@pytest.fixture(autouse=True)
def _darts_at_noon(time, monkeypatch):
    monkeypatch.setitem(kinds._kinds, "darts", Darts())


def announce(room):
    room_finished.send(Room, room=Room.objects.get(pk=room.pk))
    return room


def game(a, b, scores=(1, 0)):
    return announce(end(begin(a, b, ranked=False), scores))


def coins(*users):
    return [ledger.balances(user).coins for user in users]


def test_a_guest_gets_welcome_stars_on_signing_up(db):
    guest = make_user(is_guest=True)
    assert api_of(guest).get("/api/wallet").status_code == 403
    api_of(guest).post("/api/auth/register", {"name": "Awa", "email": "awa@example.org", "password": PASSWORD})
    user = User.objects.get(pk=guest.pk)
    data = api_of(user).get("/api/wallet").json()["data"]
    assert data == {"balance": "0.00", "blocked_balance": "0.00", "coins": 0, "stars": 10}
    assert told(user) == ["Welcome! Here are 10 stars for the word game's powers."]


def test_a_game_pays_once_however_often_it_is_announced(awa, ben):
    room = announce(game(awa, ben))
    game(make_user(is_guest=True), ben, (1, 1))
    assert coins(awa, ben) == [20, 20]
    [line] = statement.lines(statement.entries_of(awa))
    assert (line.description, line.link) == ("Game played: Darts 501", room.get_absolute_url())
    assert told(ben) == ["Your games of 10 February earned you 20 coins."]


def test_the_daily_cap_holds_even_for_a_signal_that_comes_the_next_day(awa, ben, time):
    rooms = [game(ben, awa), *(game(awa, ben) for _ in range(6))]
    assert coins(awa) == [100]
    time.shift(timedelta(days=1))
    for room in rooms:
        announce(room)
    assert coins(awa) == [100]
    game(awa, ben)
    assert coins(awa) == [120]


@pytest.mark.parametrize(("seconds", "earned"), [(119, [0, 0]), (120, [20, 0])])
def test_only_a_late_forfeit_pays_and_only_the_winner(awa, ben, time, seconds, earned):
    room = begin(awa, ben)
    time.shift(seconds)
    with changing(room.code) as change:
        change.apply(kinds.FORFEIT, payload={"side": "B"})
    announce(room)
    assert coins(awa, ben) == earned


def test_a_no_show_pays_nobody(awa, ben):
    room = begin(awa, ben, start_now=False, wait_until=clock.now())
    room.seats.filter(user=awa).update(connection="here")
    with changing(room.code) as change:
        assert (change.room.ending, change.room.winner) == (Room.Ending.NO_SHOW, "A")
    announce(room)
    assert coins(awa, ben) == [0, 0]


def test_a_shared_link_fills_the_code_in_after_signing_up(ben, client):
    code = referrals.code_of(ben)
    target = client.get(f"/invite/{code}").context["next"]
    account = {"name": "Awa", "email": "awa@example.org", "password": PASSWORD, "next": target}
    assert f'value="{code}"' in client.post("/signup", account, follow=True).text
    client.post(target, {"code": code})
    assert ledger.balances(User.objects.get(name="Awa")) == Balances(coins=300, stars=20)
    assert ledger.balances(ben) == Balances(coins=150, stars=10)
    assert told(ben) == ["Awa entered your code: you earn 150 coins and 10 stars."]


@pytest.mark.parametrize("typed", ["{low}", " {head}-{tail} ", "https://club.example/invite/{low}/?from=chat"])
def test_a_code_is_read_however_it_is_typed(awa, ben, typed):
    code = referrals.code_of(ben)
    assert referrals.redeem(awa, typed.format(low=code.lower(), head=code[:4], tail=code[4:])) == ben


def test_ones_own_an_unknown_a_second_and_a_guests_code_are_refused(awa, ben):
    page, api, code = browser_of(awa), api_of(awa), referrals.code_of(ben)
    own = api.get("/api/wallet/referral").json()["data"]["code"]
    assert "your own code" in page.post("/wallet/referral", {"code": own}).text
    assert "Nobody has this code" in page.post("/wallet/referral", {"code": "00000000"}).text
    assert api_of(make_user(is_guest=True)).post("/api/wallet/referral", {"code": code}).status_code == 403
    assert coins(awa, ben) == [0, 0]
    assert api.post("/api/wallet/referral", {"code": code}).json()["data"]["coins"] == 300
    assert "already entered" in page.post("/wallet/referral", {"code": referrals.code_of(make_user())}).text
    assert coins(awa, ben) == [300, 150]
    assert [api.post("/api/wallet/referral", {"code": "X"}).status_code for _ in range(7)] == [422] * 6 + [429]


def test_a_code_earns_its_owner_five_rewards_a_day(ben, time):
    fans = [make_user() for _ in range(7)]
    for fan in fans[:6]:
        referrals.redeem(fan, referrals.code_of(ben))
    assert coins(ben, fans[5]) == [750, 300]
    time.shift(timedelta(hours=12))
    referrals.redeem(fans[6], referrals.code_of(ben))
    assert coins(ben) == [900]


def test_a_blocked_player_cannot_reach_an_inbox_through_a_code(awa, ben):
    Block.objects.create(blocker=ben, blocked=awa)
    referrals.redeem(awa, referrals.code_of(ben))
    assert (coins(awa), told(ben)) == ([300], [])
