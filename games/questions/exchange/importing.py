"""Decides what an import will do with each row, then does it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from rapidfuzz import fuzz

from games.questions.content import rules, store
from games.questions.content.records import Record
from games.questions.exchange import loose_choices, shaping
from games.questions.exchange.attachments import Attachments
from games.questions.exchange.columns import label_of
from games.questions.exchange.destination import Destination
from games.questions.exchange.items import Item, Options, Reading
from games.questions.exchange.labels import Labels
from games.questions.exchange.tags import Tags
from games.questions.exchange.values import Cleaner
from games.questions.models import Batch, Category, Outcome, Revision, Theme
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid
from mindsoccer.realtime import priority

MAX_NEW_TAGS = 200
# Rows between two signs of life, where each may have a picture to decode.
WITH_FILES = 20
# "12" or "Q12" numbers a row within one file: another file will use it for another question.
_ROW_NUMBER = re.compile(r"\D{0,3}\d{1,6}(\.0)?")

# Called with how many rows are done, and out of how many.
Progress = Callable[[int, int], None]


@dataclass
class Step:
    item: Item
    outcome: Outcome
    reason: str = ""
    record: Record | None = None
    question_id: int | None = None
    # The record before the options completed it: what a mend starts from.
    given: Record | None = None

    @property
    def remarks(self) -> str:
        return " ".join(filter(None, [self.reason, *self.item.notes]))


class Plan:
    def __init__(
        self,
        reading: Reading,
        options: Options,
        progress: Progress = lambda done, total: None,
        *,
        previewed: Collection[str] = (),
    ) -> None:
        """`previewed` names the rows that a preview has passed as new. Judging them again would double the time."""
        self.options = options
        self._previewed = previewed
        self.destination = Destination(options.pack)
        self.attachments = Attachments(reading, self.destination.owner, dry_run=options.dry_run)
        self.themes, self.categories = Tags.of_themes(options.themes), Tags.of_categories()
        self.language = options.language or shaping.guess_language(reading.items)
        self.notes = list(reading.notes)
        if reading.is_export and not (options.keep_status or options.pack):
            self.notes.append(_("This file is an export. Its statuses are left out, unless you choose to keep them."))
        self.labels = Labels()
        self.steps: list[Step] = []
        self._keys: dict[str, str] = {}
        # For each fingerprint, the types under which it exists, and where in the file ("" for the bank).
        self._twins: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for items in store.chunks(reading.items, WITH_FILES if reading.archive or reading.pictures else None):
            self._plan(list(items))
            progress(len(self.steps), len(reading.items))
        self.notes += self.destination.notes(reading, self.themes)
        if not options.pack and len(self.themes.new) + len(self.categories.new) > MAX_NEW_TAGS:
            message = _("This file would create over %(most)d themes and categories. Is the right column mapped?")
            raise Invalid(message % {"most": MAX_NEW_TAGS})
        self.notes += [*self.labels.notes(), *self.attachments.notes()]
        if not options.language and any(step.record and not step.item.values.get("language") for step in self.steps):
            self.notes.append(_("Rows that name no language are taken to be in %(code)s.") % {"code": self.language})

    @property
    def counts(self) -> dict[str, int]:
        counted = Counter(step.outcome for step in self.steps)
        return {outcome.value: counted[outcome] for outcome in Outcome}

    def carry_out(self, batch: Batch | None, author: User | None, progress: Progress) -> None:
        """A slice at a time, so that live games never wait long for the database. A second run does what is left."""
        todo = [(step.question_id, step.record) for step in self.steps if step.record]
        for slug in {slug for _pk, record in todo for slug in record.themes} & self.themes.new.keys():
            names = self.labels.themes.get(slug, {"name_fr": self.themes.new[slug]})
            Theme.objects.get_or_create(slug=slug, defaults=names)
        for slug in {slug for _pk, record in todo for slug in record.categories} & self.categories.new.keys():
            names = self.labels.categories.get(slug, {"name": self.categories.new[slug]})
            Category.objects.get_or_create(slug=slug, defaults=names)
        for slug, names in self.labels.renamings().items():
            Theme.objects.filter(slug=slug).update(**names)
        done = 0
        for part in store.chunks(todo):
            for rows in store.slices_to_write(part):
                with transaction.atomic():
                    new = [record for pk, record in rows if not pk]
                    self.labels.set_apart(store.add(new, batch, pack=self.options.pack))
                    store.change({pk: record for pk, record in rows if pk}, Revision.Action.IMPORTED, author)
            progress(done := done + len(part), len(todo))

    def batches(self, own: Batch | None) -> list[Batch]:
        """Where the new questions are, once written. If all went back to their own batches, `own` is deleted."""
        restored = self.labels.batches()
        if own and restored and not own.questions.exists():
            own.delete()
            return restored
        return [own, *restored] if own else restored

    def _plan(self, items: list[Item]) -> None:
        cleaned = [self._clean(item) for item in items]
        keys = [fields["key"] for fields in cleaned if isinstance(fields, dict) and fields.get("key")]
        present = self.destination.questions
        existing = {record.key: (pk, record) for pk, record in store.read(present.filter(key__in=keys)).items()}
        steps = [
            fields if isinstance(fields, Step) else self._decide(item, fields, existing)
            for item, fields in zip(items, cleaned, strict=True)
        ]
        additions = [
            (step, step.record, step.record.fingerprint) for step in steps if step.record and not step.question_id
        ]
        in_bank = present.filter(fingerprint__in=[fingerprint for *_rest, fingerprint in additions])
        for fingerprint, kind in in_bank.values_list("fingerprint", "type"):
            self._twins[fingerprint].setdefault(kind, "")
        for step, record, fingerprint in additions:
            priority.give_way()
            twins = self._twins[fingerprint]
            # With an id of its own, the same question may exist once in each type.
            if record.type in twins or (twins and not record.key):
                place = twins.get(record.type, next(iter(twins.values())))
                reason = _("Repeats line %(place)s.") % {"place": place} if place else self.destination.has_it
                step.outcome, step.reason, step.record = Outcome.SKIPPED, reason, None
            elif no_room := self.destination.take_a_place():
                step.outcome, step.reason, step.record = Outcome.SKIPPED, no_room, None
            else:
                twins[record.type] = step.item.place
                self.labels.follow(step.item.place, record)
                if step.item.place not in self._previewed:
                    step.item.notes += rules.cautions(record)
        self.steps += steps

    def _clean(self, item: Item) -> dict[str, Any] | Step:
        priority.give_way()
        loose_choices.drop_labels(item)
        if (mend := self.options.mends.get(item.place)) is not None:
            item.values |= mend
            item.refusal = item.skip = ""
            item.notes = [_("Mended by hand.")]
        if item.skip:
            return Step(item, Outcome.SKIPPED, item.skip)
        if item.refusal:
            return Step(item, Outcome.REFUSED, item.refusal)
        values = {name: value for name, value in item.values.items() if name != "status" or self.options.keep_status}
        try:
            fields = Cleaner(item.notes, is_exported=item.is_exported).fields(self.destination.readable(values))
        except Invalid as fault:
            return Step(item, Outcome.REFUSED, str(fault))
        self.labels.take(item.place, fields.pop("labels", {}))
        for name, tags in (("themes", self.themes), ("categories", self.categories)):
            if name in fields:
                fields[name] = tags.resolve(fields[name])
        return self.destination.adapt(fields, self.themes)

    def _decide(self, item: Item, fields: dict[str, Any], existing: dict[str, tuple[int, Record]]) -> Step:
        priority.give_way()
        key = fields.pop("key", "")
        pk, old = existing.get(key, (None, None))
        if _ROW_NUMBER.fullmatch(key) and (key in self._keys or (old and not _is_same_question(old, fields))):
            key, pk, old = "", None, None
        if key in self._keys:
            message = _("Line %(place)s has the same identifier.") % {"place": self._keys[key]}
            return Step(item, Outcome.REFUSED, message)
        try:
            fields |= self._media(fields, old)
        except Invalid as fault:
            return Step(item, Outcome.REFUSED, str(fault))
        base = old or Record("", "", key=key, language=self.language)
        record = shaping.shape(base, fields, is_new=not old, notes=item.notes)
        if old and old.type == "STANDARD" and record.choices and self.options.typed:
            record = shaping.as_typed(replace(record, type="QCM", wrong_choices=()))
        try:
            if old or item.place not in self._previewed:
                rules.check(record)
        except Invalid as fault:
            return Step(item, Outcome.REFUSED, str(fault))
        if key:
            self._keys[key] = item.place
        if old is None:
            return Step(item, Outcome.ADDED, record=self._completed(record), given=record)
        if old in (record, self._completed(record)):
            return Step(item, Outcome.SKIPPED, self.destination.has_it)
        changed = ", ".join(label_of(name) for name in old.changes_to(record))
        return Step(item, Outcome.UPDATED, _("Changes: %(names)s.") % {"names": changed}, record, pk)

    def _media(self, fields: dict[str, Any], old: Record | None) -> dict[str, str]:
        name = old.media if old else ""
        if "image" in fields:
            name = self.attachments.stored_name(fields.pop("image"), name)
        return {"media": name} if name else dict.fromkeys(("media", "media_description", "media_credit"), "")

    def _completed(self, record: Record) -> Record:
        if not record.themes and self.options.default_theme in self.themes.slugs:
            record = replace(record, themes=(self.options.default_theme,))
        if not record.source and self.options.credit:
            record = replace(record, source=self.options.credit)
        return shaping.as_typed(record) if self.options.typed else record


def _is_same_question(old: Record, fields: dict[str, Any]) -> bool:
    new = replace(old, text=fields.get("text", ""), answer=fields.get("answer", ""), clues=fields.get("clues", ()))
    likeness = fuzz.ratio(rules.words(old.wording), rules.words(new.wording))
    return likeness == 100 or (likeness >= 90 and rules.words(old.answer) == rules.words(new.answer))
