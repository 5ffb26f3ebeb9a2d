from collections.abc import Collection, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.models import Badge
from tournaments.formats.group_draw import letter
from tournaments.models import Match, Registration
from tournaments.pages.forms import ResultForm, SeenField
from tournaments.wording import group_name


class StartForm(forms.Form):
    # What the organiser was told that opening, or the empty places at the start, would cost.
    agreed = forms.IntegerField(required=False)


class KickOffForm(StartForm):
    by_stage = forms.BooleanField(required=False)
    seen_entries = forms.IntegerField(required=False)


class SeedsForm(forms.Form):
    def __init__(self, *args: Any, entries: Collection[Registration], version: int = 0) -> None:
        super().__init__(*args)
        self.fields["seen_version"] = SeenField(version)
        for entry in entries:
            self.fields[str(entry.user_id)] = forms.IntegerField(
                label=str(entry), required=False, min_value=1, max_value=len(entries), initial=entry.seed
            )


class GroupsForm(forms.Form):
    def __init__(self, *args: Any, groups: Sequence[Sequence[Registration]], version: int) -> None:
        super().__init__(*args)
        self.members = groups
        self.fields["seen_version"] = SeenField(version)
        choices = [(number, letter(number)) for number in range(1, len(groups) + 1)]
        for number, entries in enumerate(groups, 1):
            for entry in entries:
                # Someone who registered while the page was open is dealt around the others.
                self.fields[str(entry.user_id)] = forms.TypedChoiceField(
                    label=entry.entrant.name, choices=choices, coerce=int, initial=number, required=False
                )

    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (group_name(number), [self[str(entry.user_id)] for entry in entries])
            for number, entries in enumerate(self.members, 1)
        ]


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
        self.fields["decision"] = decision_field()
        self.fields["decision"].help_text = _("Leave the scores empty to keep the result as it is.")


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
