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
