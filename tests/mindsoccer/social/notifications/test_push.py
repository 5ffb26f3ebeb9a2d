"""What is pushed and when, read at a stand-in service."""

from datetime import timedelta

import pytest

from mindsoccer.accounts.models import User
from mindsoccer.live.people import challenges
from mindsoccer.live.rooms import moves, presence
from mindsoccer.social.models import Push, PushSubscription
from mindsoccer.social.notifications import inbox, outbox
from mindsoccer.social.notifications.inbox import EntryCard
from mindsoccer.social.notifications.webpush import sending, services
from mindsoccer.social.people import friends
from tests.mindsoccer.social.support import phone_of, pushed_to
from tests.support import make_user, race

HOUR = timedelta(hours=1)


def describe(user, data):
    return EntryCard(data["text"], detail=data["text"]) if data["text"] else None


CALL = inbox.EntryKind("test-call", inbox.TURNS, describe, push_for=HOUR)
REMINDER = inbox.EntryKind("test-reminder", inbox.DAILY, describe, push_for=HOUR)
inbox.add(CALL, REMINDER)


def call(user, text="Come", key="k", **options):
    inbox.notify(user.pk, CALL, key, {"text": text}, **options)


@pytest.fixture
def phone(time, ben, push_service):
    return phone_of(ben, push_service)


@pytest.fixture
def code(awa, friend):
    code = challenges.accept(challenges.challenge(awa, friend, "long", "plain").code, friend).code
    presence.arrive(code, awa.pk, "here:1")
    return code


def test_your_turn_arrives_encrypted_signed_and_in_the_players_language(phone, awa, ben, code, push_service, settings):
    settings.SITE_URL = "https://quiz.example.org:8443"
    User.objects.filter(pk=ben.pk).update(language="fr")
    moves.move(code, awa, "SET", {"turn": [ben.pk]})
    sending.deliver_due()
    [post], [message] = push_service.posts, phone.messages
    assert message == {
        "title": "Huddle",
        "body": "À vous de jouer contre Awa.",
        "url": f"/r/{code}",
        "lang": "fr",
        "tag": post.headers["topic"],
    }
    assert b"contre Awa" not in post.body
    assert (post.headers["ttl"], post.headers["content-encoding"]) == ("43200", "aes128gcm")
    claims = post.claims_signed_by(phone.browser.get("/inbox/push").json()["key"])
    assert (claims["aud"], claims["sub"]) == (push_service.url, "https://quiz.example.org")


def test_a_reload_during_ones_turn_pushes_nothing_and_a_long_absence_does(phone, awa, ben, code, time):
    presence.arrive(code, ben.pk, "here:2")
    moves.move(code, awa, "SET", {"turn": [ben.pk]})
    presence.depart(code, "here:2")
    assert pushed_to(phone) == []
    presence.arrive(code, ben.pk, "here:3")
    time.shift(HOUR)
    assert pushed_to(phone) == []
    presence.depart(code, "here:3")
    time.shift(timedelta(minutes=10))
    assert pushed_to(phone) == ["Your turn against Awa."]


def test_a_challenge_reaches_each_of_the_players_browsers_once(phone, awa, friend, push_service):
    tablet, challengers = phone_of(friend, push_service), phone_of(awa, push_service)
    for _ in range(2):
        challenges.challenge(awa, friend, "long", "plain")
        sending.deliver_due()
    assert [each.texts for each in (phone, tablet, challengers)] == [["Awa challenges you: Huddle."]] * 2 + [[]]


@pytest.mark.parametrize("meanwhile", ["block", "read", "unticked", "old", "logout", "suspended"])
def test_a_push_that_is_no_longer_of_use_does_not_leave(phone, awa, friend, time, meanwhile):
    challenges.challenge(awa, friend, "long", "plain")
    assert Push.objects.count() == 1
    {
        "block": lambda: friends.block(friend, awa),
        "read": lambda: phone.browser.get("/inbox"),
        "unticked": lambda: phone.browser.post("/inbox/settings", {"pushed": ["turns"]}),
        "old": lambda: time.shift(timedelta(minutes=30)),
        "logout": lambda: phone.browser.post("/logout"),
        "suspended": lambda: User.objects.filter(pk=friend.pk).update(is_active=False),
    }[meanwhile]()
    assert pushed_to(phone) == []


def test_stale_news_is_not_pushed_and_renewed_news_is(phone, ben):
    call(ben, "")
    assert pushed_to(phone) == []
    call(ben, "First", renew=True)
    call(ben, "Second", renew=True)
    assert pushed_to(phone) == ["Second"]


def test_a_game_that_goes_on_after_a_block_does_not_name_the_rival(phone, awa, ben, code):
    friends.block(ben, awa)
    moves.move(code, awa, "SET", {"turn": [ben.pk]})
    assert pushed_to(phone) == ["Your turn against Blocked player."]


def test_the_daily_reminder_goes_only_to_those_who_ask(phone, awa, ben, push_service):
    hers, by_mail, unsubscribed = phone_of(awa, push_service, daily="on"), make_user(), make_user()
    inbox.choose_mail(by_mail, ["daily"])
    inbox.choose_pushes(unsubscribed, ["daily"])
    assert set(inbox.who_asked_for(inbox.DAILY)) == {awa, by_mail}
    for user in (awa, ben):
        inbox.notify(user.pk, REMINDER, "today", {"text": "Quiz"})
    call(awa)
    assert (pushed_to(hers), pushed_to(phone)) == (["Quiz", "Come"], [])


def test_the_longest_text_fits_a_service(phone, ben, push_service):
    call(ben, "🏆" * 5000)
    assert pushed_to(phone) == ["🏆" * 299 + "…"]
    assert len(push_service.posts[0].body) <= 4096


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped(phone, ben, push_service, status):
    push_service.status = status
    call(ben, key="one")
    call(ben, key="two")
    sending.deliver_due()
    assert (len(push_service.posts), PushSubscription.objects.count(), Push.objects.count()) == (1, 0, 0)


@pytest.mark.parametrize("status", [307, 403, 429, 503])
def test_a_failure_is_tried_again_and_no_redirection_is_followed(phone, ben, push_service, time, caplog, status):
    push_service.status = status
    call(ben)
    sending.deliver_due()
    push_service.status = 201
    for _ in range(3):
        sending.deliver_due()
        time.shift(timedelta(minutes=1))
    assert [(post.path, post.headers["ttl"]) for post in push_service.posts] == [
        (phone.path, "3600"),
        (phone.path, "3540"),
    ]
    assert "could not be sent" in caplog.text
    assert phone.path not in caplog.text


def test_a_silent_service_is_given_up(phone, ben, push_service, monkeypatch):
    monkeypatch.setattr(services, "TIMEOUT_SECONDS", 0.05)
    push_service.answering.clear()
    call(ben)
    sending.deliver_due()
    assert "Timeout" in Push.objects.get(status="waiting").error


def test_a_crowd_of_pushes_wakes_one_sender(phone, ben, monkeypatch):
    wakes = []
    monkeypatch.setattr(outbox, "wake", wakes.append)
    for number in range(12):
        call(ben, key=str(number))
    assert wakes == ["deliver_pushes"]
    assert len(pushed_to(phone)) == 12


@pytest.mark.django_db(transaction=True)
def test_senders_that_race_send_each_push_once(phone, ben, monkeypatch):
    monkeypatch.setattr(outbox, "wake", lambda task: None)
    for number in "12345":
        call(ben, number, key=number)
    assert race(*[sending.deliver_due] * 3) == [None] * 3
    assert sorted(phone.texts) == list("12345")
