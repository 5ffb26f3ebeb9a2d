"""The one form for every type of question."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.questions import judge
from games.questions.cards import TAPPABLE_TYPES
from games.questions.content import countries, editing, rules, store
from games.questions.content.records import CLUE_POINTS, FIELDS, Hint, Record, digest, hints, tidy
from games.questions.models import Category, Question, Theme
from games.questions.play import coverage
from mindsoccer.errors import Invalid


class LinesField(forms.CharField):
    """A list, typed one entry a line."""

    def __init__(self, label: StrOrPromise, help_text: StrOrPromise = "", rows: int = 2) -> None:
        super().__init__(label=label, help_text=help_text, required=False, widget=forms.Textarea({"rows": rows}))

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(str, value)) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(filter(None, map(tidy, super().clean(value).splitlines())))


def tags_field(model: type[Theme] | type[Category], label: StrOrPromise) -> "forms.ModelMultipleChoiceField[Any]":
    return forms.ModelMultipleChoiceField(
        model.objects.all(), label=label, required=False, to_field_name="slug", widget=forms.CheckboxSelectMultiple
    )


class QuestionForm(forms.ModelForm[Question]):
    choices = LinesField(_("Choices"), _("One a line, the right answer among them. Games shuffle them."), rows=4)
    wrong_choices = LinesField(
        _("Wrong choices"),
        _("One a line, three if you can. They are offered in “Tap to answer” games, and bots use them."),
        rows=3,
    )
    accepted = LinesField(
        _("Accepted variants"), _("One a line. Case, accents, articles and small slips already pass.")
    )
    refused = LinesField(_("Refused variants"), _("Wrong answers that the judge would take for a slip."))
    synonyms = LinesField(_("Forbidden synonyms"), _("For a secret word: what the keeper may not say."))
    themes = tags_field(Theme, _("Themes"))
    categories = tags_field(Category, _("Categories"))
    language = forms.ChoiceField(label=_("Language"), choices=lambda: [(code, code) for code in coverage.languages()])
    country = forms.ChoiceField(label=_("Country"), required=False, choices=lambda: [("", "—"), *countries.choices()])
    # Of the content when the form was opened.
    version = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = Question
        fields = "type status difficulty text answer strict surname explanation source target_letter expires_on".split()
        widgets = {
            "type": forms.RadioSelect,
            "status": forms.RadioSelect,
            "difficulty": forms.RadioSelect,
            "text": forms.Textarea({"rows": 2}),
            "explanation": forms.Textarea({"rows": 2}),
            "expires_on": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        }
        help_texts = {
            "explanation": _("One sentence that teaches something. Players read it after the answer."),
            "target_letter": _("Leave it empty to take the answer’s."),
            "expires_on": _("For a fact that may change. Games stop asking it after that day."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = store.read_one(self.instance) if self.instance.pk else Record("", "")
        self.record = self.stored
        if self.instance.pk:
            declared = {name: getattr(self.stored, name) for name in self.declared_fields if name in FIELDS}
            self.initial = {**self.initial, **declared, "version": digest(self.stored.plain())}
        blanks = hints([""] * rules.MAX_CLUES)[len(self.stored.clues) :]
        self.clue_ranks = range(1, len(self.stored.clues) + len(blanks) + 1)
        for rank, clue in enumerate([*self.stored.clues, *blanks], 1):
            self.fields[f"clue_{rank}"] = forms.CharField(
                label=f"{_('Clue')} {rank}", initial=clue.text, required=False, widget=forms.Textarea({"rows": 2})
            )
            self.fields[f"points_{rank}"] = forms.IntegerField(label=_("Points"), initial=clue.points, required=False)

    @property
    def clue_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"clue_{rank}"], self[f"points_{rank}"]) for rank in self.clue_ranks]

    @property
    def usual_clue_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return self.clue_fields[: len(CLUE_POINTS)]

    @property
    def extra_clue_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return self.clue_fields[len(CLUE_POINTS) :]

    @property
    def shows_extra_clues(self) -> bool:
        return any(clue.value() or clue.errors or points.errors for clue, points in self.extra_clue_fields)

    @property
    def changed_data(self) -> list[str]:
        return list(self.stored.changes_to(self.record))

    def clean(self) -> None:
        self.record = self._record(defaultdict(str, self.cleaned_data))
        if variant := tidy(self.data.get("accept", "")):
            self.record = editing.with_variant(self.record, variant)
        for fault in rules.faults(self.record):
            field, message = self._placed(fault)
            if field not in self.errors:
                self.add_error(field if field in self.fields else None, message)
        current = digest(self.stored.plain())
        if self.cleaned_data.get("version") not in ("", None, current):
            self.add_error(None, self._conflict())
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["version"] = current

    def _placed(self, fault: Invalid) -> tuple[str | None, str]:
        """The field that shows a fault, and its words."""
        return "clue_1" if fault.field == "clues" else fault.field, str(fault)

    def _conflict(self) -> str:
        return str(_("Someone changed this question meanwhile: see its history. Save again to overwrite."))

    def _record(self, typed: dict[str, Any]) -> Record:
        """Fields that the chosen type does not use are hidden, so what they hold is dropped."""
        kind, answer = typed["type"], tidy(typed["answer"])
        clues = (Hint(tidy(typed[f"clue_{rank}"]), typed[f"points_{rank}"] or 0) for rank in self.clue_ranks)
        letter = judge.fold(typed["target_letter"]).upper() or judge.initial(answer, typed["language"])
        return replace(
            self.stored,
            **{name: typed[name] for name in ("type", "status", "language", "difficulty", "country")},
            text=tidy(typed["text"], lines=True),
            answer=answer,
            explanation=tidy(typed["explanation"], lines=True),
            source=tidy(typed["source"]),
            strict=bool(typed["strict"]),
            surname=bool(typed["surname"]),
            expires_on=typed["expires_on"] or None,
            accepted=tuple(typed["accepted"]),
            refused=tuple(typed["refused"]),
            themes=_kept_in_order(self.stored.themes, typed["themes"]),
            categories=_kept_in_order(self.stored.categories, typed["categories"]),
            choices=tuple(dict.fromkeys(typed["choices"])) if kind == "QCM" else (),
            wrong_choices=tuple(dict.fromkeys(typed["wrong_choices"])) if kind in TAPPABLE_TYPES else (),
            clues=tuple(clue for clue in clues if clue.text) if kind == "INDICES" else (),
            synonyms=tuple(typed["synonyms"]) if kind == "INDICES" else (),
            target_letter=letter if kind == "ALPHABETIQUE" else "",
        )


class RetagForm(forms.Form):
    add_themes = tags_field(Theme, _("Themes to add"))
    remove_themes = tags_field(Theme, _("Themes to remove"))
    add_categories = tags_field(Category, _("Categories to add"))
    remove_categories = tags_field(Category, _("Categories to remove"))
    difficulty = forms.ChoiceField(
        label=_("Difficulty"), required=False, choices=[("", _("Unchanged")), *Question.Difficulty.choices]
    )

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data.items()
        return {name: value if name == "difficulty" else [tag.slug for tag in value] for name, value in chosen}


def _kept_in_order(before: tuple[str, ...], chosen: Any) -> tuple[str, ...]:
    slugs = [tag.slug for tag in chosen]
    return tuple(dict.fromkeys([*(slug for slug in before if slug in slugs), *slugs]))
