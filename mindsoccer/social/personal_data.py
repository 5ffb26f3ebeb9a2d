"""This app's share of a player's data: its download, and its erasure."""

from typing import Any

from django.db.models import Q

from mindsoccer.accounts.models import User
from mindsoccer.social.models import (
    Block,
    Listing,
    Mail,
    MailChoice,
    Message,
    Notification,
    PushChoice,
    PushSubscription,
    Receipt,
    Report,
    Sanction,
)
from mindsoccer.social.notifications import inbox, pushes
from mindsoccer.social.people import friends


def export(user: User) -> dict[str, Any]:
    relations = friends.relations(user)
    people = User.objects.filter(pk__in=relations).order_by("pk")
    return {
        "players": [{"id": other.pk, "name": other.name, "relation": relations[other.pk]} for other in people],
        "messages": list(
            Message.objects.filter(author=user).order_by("pk").values("conversation", "text", "created_at")
        ),
        "reports": list(Report.objects.filter(reporter=user).values("text", "created_at", "settled_at")),
        "sanctions": list(Sanction.objects.filter(user=user).values("kind", "reason", "created_at", "ends_at")),
        "inbox": list(inbox.entries_of(user).values("kind", "data", "created_at", "read")),
        "e_mails_wanted": inbox.mailed_topics(user.pk),
        "pushes_wanted": inbox.pushed_topics(user.pk),
        "push_subscriptions": list(PushSubscription.objects.filter(user=user).values("endpoint", "created_at")),
    }


def erase(user: User) -> None:
    for other in User.objects.filter(pk__in=friends.relations(user)).order_by("pk"):
        friends.unfriend(user, other)
    written = Message.objects.filter(author=user)
    for conversation in written.values_list("conversation", flat=True).distinct():
        pushes.chat_changed(conversation)
    written.delete()
    Report.objects.filter(Q(author=user) | Q(reporter=user)).delete()
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
    for model in (Listing, Mail, MailChoice, Notification, PushChoice, PushSubscription, Receipt, Sanction):
        model.objects.filter(user=user).delete()
