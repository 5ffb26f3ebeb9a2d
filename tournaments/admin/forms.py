import re
from collections.abc import Collection
from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.models import Badge
from tournaments import terms
from tournaments.models import Match, Registration, Tournament
from tournaments.pages.forms import ScoreForm
from wallet.fields import AmountField

SHARE = re.compile(r"[0-9]{1,3}(?:[.,][0-9]{1,4})?")


class SharesField(forms.CharField):
    """Reads `50 / 30 / 20`, with or without percent signs."""

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return " / ".join(number_format(value[place]) for place in sorted(value, key=int))
        return value

    def clean(self, value: Any) -> dict[str, float]:
        text = super().clean(self.prepare_value(value)).replace("%", " ")
        shares = re.split(r",?[\s/;]+", text.strip())
        if not all(SHARE.fullmatch(share) for share in shares):
            raise forms.ValidationError(_("Give the percentages from first place down, as in 50 / 30 / 20."))
        numbers = (int(share) if share.isdigit() else float(share.replace(",", ".")) for share in shares)
        return {str(place): number for place, number in enumerate(numbers, 1)}


class TermsForm(forms.ModelForm[Tournament]):
    quiz_mode = forms.ChoiceField(label=_("Quiz mode"), required=False)
    entry_fee = AmountField(label=_("Entry fee (MLM)"), allow_zero=True, help_text=_("0 for a free tournament."))
    prize_pool = AmountField(
        label=_("Prize pool (MLM)"),
        allow_zero=True,
        help_text=_("What the winners share. You keep the fees above it, and pay what they leave short."),
    )
    prize_distribution = SharesField(
        label=_("Shares of the pool (%)"),
        help_text=_("Give the percentages from first place down, as in 50 / 30 / 20."),
    )
    # What the organiser was told that this change would cost.
    agreed = forms.IntegerField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = Tournament
        fields = terms.TERMS
        widgets = {
            "description": forms.Textarea({"rows": 3}),
            "rules": forms.Textarea({"rows": 4}),
            **{name: forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M") for name in terms.DATES},
        }
        labels = {
            "description": _("Description (optional)"),
            "rules": _("Rules (optional)"),
            "registration_start": _("Registration opens (optional)"),
            "registration_end": _("Registration closes (optional)"),
            "end_date": _("Expected end (optional)"),
        }
        help_texts = {
            "format": _(
                "Elimination: out after one defeat, or two. Round robin: everyone meets everyone. "
                "Swiss: a few rounds between players of equal results, and nobody is out."
            ),
            "max_participants": _("From 2 to 256, or to 33 in a round robin."),
        }

    def __init__(self, *args: Any, tournament: Tournament) -> None:
        initial = {term: getattr(tournament, term) for term in terms.TERMS}
        # The field shows no seconds, and their loss must not pass for an edit.
        dates = {term: date for term, date in initial.items() if isinstance(date, datetime)}
        initial |= {term: date.replace(second=0, microsecond=0) for term, date in dates.items()}
        super().__init__(*args)
        self.initial = initial
        self.fields["quiz_mode"].choices = [("", "—"), *terms.quiz_modes().items()]  # type: ignore[attr-defined]
        for term in terms.frozen(tournament) if tournament.pk else []:
            self.fields[term].disabled = True

    def full_clean(self) -> None:
        """Leaves out of the cleaned data the frozen terms, and the dates that were not touched."""
        super().full_clean()
        for term in list(self.cleaned_data) if self.is_bound else []:
            if self.fields[term].disabled or (term in terms.DATES and term not in self.changed_data):
                del self.cleaned_data[term]

    def groups(self) -> list[tuple[Any, list[forms.BoundField]]]:
        dates = _("Dates (%(zone)s)") % {"zone": timezone.get_current_timezone_name()}
        titles = [_("Presentation"), _("Game and format"), _("Money"), dates, _("Running the matches")]
        parts = [terms.WORDS, terms.GAME, terms.MONEY, terms.DATES, terms.RUNNING]
        return [(title, [self[term] for term in part]) for title, part in zip(titles, parts, strict=True)]


class StartForm(forms.Form):
    # What the organiser was told that the empty places would cost.
    agreed = forms.IntegerField(required=False)


class SeedsForm(forms.Form):
    def __init__(self, *args: Any, entries: Collection[Registration]) -> None:
        super().__init__(*args)
        for entry in entries:
            self.fields[str(entry.user_id)] = forms.IntegerField(
                label=entry.user.name, required=False, min_value=1, max_value=len(entries), initial=entry.seed
            )


class DisqualificationForm(forms.Form):
    def __init__(self, *args: Any, entries: Collection[Registration]) -> None:
        super().__init__(*args)
        choices = [("", "—"), *((entry.user_id, f"{entry.user} ({entry.seed})") for entry in entries)]
        self.fields["user_id"] = forms.TypedChoiceField(label=_("Player"), choices=choices, coerce=int)
        self.fields["reason"] = forms.CharField(label=_("Reason"), max_length=1000, widget=forms.Textarea({"rows": 3}))


def decision_field() -> forms.CharField:
    return forms.CharField(label=_("Your decision, and why"), max_length=1000, widget=forms.Textarea({"rows": 3}))


class MatchDecisionForm(ScoreForm):
    is_required = False

    def fit(self, match: Match) -> None:
        super().fit(match)
        self.fields["player2_score"].help_text = _("Leave both scores empty to keep the result as it is.")
        self.fields["decision"] = decision_field()


class ConfirmationForm(forms.Form):
    disqualify = forms.TypedChoiceField(
        label=_("Disqualify this player?"),
        choices=[("yes", _("Disqualify")), ("no", _("Keep the player in"))],
        coerce=lambda choice: choice == "yes",
        widget=forms.RadioSelect,
    )
    decision = decision_field()


class AnswerForm(forms.Form):
    badge = forms.ChoiceField(
        label=_("Answer"),
        choices=[*Badge.Kind.choices, ("none", _("No badge"))],
        widget=forms.RadioSelect,
        help_text=_("A certified organiser pays a fee for each tournament. The other two badges pay none."),
    )
    reply = forms.CharField(label=_("A word to the player"), max_length=500, required=False)
