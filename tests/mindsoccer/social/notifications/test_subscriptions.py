"""Which browsers get a player's pushes, and for how long."""

from datetime import timedelta
from functools import partial

import pytest

from mindsoccer.social import tasks
from mindsoccer.social.models import MAX_ENDPOINT_LENGTH, Push, PushChoice, PushSubscription
from mindsoccer.social.notifications import inbox
from mindsoccer.social.notifications.webpush import services, subscriptions
from tests.mindsoccer.social.notifications.test_push import call
from tests.mindsoccer.social.support import phone_of, pushed_to
from tests.push_service import Phone, to_text
from tests.support import PASSWORD, browser_of, make_user, race

NEW_PASSWORD = "quatre grands chiens"


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a1:APA91b-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-a_b=",
        "https://web.push.apple.com/QAbc-d_e",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2bb%2fc%3d",
    ],
)
def test_the_browsers_own_services_are_known(endpoint):
    assert services.is_known(endpoint)


def test_any_other_address_and_unusable_keys_are_refused_and_nothing_is_stored(awa, push_service):
    details, hers = Phone(push_service).details, browser_of(awa)
    addresses = [
        "",
        "https://push.invalid/a",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.push.invalid/a",
        "https://fcm.googleapis.com@push.invalid/a",
        "https://push.invalid\\.push.apple.com/a",
        "https://push.invalid/.notify.windows.com/a",
        f"{push_service.url}@push.invalid/a",
        details["endpoint"] + "\n",
        details["endpoint"].ljust(MAX_ENDPOINT_LENGTH + 1, "a"),
    ]
    keys = [{"p256dh": ""}, {"p256dh": to_text(b"\x04" + bytes(64))}, {"auth": "é"}, {"auth": to_text(bytes(17))}]
    for wrong in [*({"endpoint": address} for address in addresses), *keys]:
        reply = hers.post("/inbox/push", details | wrong, headers={"HX-Request": "true"})
        assert (reply.status_code, "Try another browser" in reply.text) == (422, True), wrong
    call(awa)
    assert (PushSubscription.objects.count(), Push.objects.count()) == (0, 0)


def test_a_service_that_the_operator_no_longer_allows_gets_nothing(awa, push_service, settings):
    phone = phone_of(awa, push_service)
    call(awa)
    settings.PUSH_SERVICES = []
    assert (pushed_to(phone), PushSubscription.objects.count()) == ([], 0)


def test_the_sites_key_is_that_of_its_secret_which_backups_hold(settings):
    first, secret = services.public_key(), settings.SECRET_KEY
    settings.SECRET_KEY = "another site's"
    assert services.public_key() != first
    settings.SECRET_KEY = secret
    assert services.public_key() == first


@pytest.mark.parametrize("path", ["/logout", "/inbox/push/stop", "/login"])
def test_a_subscription_ends_with_its_login_and_leaves_the_other_browsers(awa, ben, push_service, path):
    phone, tablet = phone_of(awa, push_service), phone_of(awa, push_service)
    phone.browser.post(path, {"email": ben.email, "password": PASSWORD})
    assert [each.endpoint for each in PushSubscription.objects.all()] == [tablet.details["endpoint"]]


def test_a_new_password_ends_every_subscription_but_that_of_its_browser(awa, push_service):
    phone, stolen = phone_of(awa, push_service), phone_of(awa, push_service)
    phone.browser.post("/account/password", {"current_password": PASSWORD, "password": NEW_PASSWORD})
    call(awa)
    assert (pushed_to(phone), pushed_to(stolen), PushSubscription.objects.count()) == (["Come"], [], 1)


def test_a_guest_chooses_pushes_and_keeps_them_on_signing_up(db, push_service):
    guest = make_user(is_guest=True)
    phone = phone_of(guest, push_service)
    phone.browser.post("/inbox/settings", {"pushed": ["turns"]})
    form = {"name": "Awa", "email": "awa@example.org", "password": PASSWORD}
    assert phone.browser.post("/signup", form).status_code == 302
    call(guest)
    assert (pushed_to(phone), inbox.pushed_topics(guest.pk)) == (["Come"], ["turns"])
    assert inbox.wants_mail(guest.pk, inbox.TURNS)


def test_a_login_that_expires_takes_its_subscription(time, awa, push_service):
    phone_of(awa, push_service)
    for days, left in ((89, 1), (2, 0)):
        time.shift(timedelta(days=days))
        tasks.forget_old_news()
        assert PushSubscription.objects.count() == left


def test_a_shared_phone_gets_nothing_of_its_former_owner(awa, ben, push_service):
    phone = phone_of(awa, push_service)
    call(awa, "For Awa")
    his = browser_of(ben)
    for _ in range(2):
        his.post("/inbox/push", phone.details)
    call(ben, "For Ben")
    assert pushed_to(phone) == ["For Ben"]


def test_one_browser_too_many_takes_the_place_of_the_oldest(awa, push_service):
    phones = [phone_of(awa, push_service) for _ in range(subscriptions.MOST_BROWSERS + 1)]
    call(awa)
    assert [pushed_to(phone) for phone in phones] == [[]] + [["Come"]] * subscriptions.MOST_BROWSERS


@pytest.mark.django_db(transaction=True)
def test_browsers_that_subscribe_at_once_stay_within_the_limit(awa, push_service):
    calls = [partial(subscriptions.subscribe, awa, str(n), **Phone(push_service).details) for n in range(12)]
    assert race(*calls, calls[0]) == [None] * 13
    assert PushSubscription.objects.count() == subscriptions.MOST_BROWSERS


def test_subscriptions_are_in_the_download_without_their_keys_and_go_with_the_account(awa, push_service):
    phone, _ = phone_of(awa, push_service, daily="on"), phone_of(awa, push_service)
    call(awa)
    download = phone.browser.get("/account/data").text
    assert phone.details["endpoint"] in download
    assert phone.details["auth"] not in download
    assert phone.browser.session.session_key not in download
    phone.browser.post("/account/delete", {"sure": "on", "current_password": PASSWORD})
    assert [model.objects.count() for model in (PushSubscription, PushChoice, Push)] == [0, 0, 0]
