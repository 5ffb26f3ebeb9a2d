from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from wallet.amounts import Currency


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
