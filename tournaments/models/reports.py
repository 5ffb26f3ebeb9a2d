"""What players say, and show, of a match that was played elsewhere."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from tournaments.formats.fixtures import Result
from tournaments.formats.series import GameScore, result_of
from tournaments.models.matches import Match

USER = settings.AUTH_USER_MODEL


class Report(models.Model):
    """The score as one of the two players tells it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="reports", db_index=False)
    user = models.ForeignKey(USER, models.PROTECT, related_name="+")
    revision = models.PositiveIntegerField()
    player1_score = models.IntegerField()
    player2_score = models.IntegerField()
    # Like a match's.
    games = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(default=clock.now)
    # When it becomes the result if the opponent has said nothing.
    stands_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["match", "user", "revision"], name="one_report_per_player")]

    def __str__(self) -> str:
        return f"{self.player1_score}–{self.player2_score}"

    @property
    def result(self) -> Result:
        return result_of(self.game_scores) if self.games else Result.of(self.player1_score, self.player2_score)

    @property
    def game_scores(self) -> list[GameScore]:
        return [GameScore(*game) for game in self.games]


class Evidence(models.Model):
    class Type(models.TextChoices):
        SCREENSHOT = "screenshot", _("Screenshot")
        RESULT = "result", _("Final score")
        PROOF = "proof", _("Other proof")

    match = models.ForeignKey(Match, models.PROTECT, related_name="evidence")
    user = models.ForeignKey(USER, models.PROTECT, related_name="+")
    file = models.FileField(unique=True)
    type = models.CharField(_("what it shows"), max_length=10, choices=Type, default=Type.SCREENSHOT)
    description = models.CharField(_("description"), max_length=500, blank=True)
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.file.name)

    def get_absolute_url(self) -> str:
        return reverse("tournaments:storage", args=[self.file.name])

    @property
    def is_pdf(self) -> bool:
        return str(self.file.name).endswith(".pdf")
