from django.utils import translation

from mindsoccer.social import chat, friends, inbox


def befriend(user, *others):
    for other in others:
        friends.send_request(user, other)
        friends.accept_request(other, user)
        inbox.withdraw(friends.ACCEPTED, str(other.pk))


def news_of(user):
    with translation.override(user.language):
        return [card.text for entry in inbox.entries_of(user) if (card := inbox.card_of(user, entry))]


def texts(key, reader):
    return [message.text for message in chat.history(key, reader)]
