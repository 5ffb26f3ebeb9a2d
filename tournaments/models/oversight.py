from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from tournaments.models.matches import Match
from tournaments.models.tournament import Tournament

USER = settings.AUTH_USER_MODEL


class Disputes(models.QuerySet["Dispute"]):
    def open(self) -> "Disputes":
        return self.filter(settled_at=None)

    def for_admins(self) -> "Disputes":
        """Those that the organiser may not settle."""
        return self.filter(models.Q(needs_admin=True) | models.Q(match__in=Match.objects.of_organiser()))


class Dispute(models.Model):
    """A question that someone has to settle. No prize is paid while one is open."""

    class Kind(models.TextChoices):
        COMPLAINT = "complaint", _("A player's complaint")
        REPORTS = "reports", _("The players report different scores")
        DISQUALIFICATION = "disqualification", _("Disqualification to confirm")
        PRIZE = "prize", _("The organiser's prize, to release or withhold")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="disputes", verbose_name=_("tournament"))
    kind = models.CharField(_("subject"), max_length=16, choices=Kind)
    match = models.ForeignKey(
        Match, models.PROTECT, null=True, blank=True, related_name="disputes", verbose_name=_("match")
    )
    revision = models.PositiveIntegerField(default=0)
    accused = models.ForeignKey(USER, models.PROTECT, null=True, blank=True, related_name="+")
    opened_by = models.ForeignKey(USER, models.PROTECT, null=True, blank=True, related_name="+")
    reason = models.TextField(_("reason"), max_length=1000, blank=True)
    # The prize in question, in cents.
    amount = models.BigIntegerField(default=0)
    # Only an administrator who is not entered may settle it.
    needs_admin = models.BooleanField(_("for an administrator"), default=False)
    created_at = models.DateTimeField(_("date"), default=clock.now)
    decision = models.TextField(_("decision"), max_length=1000, blank=True)
    settled_by = models.ForeignKey(USER, models.PROTECT, null=True, blank=True, related_name="+")
    settled_at = models.DateTimeField(_("settled on"), null=True, blank=True)

    objects = Disputes.as_manager()

    class Meta:
        verbose_name = _("dispute")
        verbose_name_plural = _("disputes")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def accused_name(self) -> str:
        """The team's, where the accused is a captain."""
        entry = self.tournament.registrations.entered().filter(user=self.accused_id or 0).first()
        return str(entry or self.accused or "")

    @property
    def grounds(self) -> str:
        return " — ".join(filter(None, dict.fromkeys([self.reason, self.decision])))

    @property
    def is_for_admins(self) -> bool:
        return self.needs_admin or (self.match is not None and self.match.involves_organiser)


class Verb(models.TextChoices):
    CREATED = "created", _("Tournament created")
    EDITED = "edited", _("Tournament edited")
    STATUS = "status", _("Status changed")
    REGISTERED = "registered", _("Player registered")
    WITHDREW = "withdrew", _("Player withdrew")
    CHECK_IN = "check_in", _("Check-in opened")
    ABSENT = "absent", _("Place lost for lack of check-in")
    ADDED = "added", _("Entry added by name")
    REMOVED = "removed", _("Entry removed")
    REPLACED = "replaced", _("Entry replaced")
    CLAIMED = "claimed", _("Entry claimed")
    HANDED_OVER = "handed_over", _("New captain")
    ROSTER = "roster", _("Roster changed")
    PLANNED = "planned", _("Calendar changed")
    MOVED = "moved", _("Match rearranged")
    APPOINTED = "appointed", _("Official named")
    DISMISSED = "dismissed", _("Official removed")
    ANNOUNCED = "announced", _("Message sent to all entrants")
    SEEDED = "seeded", _("Seeds set")
    SCORED = "scored", _("Result entered")
    CORRECTED = "corrected", _("Result corrected")
    STUCK = "stuck", _("Room could not start")
    RESUMED = "resumed", _("Room can start again")
    REPORTED = "reported", _("Score reported")
    DISPUTED = "disputed", _("Dispute opened")
    SETTLED = "settled", _("Dispute settled")
    DISQUALIFIED = "disqualified", _("Player disqualified")
    TICKED = "ticked", _("Fee received")
    UNTICKED = "unticked", _("Fee no longer ticked")
    PAID = "paid", _("Prize paid")
    RELEASED = "released", _("Remainder released to the organiser")


class Deed(models.Model):
    """One line of a tournament's log. With no actor, the site did it."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="deeds", verbose_name=_("tournament"))
    actor = models.ForeignKey(USER, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("by"))
    verb = models.CharField(_("action"), max_length=12, choices=Verb)
    match = models.ForeignKey(Match, models.PROTECT, null=True, blank=True, related_name="deeds")
    player = models.ForeignKey(USER, models.PROTECT, null=True, blank=True, related_name="+")
    data = models.JSONField(default=dict)
    at = models.DateTimeField(_("date"), default=clock.now)

    class Meta:
        verbose_name = _("log line")
        verbose_name_plural = _("log")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_verb_display()
