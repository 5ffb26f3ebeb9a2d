from django.utils import translation

from mindsoccer.social import chat, friends, inbox


def befriend(one, other):
    friends.send_request(one, other)
    friends.accept_request(other, one)
    inbox.withdraw(friends.ACCEPTED, str(other.pk))


def news_of(user):
    with translation.override(user.language):
        return [card.text for entry in inbox.entries_of(user) if (card := inbox.card_of(user, entry))]


def texts(key, reader):
    return [message.text for message in chat.history(key, reader)]
