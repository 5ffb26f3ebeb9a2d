from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.questions.models import Question


class Pack(models.Model):
    """A person's own questions, in order. Pages call it a quiz."""

    name = models.CharField(_("name"), max_length=120)
    language = models.CharField(_("language"), max_length=3, default="FR")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="packs")
    co_authors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)
    # They can no longer open it, but they know its questions.
    former_authors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)
    # The secret in its link, or nothing while it is private.
    link = models.CharField(max_length=32, blank=True, db_index=True)
    # Those who have opened the present link.
    readers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-changed_at", "-pk"]
        verbose_name = _("quiz")
        verbose_name_plural = _("quizzes")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("packs:pack", args=[self.pk])

    @property
    def questions(self) -> models.QuerySet[Question]:
        return Question.with_packs.filter(pack=self).order_by("position", "pk")


class Deck(models.Model):
    """A running room's copy of its pack, so that editing or deleting the pack changes nothing in the game."""

    room = models.OneToOneField("live.Room", models.CASCADE, primary_key=True, related_name="+")
    entries = models.JSONField()

    def __str__(self) -> str:
        return str(self.room_id)


class PackReport(models.Model):
    """While one waits, an administrator may read the pack."""

    pack = models.ForeignKey(Pack, models.SET_NULL, null=True, related_name="reports")
    # Both outlive the pack.
    name = models.CharField(_("quiz"), max_length=120)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, verbose_name=_("owner"), related_name="+")
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, verbose_name=_("reported by"), related_name="+"
    )
    reason = models.CharField(_("reason"), max_length=500)
    created_at = models.DateTimeField(_("date"), auto_now_add=True)
    settled_at = models.DateTimeField(_("settled on"), null=True)

    class Meta:
        verbose_name = _("reported quiz")
        verbose_name_plural = _("reported quizzes")

    def __str__(self) -> str:
        return self.name
