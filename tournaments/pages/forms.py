from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.models import User
from tournaments.game_types import GAME_CHOICES
from tournaments.models import BadgeApplication, Evidence, GameAccount, Match, Status, Tournament
from tournaments.scoring.results import HIGHEST_SCORE

BROWSED = [Status.OPEN, Status.IN_PROGRESS, Status.COMPLETED]


class FilterForm(forms.Form):
    status = forms.ChoiceField(
        label=_("Status"),
        required=False,
        choices=[("", _("Any status")), *((each.value, each.label) for each in BROWSED)],
    )
    game_type = forms.ChoiceField(label=_("Game"), required=False, choices=[("", _("All games")), *GAME_CHOICES])


class EntryForm(forms.Form):
    # The fee that the player was shown.
    entry_fee = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, tournament: Tournament, user: User) -> None:
        super().__init__(*args)
        self.initial["entry_fee"] = tournament.entry_fee
        if not tournament.game.needs_account:
            return
        accounts = GameAccount.objects.filter(user=user, game_type=tournament.game_type)
        if accounts:
            self.fields["account"] = forms.ModelChoiceField(
                accounts, label=_("Your game account"), widget=forms.RadioSelect, empty_label=None, initial=accounts[0]
            )
        else:
            self.fields["game_username"] = forms.CharField(
                label=_("Your name in %(game)s") % {"game": tournament.get_game_type_display()},
                help_text=_("Your opponents will look for you under this name."),
                max_length=60,
            )


class GameAccountForm(forms.ModelForm[GameAccount]):
    class Meta:
        model = GameAccount
        fields = ["game_type", "game_username"]


class ApplicationForm(forms.ModelForm[BadgeApplication]):
    class Meta:
        model = BadgeApplication
        fields = ["motivation"]
        widgets = {"motivation": forms.Textarea({"rows": 5})}


class SeenField(forms.IntegerField):
    """Tells a service which version of a thing its form showed. A refused form comes back with the present one."""

    def __init__(self, present: int) -> None:
        super().__init__(initial=present, required=False, widget=forms.HiddenInput)

    def bound_data(self, data: Any, initial: Any) -> Any:
        return initial


class MatchForm(forms.Form):
    # Whether what it sends is about the match's present result.
    minds_result = False

    def __init__(self, *args: Any, match: Match, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fit(match)
        if self.minds_result:
            self.fields["seen_revision"] = SeenField(match.revision)

    def fit(self, match: Match) -> None:
        """Adds the fields that name the match's players."""


class ScoreForm(MatchForm):
    is_required = True

    def fit(self, match: Match) -> None:
        for name, player in (("player1_score", match.entrant1), ("player2_score", match.entrant2)):
            self.fields[name] = forms.IntegerField(
                label=player.name,
                min_value=0,
                max_value=HIGHEST_SCORE,
                required=self.is_required,
                widget=forms.NumberInput({"inputmode": "numeric"}),
            )


class ResultForm(ScoreForm):
    minds_result = True


class ForfeitForm(MatchForm):
    minds_result = True

    def fit(self, match: Match) -> None:
        self.fields["absent"] = forms.TypedMultipleChoiceField(
            label=_("Who did not play?"),
            choices=[(entrant.user.pk, entrant.name) for entrant in match.entrants],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
        )


class EvidenceForm(MatchForm):
    file = forms.FileField(
        label=_("Picture or PDF"),
        help_text=_("JPG, PNG or PDF, 5 MB at most."),
        widget=forms.FileInput({"accept": "image/*,application/pdf"}),
    )
    type = forms.ChoiceField(label=_("What it shows"), choices=Evidence.Type.choices)
    description = forms.CharField(label=_("Comment (optional)"), max_length=500, required=False)


class DisputeForm(MatchForm):
    reason = forms.CharField(label=_("What is wrong?"), max_length=1000, widget=forms.Textarea({"rows": 3}))
