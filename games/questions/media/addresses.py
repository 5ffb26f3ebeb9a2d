"""Where a file is served. A room's address tells nothing of the file, and differs from every other room's."""

from collections.abc import Iterable
from typing import Any

from django.urls import reverse
from django.utils.crypto import salted_hmac

from games.questions.cards import Card, CardMedia, media_view
from games.questions.content import rules
from games.questions.content.records import Record
from games.questions.media.models import MediaFile, RoomMedia
from games.questions.models import Question
from mindsoccer.accounts.models import User
from mindsoccer.live.models import Room


def card_media(question: Question) -> CardMedia:
    """For the card of a question that has a file."""
    assert question.media is not None
    named = Record(question.text, question.answer, accepted=tuple(question.accepted), language=question.language)
    telling = rules.tells_answer(named, question.media_description)
    return _media(question.media, question.media_description, question.media_credit, telling=telling)


def hold(room: Room, cards: Iterable[Card]) -> None:
    """Opens the room's addresses for these cards' files, and keeps the files for as long as the room exists."""
    if names := {card["media"]["file"] for card in cards if "media" in card}:
        stored = MediaFile.objects.filter(pk__in=names).values_list("pk", flat=True)
        rows = [RoomMedia(token=_sign("room", room.code, name), room=room, file_id=name) for name in stored]
        RoomMedia.objects.bulk_create(rows, ignore_conflicts=True)


def publish(room: Room, card: Card) -> str:
    """Holds one card's file, and gives its address."""
    hold(room, [card])
    return room_url(room.code, card["media"]["file"])


def room_url(code: str, name: str) -> str:
    return reverse("questions:room_media", args=[_sign("room", code, name)])


def for_room(card: Card, code: str, *, revealed: bool = False) -> dict[str, Any] | None:
    """What a room's players may be sent of a card's media. It needs no query, and works once `hold` has run."""
    if "media" not in card:
        return None
    return media_view(card["media"], room_url(code, card["media"]["file"]), revealed=revealed)


def for_author(question: Question | Record, author: User) -> dict[str, Any] | None:
    """A question's media, at an address that only this person can open. Check first that they may read it."""
    if isinstance(question, Question):
        file = question.media
    else:
        file = MediaFile.objects.filter(pk=question.media).first() if question.media else None
    if file is None:
        return None
    media = _media(file, question.media_description, question.media_credit, telling=False)
    url = reverse("questions:author_media", args=[author_signature(author, file.name), file.name])
    return media_view(media, url, revealed=True)


def author_signature(author: User, name: str) -> str:
    return _sign("author", author.pk, name)


def _sign(*parts: object) -> str:
    return salted_hmac("question-media", ":".join(map(str, parts)), algorithm="sha256").hexdigest()[:32]


def _media(file: MediaFile, description: str, credit: str, *, telling: bool) -> CardMedia:
    return CardMedia(
        file=file.name,
        kind=file.kind,
        width=file.width,
        height=file.height,
        duration_ms=file.duration_ms,
        description=description,
        telling=telling,
        credit=credit,
    )
