"""Deleting from the bank: what goes with a thing, and what stands in the way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from games.questions.cards import SECRET_WORD_CATEGORY, Want
from games.questions.content import store
from games.questions.models import Batch, Category, Question, Report, Theme
from games.questions.play.searches import Search
from games.questions.play.selection import Bank
from games.questions.signals import deletion_planned, report_settled


@dataclass(frozen=True, eq=False)
class Deletion:
    """What an editor is about to delete. A batch takes its questions along; a theme or a category leaves them."""

    themes: Sequence[Theme] = ()
    categories: Sequence[Category] = ()
    batches: Sequence[Batch] = ()
    chosen: QuerySet[Question] | None = None

    @property
    def questions(self) -> QuerySet[Question]:
        if self.chosen is None:
            return Question.objects.filter(batch__in=self.batches)
        return Question.objects.filter(pk__in=self.chosen.values("pk"))

    @property
    def untagged(self) -> QuerySet[Question]:
        return Question.objects.filter(Q(themes__in=self.themes) | Q(categories__in=self.categories)).distinct()

    def consequences(self) -> dict[str, int]:
        reports = Report.objects.filter(question__in=self.questions)
        other_themes = Theme.objects.exclude(pk__in=[theme.pk for theme in self.themes])
        unthemed = Question.objects.filter(themes__in=self.themes).exclude(themes__in=other_themes).distinct()
        counts = {
            _("Questions deleted, with their history and statistics"): self.questions.count(),
            _("Waiting reports, whose authors are told"): reports.filter(status=Report.Status.OPEN).count(),
            _("Settled reports, which are kept with their replies"): reports.exclude(status=Report.Status.OPEN).count(),
            _("Questions that stay in the bank, but lose this label"): self.untagged.count(),
            _("Questions left with no theme"): unthemed.count(),
        }
        return {words: count for words, count in counts.items() if count}

    def obstacles(self) -> list[str]:
        """Sentences that say what would break, and what to do first."""
        if own := list(self._own_obstacles()):
            return own
        return [sentence for _hook, said in deletion_planned.send(Deletion, deletion=self) for sentence in said or ()]

    def _own_obstacles(self) -> Iterator[str]:
        for category in self.categories:
            if category.slug == SECRET_WORD_CATEGORY:
                yield _("Without “%(name)s”, secret words would be asked as riddles.") % {"name": category}
            elif category.exclusive and category.questions.exists():
                yield _(
                    "“%(name)s” keeps its questions out of other rooms, and every room would now draw them. "
                    "Delete its questions first, or untick “kept out of other rooms” to release them."
                ) % {"name": category}


@dataclass(frozen=True)
class BankAfter(Bank):
    """What draws would find after a deletion. Nothing is written, so no game waits for the answer."""

    deletion: Deletion = field(default_factory=Deletion)

    def _search(self, want: Want) -> Search:
        """Kept, its statements would push out those that games use."""
        return self._new_search(want)

    def _fitting(self, want: Want, leaning: str = "", players: Sequence[Any] = ()) -> QuerySet[Question]:
        if any(theme.slug == want.theme for theme in self.deletion.themes):
            return Question.objects.none()
        return super()._fitting(want, leaning, players).exclude(pk__in=self.deletion.questions)


def delete_questions(questions: QuerySet[Question]) -> None:
    """Their reports stay, with the wording that they were about. Those that were waiting are closed."""
    wording = Subquery(Question.objects.filter(pk=OuterRef("question")).values("text"))
    for ids in store.chunks(list(questions.values_list("pk", flat=True))):
        with transaction.atomic():
            # The lock that filing and settling a report take.
            list(Question.objects.select_for_update().filter(pk__in=ids).order_by("pk").values_list("pk"))
            reports = Report.objects.filter(question__in=ids)
            reports.update(deleted_question=wording)
            for report in reports.filter(status=Report.Status.OPEN):
                report.status = Report.Status.DELETED
                report.save(update_fields=["status"])
                transaction.on_commit(partial(report_settled.send_robust, Report, report=report))
            Question.objects.filter(pk__in=ids).delete()


def remove_batch(batch: Batch) -> None:
    """Deletes the questions that it brought. Those that it only updated were never part of it."""
    delete_questions(batch.questions.all())
    batch.delete()
