from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from wallet.amounts import Currency, format_amount, format_bare
from wallet.worth import format_price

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


class FundingQuerySet(models.QuerySet["Funding"]):
    def to_check(self) -> "FundingQuerySet":
        return self.filter(checked_at=None).exclude(problem="")


class Funding(models.Model):
    """Money that a player puts in or takes out, through the administrators or through a provider."""

    class Status(models.TextChoices):
        # Waits for an administrator.
        PENDING = "pending", pgettext_lazy("funding request", "Pending")
        APPROVED = "approved", pgettext_lazy("funding request", "Approved")
        DECLINED = "declined", pgettext_lazy("funding request", "Declined")
        CANCELLED = "cancelled", pgettext_lazy("funding request", "Cancelled")
        # These three come only with a provider.
        UNPAID = "unpaid", pgettext_lazy("funding request", "Awaiting payment")
        SENDING = "sending", pgettext_lazy("funding request", "Being sent")
        FAILED = "failed", pgettext_lazy("funding request", "Did not go through")

    class Problem(models.TextChoices):
        AMOUNT = "amount", _("The provider's amount is not the one that was asked.")
        REFUNDED = "refunded", _("The provider has refunded this payment.")
        PARTLY_REFUNDED = "partly_refunded", _("The provider has refunded a part of this payment.")
        UNDONE = "undone", _("It was recorded as paid, and the provider now says that it failed.")
        NO_WALLET = "no_wallet", _("It was paid after the account was deleted.")
        REJECTED = "rejected", _("The provider refused the payout. The money is back in the wallet.")
        UNSENT = "unsent", _("The payout could not be handed to the provider yet.")
        UNKNOWN = "unknown", _("Nobody knows yet whether the payout arrived.")
        SENT_ANYWAY = "sent_anyway", _("The payout was sent, although the money had gone back to the wallet.")

    OPEN = (Status.PENDING, Status.UNPAID, Status.SENDING)
    PAYABLE = (Status.UNPAID, Status.FAILED)
    # The wallet may then hold more than it should.
    OVERPAID = (Problem.AMOUNT, Problem.REFUNDED, Problem.PARTLY_REFUNDED, Problem.UNDONE, Problem.SENT_ANYWAY)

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

    provider = models.CharField(_("provider"), max_length=20, default="manual")
    # What the amount was worth when it was asked, in whole units of the currency.
    price = models.BigIntegerField(default=0)
    currency = models.CharField(max_length=3, blank=True)
    # The provider's page to pay on, and the path on this site that the player was heading for.
    url = models.TextField(blank=True)
    onward = models.CharField(max_length=200, blank=True)
    # When the order to send a payout was about to leave.
    sent_at = models.DateTimeField(null=True, blank=True)
    remote_id = models.CharField(max_length=40, blank=True)
    # The provider's last word: its status, and how much had moved.
    remote_status = models.CharField(max_length=40, blank=True)
    remote_price = models.DecimalField(max_digits=15, decimal_places=2, default=0)
    read_at = models.DateTimeField(null=True, blank=True)
    last_error = models.CharField(max_length=200, blank=True)
    # When the job next reads it.
    check_at = models.DateTimeField(null=True, blank=True, db_index=True)
    problem = models.CharField(_("problem"), max_length=15, choices=Problem, blank=True)
    checked_at = models.DateTimeField(null=True, blank=True)
    checked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    finding = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)

    objects = FundingQuerySet.as_manager()

    class Meta:
        verbose_name = _("top-up or withdrawal")
        verbose_name_plural = _("top-ups and withdrawals")
        constraints = [
            models.CheckConstraint(condition=models.Q(amount__gt=0), name="funding_is_positive"),
            models.UniqueConstraint(
                fields=["remote_id", "provider", "direction"],
                condition=~models.Q(remote_id=""),
                name="one_request_each",
            ),
        ]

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

    @property
    def is_automatic(self) -> bool:
        return self.provider != "manual"

    @property
    def is_payable(self) -> bool:
        return bool(self.url) and self.status in self.PAYABLE and not self.problem

    @property
    def needs_checking(self) -> bool:
        return bool(self.problem) and not self.checked_at

    @property
    def sum(self) -> str:
        """With its own price, if it has one, rather than today's value."""
        if not self.price:
            return format_amount(self.amount)
        return f"{format_bare(self.amount)} ({format_price(self.price, self.currency)})"


class PayoutPhone(models.Model):
    """Where a provider sends a player's withdrawals. Each withdrawal keeps a copy, as its reference."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    number = models.CharField(max_length=20)
    changed_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.number


class Valuation(models.Model):
    """What one MLM has been worth. The latest row holds."""

    amount = models.DecimalField(max_digits=9, decimal_places=2)
    currency = models.CharField(max_length=3)
    set_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.amount} {self.currency}"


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
