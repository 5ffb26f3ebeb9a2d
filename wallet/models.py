from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from wallet.amounts import Currency

MAX_NOTE_LENGTH = 200


class Account(models.Model):
    class Role(models.TextChoices):
        AVAILABLE = "available", _("Available")
        # Counts in its owner's blocked balance.
        ESCROW = "escrow", _("Blocked")
        # Where value enters and leaves the site. It keeps no balance, so that nobody queues for its row.
        HOUSE = "house", _("The house")

    key = models.CharField(max_length=80, unique=True)
    role = models.CharField(_("role"), max_length=9, choices=Role)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("player")
    )
    currency = models.CharField(_("currency"), max_length=5, choices=Currency)
    balance = models.BigIntegerField(_("balance"), default=0)

    class Meta:
        verbose_name = _("balance")
        verbose_name_plural = _("balances")
        constraints = [models.CheckConstraint(condition=models.Q(balance__gte=0), name="no_overdraft")]

    def __str__(self) -> str:
        return self.key


class Transfer(models.Model):
    """Entries that sum to zero in each currency. The database refuses any change to one: see `guards`."""

    key = models.CharField(_("operation key"), max_length=160, unique=True)
    kind = models.CharField(_("kind"), max_length=40)
    subject = models.BigIntegerField(null=True, blank=True)
    link = models.CharField(max_length=200, blank=True)
    posted_at = models.DateTimeField(_("date"))

    class Meta:
        verbose_name = _("transfer")
        verbose_name_plural = _("transfers")

    def __str__(self) -> str:
        return self.key


class Entry(models.Model):
    transfer = models.ForeignKey(Transfer, models.PROTECT, related_name="entries", db_index=False)
    account = models.ForeignKey(Account, models.PROTECT, related_name="entries", db_index=False)
    amount = models.BigIntegerField(_("amount"))
    # Null for the house.
    balance_after = models.BigIntegerField(_("balance"), null=True, blank=True)

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger entries")
        indexes = [models.Index(fields=["account", "-id"], name="statement")]
        constraints = [
            models.UniqueConstraint(fields=["transfer", "account"], name="one_entry_per_account"),
            models.CheckConstraint(condition=~models.Q(amount=0), name="no_empty_entry"),
            models.CheckConstraint(condition=models.Q(balance_after__gte=0), name="no_overdrawing_entry"),
        ]

    def __str__(self) -> str:
        return f"{self.amount:+d} on account {self.account_id}"


class Direction(models.TextChoices):
    TOP_UP = "top_up", _("Top-up")
    WITHDRAWAL = "withdrawal", pgettext_lazy("money", "Withdrawal")


class Funding(models.Model):
    """A player's request to put money in or take it out, which an admin settles outside the site."""

    class Status(models.TextChoices):
        PENDING = "pending", pgettext_lazy("funding request", "Pending")
        APPROVED = "approved", pgettext_lazy("funding request", "Approved")
        DECLINED = "declined", pgettext_lazy("funding request", "Declined")
        CANCELLED = "cancelled", pgettext_lazy("funding request", "Cancelled")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("player"))
    direction = models.CharField(_("kind"), max_length=10, choices=Direction)
    amount = models.BigIntegerField(_("amount"))
    reference = models.CharField(_("reference"), max_length=MAX_NOTE_LENGTH)
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.PENDING, db_index=True)
    created_at = models.DateTimeField(_("asked on"))
    reply = models.CharField(_("message to the player"), max_length=MAX_NOTE_LENGTH, blank=True)
    settled_at = models.DateTimeField(_("settled on"), null=True, blank=True)
    settled_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("settled by")
    )

    class Meta:
        verbose_name = _("top-up or withdrawal")
        verbose_name_plural = _("top-ups and withdrawals")
        constraints = [models.CheckConstraint(condition=models.Q(amount__gt=0), name="funding_is_positive")]

    def __str__(self) -> str:
        return f"{self.get_direction_display()} #{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("wallet:funding", args=[self.pk])

    @property
    def is_pending(self) -> bool:
        return self.status == self.Status.PENDING

    @property
    def is_withdrawal(self) -> bool:
        return self.direction == Direction.WITHDRAWAL


class Instructions(models.Model):
    direction = models.CharField(_("kind"), max_length=10, choices=Direction)
    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES, default="fr")
    text = models.TextField(
        _("text"),
        max_length=2000,
        help_text=_("Shown above the form: where to pay, what one MLM is worth, which reference to give, the delay."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("payment instructions")
        constraints = [models.UniqueConstraint(fields=["direction", "language"], name="one_text_per_language")]

    def __str__(self) -> str:
        return f"{self.get_direction_display()} ({self.get_language_display()})"


class Adjustment(models.Model):
    """Why an admin moved money. It is kept out of the ledger, since a reason may have to be erased."""

    key = models.CharField(max_length=160, unique=True)
    reason = models.CharField(_("reason"), max_length=MAX_NOTE_LENGTH)
    # Null from the command line.
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.key


class ReferralCode(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    code = models.CharField(max_length=8, unique=True)

    def __str__(self) -> str:
        return self.code


class Referral(models.Model):
    """`user` entered the code of `friend`."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="+")
    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    day = models.DateField()

    def __str__(self) -> str:
        return f"{self.user_id} from {self.friend_id}"
