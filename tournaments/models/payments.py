from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.entries import GameAccount
from tournaments.models.tournament import Tournament


class EntryPayment(models.Model):
    """A top-up that is to register its player as soon as it is credited."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entry_payments")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    team = models.ForeignKey("teams.Team", models.SET_NULL, null=True, blank=True, related_name="+")
    game_account = models.ForeignKey(GameAccount, models.SET_NULL, null=True, blank=True, related_name="+")
    # Null while the provider is being asked.
    funding = models.OneToOneField("wallet.Funding", models.CASCADE, null=True, blank=True, related_name="+")
    # What the player agreed to.
    fee = models.BigIntegerField()
    due_at = models.DateTimeField()
    # Whether it began a hold, which ends at `due_at`.
    holds = models.BooleanField(default=False)
    is_over = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.user_id} for {self.tournament_id}"


class WalletLock(models.Model):
    """What the escrow held at the start, and how much of it has gone to the winners."""

    class Status(models.TextChoices):
        LOCKED = "locked", _("Funds locked")
        PROCESSING = "processing_payouts", _("Paying the prizes")
        RELEASED = "released", _("Funds released")

    tournament = models.OneToOneField(Tournament, models.PROTECT, related_name="wallet_lock")
    wallet = models.ForeignKey("wallet.Account", models.PROTECT, related_name="+")
    locked_amount = models.BigIntegerField()
    status = models.CharField(max_length=18, choices=Status, default=Status.LOCKED)
    paid_out = models.BigIntegerField(default=0)

    class Meta:
        db_table = "tournament_wallet_locks"

    def __str__(self) -> str:
        return f"{self.tournament_id}: {self.status}"
