from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.questions.models import Theme
from games.questions.play.selection import playable
from games.selfpaced.daily.selection import readers_language
from mindsoccer.accounts.web.forms import name_field

CLOCKS = (15, 20, 30, 60, 120)


def _either(label: Any, yes: Any, no: Any, *, initial: bool) -> forms.Field:
    choices = [("True", yes), ("False", no)]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce="True".__eq__, initial=str(initial), widget=forms.RadioSelect
    )


def _way_to_answer() -> forms.Field:
    return _either(_("How everyone answers"), _("Tap a choice"), _("Type the answer"), initial=True)


class ChallengeForm(forms.Form):
    theme = forms.ChoiceField(label=_("Theme"), required=False)
    tap_to_answer = _way_to_answer()

    def __init__(self, *args: Any, asks_name: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stocked = Theme.objects.filter(Exists(playable(readers_language()).filter(themes=OuterRef("pk"))))
        themes = [("", _("All themes")), *((theme.slug, str(theme)) for theme in stocked)]
        self.fields["theme"].choices = themes  # type: ignore[attr-defined]
        if asks_name:
            self.fields = {"name": name_field(), **self.fields}


class ClosingForm(forms.Form):
    closes_at = forms.DateTimeField(
        label=_("Closing date"),
        initial=lambda: (timezone.localtime() + timedelta(days=7)).replace(hour=20, minute=0),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )


class HomeworkForm(ClosingForm):
    field_order = ["name"]

    name = forms.CharField(
        label=_("Name of the homework"),
        help_text=_("Left empty, it is the quiz's. Add the class if you set this quiz for several."),
        max_length=120,
        required=False,
    )
    seconds = forms.TypedChoiceField(
        label=_("Time to answer"),
        help_text=_("With a clock, speed earns points, and a question that has its own time keeps it."),
        choices=[("", _("No clock")), *((seconds, f"{seconds} s") for seconds in CLOCKS)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    tap_to_answer = _way_to_answer()
    answers_at_once = _either(
        _("When the answers show"), _("After each question"), _("After the closing date"), initial=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["tap_to_answer"].help_text = _(
            "A multiple-choice question is always tapped, and one with no wrong choices is always typed."
        )
