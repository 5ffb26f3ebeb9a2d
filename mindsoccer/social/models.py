from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.functions import Greatest, Least
from django.utils.translation import gettext_lazy as _

from mindsoccer import clock

USER = settings.AUTH_USER_MODEL
MAX_ENDPOINT_LENGTH = 2000


class Friendship(models.Model):
    """A request until it is accepted. A pair of players has one row, whoever asked."""

    asker = models.ForeignKey(USER, models.CASCADE, related_name="+")
    asked = models.ForeignKey(USER, models.CASCADE, related_name="+")
    asked_at = models.DateTimeField(default=clock.now)
    accepted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Least("asker", "asked"),
                Greatest("asker", "asked"),
                name="one_friendship_per_pair",
            )
        ]

    def __str__(self) -> str:
        return f"{self.asker_id} and {self.asked_id}"


class Block(models.Model):
    blocker = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(USER, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_per_pair")]

    def __str__(self) -> str:
        return f"{self.blocker_id} blocks {self.blocked_id}"


class Listing(models.Model):
    """An account's name without accents or case, which neither database can ignore by itself."""

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="listing")
    folded_name = models.TextField()

    def __str__(self) -> str:
        return self.folded_name


class Message(models.Model):
    """What a player wrote, or with no author a line from the game: a `line` kind and `data` that holds no name."""

    # "policy:subject", as in "direct:3-7".
    conversation = models.CharField(max_length=80)
    circle = models.CharField(max_length=8, blank=True)
    author = models.ForeignKey(USER, models.CASCADE, null=True, blank=True, related_name="+")
    text = models.TextField(blank=True)
    line = models.CharField(max_length=40, blank=True)
    data = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=clock.now)
    # When a recipient first read it.
    read_at = models.DateTimeField(null=True, blank=True)
    removed = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["conversation", "-id"], name="latest_messages")]

    def __str__(self) -> str:
        return self.text or self.line


class Receipt(models.Model):
    """A message was addressed to this player. Recipients are fixed when it is posted."""

    message = models.ForeignKey(Message, models.CASCADE, related_name="receipts", db_index=False)
    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    read = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["message", "user"], name="one_receipt_per_reader")]
        indexes = [models.Index(fields=["user", "read"], name="unread_messages")]

    def __str__(self) -> str:
        return f"{self.message_id} to {self.user_id}"


class Report(models.Model):
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="reports")
    # Copied, so that the evidence outlives the conversation.
    author = models.ForeignKey(USER, models.CASCADE, related_name="+", verbose_name=_("author"))
    text = models.TextField(_("message"))
    reporter = models.ForeignKey(USER, models.CASCADE, related_name="+", verbose_name=_("reported by"))
    created_at = models.DateTimeField(_("reported on"), default=clock.now)
    settled_by = models.ForeignKey(
        USER, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("settled by")
    )
    settled_at = models.DateTimeField(_("settled on"), null=True, blank=True)

    class Meta:
        verbose_name = _("reported message")
        verbose_name_plural = _("reported messages")
        constraints = [models.UniqueConstraint(fields=["message", "reporter"], name="one_report_per_reader")]

    def __str__(self) -> str:
        return self.text[:60]


class Sanction(models.Model):
    class Kind(models.TextChoices):
        MUTE = "mute", _("Mute")
        SUSPENSION = "suspension", _("Suspension")

    user = models.ForeignKey(USER, models.CASCADE, related_name="+", verbose_name=_("player"))
    kind = models.CharField(_("sanction"), max_length=10, choices=Kind)
    reason = models.CharField(_("reason"), max_length=200)
    given_by = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+", verbose_name=_("given by"))
    created_at = models.DateTimeField(_("given on"), default=clock.now)
    ends_at = models.DateTimeField(_("ends on"), null=True, blank=True, help_text=_("Leave empty for no end."))
    in_force = models.BooleanField(_("in force"), default=True)

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return f"{self.get_kind_display()} · {self.user}"


class Notification(models.Model):
    """It holds ids: its words are chosen when it is read."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=120)
    data = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=clock.now)
    read = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key", "user"], name="one_notification_per_key")]
        indexes = [models.Index(fields=["user", "-created_at"], name="latest_notifications")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class MailChoice(models.Model):
    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    topic = models.CharField(max_length=20)
    wanted = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "topic"], name="one_choice_per_topic")]

    def __str__(self) -> str:
        return f"{self.topic}: {self.wanted}"


class Outgoing(models.Model):
    """What waits to leave the site: see `notifications.outbox`."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("To send")
        SENT = "sent", _("Sent")
        DROPPED = "dropped", _("No longer needed")
        FAILED = "failed", _("Failed")

    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    due_at = models.DateTimeField(_("due on"))
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    error = models.CharField(_("last error"), max_length=300, blank=True)

    class Meta:
        abstract = True

    def freed_when_claimed(self) -> dict[str, Any]:
        return {}

    def forgotten_when_done(self) -> dict[str, Any]:
        return {}


class Mail(Outgoing):
    user = models.ForeignKey(USER, models.CASCADE, related_name="+", verbose_name=_("player"))
    # Empty for the player's own address at the time of sending.
    address = models.EmailField(blank=True)
    letter = models.CharField(_("subject"), max_length=40)
    data = models.JSONField(default=dict)
    key = models.CharField(max_length=170, null=True, blank=True)  # noqa: DJ001 - nulls never collide
    is_burst = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("e-mail")
        verbose_name_plural = _("e-mails")
        constraints = [models.UniqueConstraint(fields=["user", "letter", "key"], name="one_mail_per_key")]
        indexes = [models.Index(fields=["due_at"], name="waiting_mail", condition=models.Q(status="waiting"))]

    def __str__(self) -> str:
        return f"{self.letter} to {self.user_id}"

    def freed_when_claimed(self) -> dict[str, Any]:
        """A burst's key is freed before it leaves, so that no later event is lost."""
        return {"key": None} if self.is_burst else {}

    def forgotten_when_done(self) -> dict[str, Any]:
        return {"data": {}, "address": ""}


class PushChoice(models.Model):
    """Absent until the player changes the usual choice."""

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="+")
    topics = models.JSONField(default=list)

    def __str__(self) -> str:
        return ", ".join(self.topics)


class PushSubscription(models.Model):
    """One browser's address at its push service, and the keys that only it can decrypt with."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    # No foreign key: a session is deleted and made again when a guest signs up or a password changes.
    session_key = models.CharField(max_length=40)
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    created_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"{self.user_id}: {self.pk}"


class Push(Outgoing):
    # Without constraints, so that a browser that logs out at that instant cannot fail the move that it is told of.
    entry = models.ForeignKey(Notification, models.CASCADE, related_name="+", db_constraint=False)
    subscription = models.ForeignKey(PushSubscription, models.CASCADE, related_name="+", db_constraint=False)

    class Meta:
        indexes = [models.Index(fields=["due_at"], name="waiting_pushes", condition=models.Q(status="waiting"))]

    def __str__(self) -> str:
        return f"{self.entry_id} to {self.subscription_id}"
