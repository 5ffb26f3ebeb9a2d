from mindsoccer.social.conversations import chat
from mindsoccer.social.notifications import inbox
from mindsoccer.social.notifications.webpush import sending
from mindsoccer.social.people import friends
from tests.push_service import Phone
from tests.support import browser_of, cards_of


def befriend(user, *others):
    for other in others:
        friends.send_request(user, other)
        friends.accept_request(other, user)
        inbox.withdraw(friends.ACCEPTED, str(other.pk))


def news_of(user):
    return [card.text for card in cards_of(user)]


def texts(key, reader):
    return [message.text for message in chat.history(key, reader)]


def phone_of(user, service, **more):
    """A browser that is logged in and subscribed."""
    phone = Phone(service)
    phone.browser = browser_of(user)
    assert phone.browser.post("/inbox/push", phone.details | more).status_code == 200
    return phone


def pushed_to(phone):
    sending.deliver_due()
    return phone.texts
