from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.models import Badge
from tournaments.models import Match, Registration
from tournaments.pages.forms import ResultForm, SeenField


class StartForm(forms.Form):
    # What the organiser was told that opening, or the empty places at the start, would cost.
    agreed = forms.IntegerField(required=False)


class SeedsForm(forms.Form):
    def __init__(self, *args: Any, entries: Collection[Registration], version: int = 0) -> None:
        super().__init__(*args)
        self.fields["seen_version"] = SeenField(version)
        for entry in entries:
            self.fields[str(entry.user_id)] = forms.IntegerField(
                label=str(entry), required=False, min_value=1, max_value=len(entries), initial=entry.seed
            )


class DisqualificationForm(forms.Form):
    def __init__(self, *args: Any, entries: Collection[Registration]) -> None:
        super().__init__(*args)
        choices = [("", "—"), *((entry.user_id, f"{entry} ({entry.seed})") for entry in entries)]
        self.fields["user_id"] = forms.TypedChoiceField(label=_("Player"), choices=choices, coerce=int)
        self.fields["reason"] = forms.CharField(label=_("Reason"), max_length=1000, widget=forms.Textarea({"rows": 3}))


def decision_field() -> forms.CharField:
    return forms.CharField(label=_("Your decision, and why"), max_length=1000, widget=forms.Textarea({"rows": 3}))


class MatchDecisionForm(ResultForm):
    is_required = False

    def fit(self, match: Match) -> None:
        super().fit(match)
        self.fields["player2_score"].help_text = _("Leave both scores empty to keep the result as it is.")
        self.fields["decision"] = decision_field()


class DisagreementForm(ResultForm):
    """The players' reports differ, so there is no result to keep."""

    def fit(self, match: Match) -> None:
        super().fit(match)
        self.fields["decision"] = decision_field()


class HeldPrizeForm(forms.Form):
    disqualify = forms.TypedChoiceField(
        label=_("What becomes of this prize?"),
        choices=[("no", _("Release it")), ("yes", _("Withhold it"))],
        coerce=lambda choice: choice == "yes",
        widget=forms.RadioSelect,
        help_text=_(
            "Withholding disqualifies the organiser, and the others move up. "
            "If none of them played, every entry fee is refunded."
        ),
    )
    decision = decision_field()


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
