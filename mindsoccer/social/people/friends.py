"""Friendships and blocks. A block ends a friendship, so whatever is for friends only is closed to the blocked."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, NotFound, Refused
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.inputs.throttle import Limit
from mindsoccer.social import signals
from mindsoccer.social.conversations import chat
from mindsoccer.social.models import Block, Friendship
from mindsoccer.social.notifications import inbox, pushes
from mindsoccer.social.notifications.inbox import Data, EntryAction, EntryCard
from mindsoccer.social.people import blocks

REQUESTS = Limit("friend-request", 40, 3600)
REQUESTS_TO_ONE_PLAYER = Limit("friend-request-to", 3, 3600)


def friends_of(user: User) -> QuerySet[User]:
    accepted = Friendship.objects.filter(accepted_at__isnull=False)
    asked, askers = accepted.filter(asker=user).values("asked"), accepted.filter(asked=user).values("asker")
    return User.objects.filter(Q(pk__in=asked) | Q(pk__in=askers), is_active=True).order_by(Lower("name"), "pk")


def are_friends(one: User, other: User) -> bool:
    return link_between(one, other).filter(accepted_at__isnull=False).exists()


def require_friend(user: User, other: User) -> None:
    """The gate of messages, challenges and invitations. The blocked get the same answer as any stranger."""
    if not (other.is_active and are_friends(user, other)):
        raise Forbidden(_("%(name)s is not among your friends.") % {"name": other.name}, code="not_friends")


def link_between(one: User, other: User) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=one, asked=other) | Q(asker=other, asked=one))


def requests_to(user: User) -> QuerySet[Friendship]:
    unwanted = Block.objects.filter(blocker=user).values("blocked")
    pending = Friendship.objects.filter(asked=user, accepted_at=None, asker__is_active=True)
    return pending.exclude(asker__in=unwanted).select_related("asker").order_by("-asked_at")


def requests_from(user: User) -> QuerySet[Friendship]:
    return Friendship.objects.filter(asker=user, accepted_at=None).select_related("asked").order_by("-asked_at")


def blocked_by(user: User) -> QuerySet[User]:
    return User.objects.filter(pk__in=Block.objects.filter(blocker=user).values("blocked")).order_by(Lower("name"))


def relations(user: User) -> dict[int, str]:
    """By id, everyone who is more than a stranger: "friend", "asked" by `user`, "asking" them, or "blocked"."""
    groups = {
        "friend": friends_of(user).values_list("pk", flat=True),
        "asked": requests_from(user).values_list("asked", flat=True),
        "asking": requests_to(user).values_list("asker", flat=True),
        "blocked": blocked_by(user).values_list("pk", flat=True),
    }
    return {other: relation for relation, ids in groups.items() for other in ids}


_link = Prepared(lambda one, other: link_between(one, other))
_block = Prepared(lambda one, other: Block.objects.filter(blocker=one, blocked=other))


def relation(user: User, other: User) -> str | None:
    """As `relations`, for one person."""
    if _block(user.pk, other.pk):
        return "blocked"
    for link in _link(user.pk, other.pk):
        if link.accepted_at is None and link.asker_id == user.pk:
            return "asked"
        if other.is_active:
            return "friend" if link.accepted_at else "asking"
    return None


def send_request(user: User, other: User) -> None:
    """Two crossing requests make a friendship. A blocked player's request waits for ever, unseen."""
    if user == other:
        raise Invalid(_("Choose a player other than yourself."))
    if not (user.has_account and other.has_account and other.is_active):
        raise Refused(_("Only players with an account can be friends."))
    with _pair(user, other):
        if blocks.has_blocked(user, other):
            raise Refused(_("You have blocked this player. Unblock them first."))
        if requests_to(user).filter(asker=other).exists():
            accept_request(user, other)
        elif not link_between(user, other).exists():
            REQUESTS.spend(user.pk)
            REQUESTS_TO_ONE_PLAYER.spend((user.pk, other.pk))
            Friendship.objects.create(asker=user, asked=other)
            if not blocks.has_blocked(other, user):
                inbox.notify(other.pk, REQUESTED, str(user.pk), {"player": user.pk})


def accept_request(user: User, other: User) -> None:
    with _pair(user, other):
        if requests_to(user).filter(asker=other).update(accepted_at=clock.now()):
            inbox.withdraw(REQUESTED, str(other.pk), user.pk)
            pushes.rights_changed(other.pk)
            inbox.notify(other.pk, ACCEPTED, str(user.pk), {"player": user.pk}, renew=True)
        elif not are_friends(user, other):
            raise NotFound(_("This request has been withdrawn."))


def drop_request(user: User, other: User) -> None:
    """Declines a request, or cancels one's own."""
    with _pair(user, other):
        if not are_friends(user, other):
            _part(user, other)


def unfriend(user: User, other: User) -> None:
    with _pair(user, other):
        _part(user, other)


def block(user: User, other: User, *, resign: Collection[str] = ()) -> None:
    """Ends all that is pending between the two. Their games go on, except those whose codes are in `resign`."""
    if user == other or other.is_bot:
        raise Invalid(_("Choose another person to block."))
    with _pair(user, other):
        Block.objects.get_or_create(blocker=user, blocked=other)
        _part(user, other)
        for reader, sender in ((user, other), (other, user)):
            inbox.withdraw_from(sender.pk, reader.pk)
            chat.drop_unread_from(sender, reader)
        pushes.rights_changed(user.pk)
    signals.blocked.send(Block, blocker=user, other=other, resign=resign)


def unblock(user: User, other: User) -> None:
    with _pair(user, other):
        if Block.objects.filter(blocker=user, blocked=other).delete()[0]:
            _part(user, other)  # A request made in the meantime must not surface now.
            pushes.rights_changed(user.pk)


@contextmanager
def _pair(one: User, other: User) -> Iterator[None]:
    """The pair may have no row yet, so its first player stands as the lock."""
    with transaction.atomic():
        User.objects.lock(min(one.pk, other.pk))
        yield


def _part(one: User, other: User) -> None:
    link_between(one, other).delete()
    for kind in (REQUESTED, ACCEPTED):
        inbox.withdraw(kind, str(one.pk), other.pk)
        inbox.withdraw(kind, str(other.pk), one.pk)
    signals.parted.send(Friendship, one=one.pk, other=other.pk)


def _describe_request(user: User, data: Data) -> EntryCard | None:
    request = requests_to(user).filter(asker=data["player"]).first()
    if request is None:
        return None
    actions = [
        EntryAction(_("Accept"), reverse("social:act", args=[request.asker_id, "accept"]), post=True),
        EntryAction(_("Decline"), reverse("social:act", args=[request.asker_id, "drop"]), post=True),
    ]
    text = _("%(name)s wants to be your friend.") % {"name": request.asker.name}
    return EntryCard(text, reverse("social:friends"), "user-round-plus", actions=actions)


def _describe_acceptance(user: User, data: Data) -> EntryCard | None:
    friend = friends_of(user).filter(pk=data["player"]).first()
    if friend is None:
        return None
    url = reverse("social:direct", args=[friend.pk])
    text = _("%(name)s accepted your friend request.") % {"name": friend.name}
    return EntryCard(text, url, "user-round-check", actions=[EntryAction(_("Write"), url)])


REQUESTED = inbox.EntryKind("friend-request", inbox.FRIENDS, _describe_request)
ACCEPTED = inbox.EntryKind("friend-accepted", inbox.FRIENDS, _describe_acceptance, mail_after=None)
