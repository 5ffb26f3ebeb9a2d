from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from games.packs import writing
from games.packs.models import Pack
from games.questions.admin.import_forms import NEW_THEME, OptionsForm
from games.questions.admin.question_form import LinesField, QuestionForm
from games.questions.cards import SECRET_WORD_CATEGORY
from games.questions.content import rules
from games.questions.content.records import Record
from games.questions.exchange import pasted
from games.questions.media.forms import MediaFields
from games.questions.models import Category, Question, Theme, Upload
from games.questions.play import coverage
from games.web.forms import LANGUAGE_NAMES
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid
from mindsoccer.web.forms import VisibleTextField


def readers_language() -> str:
    return (get_language() or "fr").upper()


def _themes() -> list[tuple[str, str]]:
    return sorted(((theme.slug, str(theme)) for theme in Theme.objects.all()), key=lambda pair: rules.words(pair[1]))


class PackForm(forms.Form):
    name = VisibleTextField(label=_("Name of the quiz"), max_length=writing.LONGEST_NAME)
    language = forms.ChoiceField(label=_("Language of the questions"), initial=readers_language)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        codes = dict.fromkeys([*coverage.languages(), *LANGUAGE_NAMES, self.initial.get("language", "FR")])
        self.fields["language"].choices = [(code, LANGUAGE_NAMES.get(code, code)) for code in codes]  # type: ignore[attr-defined]


class PackQuestionForm(QuestionForm, MediaFields):
    """The bank's form, without what only editors need. A QCM is typed as its answer and its wrong choices."""

    wrong_choices = LinesField(_("Wrong choices"), _("One a line. Games shuffle them with the right answer."), rows=3)
    theme = forms.ChoiceField(label=_("Theme"), required=False, choices=lambda: [("", "—"), *_themes()])
    is_secret = forms.BooleanField(label=_("Keep it as a secret word for Tirs au but"), required=False)
    seconds = forms.IntegerField(
        label=_("Time to answer, in seconds"),
        help_text=_("For Tribune and timed homework. Left empty, it is theirs. Other modes keep their own clocks."),
        required=False,
        min_value=1,
        max_value=rules.MAX_SECONDS,
    )
    rank = forms.IntegerField(label=_("Place in the quiz"), required=False, min_value=1, show_hidden_initial=True)

    def __init__(self, *args: Any, pack: Pack, author: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.pack = pack
        for name in ("status", "choices", "themes", "categories", "language", "expires_on"):
            del self.fields[name]
        self.fields["answer"].label = _("Right answer")
        self.fields["difficulty"].required = False
        stored = self.stored
        self.start_media(stored, sender=author, owner=pack.owner)
        if self.instance.pk:
            self.initial = {
                **self.initial,
                "wrong_choices": stored.wrong_choices or [each for each in stored.choices if each != stored.answer],
                "theme": next(iter(stored.themes), ""),
                "is_secret": SECRET_WORD_CATEGORY in stored.categories,
                "seconds": stored.seconds,
                "rank": writing.rank_of(pack, self.instance.pk),
            }

    @property
    def new_rank(self) -> int | None:
        """Only if the author changed it: a co-author may have moved questions since the page was drawn."""
        rank: int | None = self.cleaned_data["rank"]
        return rank if str(rank) != self.data.get("initial-rank") else None

    @property
    def has_hidden_errors(self) -> bool:
        return not self.errors.keys() <= {"__all__", "text", "answer", "wrong_choices", "seconds", "media_upload"}

    def _record(self, typed: dict[str, Any]) -> Record:
        stored, kind = self.stored, typed["type"]
        typed |= {
            "status": Question.Status.PUBLISHED.value,
            "language": stored.language if self.instance.pk else self.pack.language,
            "difficulty": typed["difficulty"] or stored.difficulty,
        }
        record = super()._record(typed)
        choices = (record.answer, *dict.fromkeys(typed["wrong_choices"])) if kind == "QCM" else ()
        is_secret = typed["is_secret"] and kind == "INDICES"
        record = replace(
            record,
            choices=stored.choices if sorted(choices) == sorted(stored.choices) else choices,
            themes=stored.themes if typed["theme"] in stored.themes[:1] else tuple(filter(None, [typed["theme"]])),
            categories=tuple(Category.objects.filter(slug=SECRET_WORD_CATEGORY).values_list("slug", flat=True))
            if is_secret
            else (),
            seconds=typed["seconds"] or None,
        )
        return self.with_media(record)

    def _placed(self, fault: Invalid) -> tuple[str | None, str]:
        if fault.field != "choices":
            return super()._placed(fault)
        if 2 <= len(self.record.choices) <= rules.MAX_CHOICES:
            return "wrong_choices", str(fault)
        return "wrong_choices", gettext("Give 1 to %(most)d wrong choices.") % {"most": rules.MAX_WRONG_CHOICES}

    def _conflict(self) -> str:
        message = gettext(
            "Someone changed this question meanwhile. It now reads “%(text)s”, with the answer “%(answer)s”. "
            "Save again to replace their version with yours."
        )
        return message % {"text": self.stored.text, "answer": self.stored.answer}


class BankSearchForm(forms.Form):
    words = forms.CharField(label=_("Words to look for"), required=False, max_length=200, widget=forms.SearchInput)
    theme = forms.ChoiceField(label=_("Theme"), required=False, choices=lambda: [("", _("All")), *_themes()])
    kind = forms.ChoiceField(label=_("Type"), required=False, choices=[("", _("All")), *Question.Type.choices])
    difficulty = forms.ChoiceField(
        label=_("Difficulty"), required=False, choices=[("", _("Mixed")), *Question.Difficulty.choices]
    )


class FileForm(forms.Form):
    file = forms.FileField(label=_("File"), required=False)
    text = forms.CharField(
        label=_("Or paste your questions"),
        help_text=_("One a line: the question, its answer, then any wrong answers, with “;” between them."),
        required=False,
        # A leading tab is an empty cell.
        strip=False,
        widget=forms.Textarea({"rows": 5, "placeholder": _("Capital of Togo? ; Lomé ; Accra ; Niamey")}),
    )

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if self.errors:
            return {}
        if bool(file) == bool(text.strip()):
            raise forms.ValidationError(_("Either choose a file, or paste your questions."))
        return {"file": file or pasted.as_file(text)}


class ReadingForm(OptionsForm):
    """A pack has no batch to name and no statuses, and adds no theme to the site."""

    def __init__(self, *args: Any, upload: Upload) -> None:
        super().__init__(*args, upload=upload)
        del self.fields["name"], self.fields["keep_status"]
        for field in (bound.field for bound in self.theme_fields):
            field.choices = [choice for choice in field.choices if choice[0] != NEW_THEME]  # type: ignore[attr-defined]


class ReportForm(forms.Form):
    reason = VisibleTextField(label=_("What is wrong with it?"), max_length=500, widget=forms.Textarea({"rows": 4}))
