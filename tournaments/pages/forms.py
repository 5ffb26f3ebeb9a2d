from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from mindsoccer.web.forms import file_input
from tournaments.formats.series import GameScore
from tournaments.game_types import GAME_CHOICES
from tournaments.models import BadgeApplication, Evidence, GameAccount, Match, Status
from tournaments.scoring.evidence import MAX_MEGABYTES
from tournaments.scoring.results import HIGHEST_SCORE

BROWSED = [Status.OPEN, Status.IN_PROGRESS, Status.COMPLETED]


class FilterForm(forms.Form):
    status = forms.ChoiceField(
        label=_("Status"),
        required=False,
        choices=[("", pgettext_lazy("tournaments", "All")), *((each.value, each.label) for each in BROWSED)],
    )
    game_type = forms.ChoiceField(label=_("Game"), required=False, choices=[("", _("All games")), *GAME_CHOICES])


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


def _score_field(label: str, *, required: bool = False, **attributes: str) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric", **attributes})
    return forms.IntegerField(label=label, min_value=0, max_value=HIGHEST_SCORE, required=required, widget=widget)


class ScoreForm(MatchForm):
    """The two scores, or those of each game of a series. `scores.js` offers a shoot-out under a level game only."""

    is_required = True

    def fit(self, match: Match) -> None:
        best_of = match.tournament.best_of
        # What the names of each game's fields begin with.
        self.games = [f"game{number}_" for number in range(1, best_of + 1)] if best_of > 1 else [""]
        sides = list(zip(("player1", "player2"), match.entrants, strict=True))
        for number, game in enumerate(self.games, 1):
            for side, entrant in sides:
                label = _("Game %(number)d · %(name)s") % {"number": number, "name": entrant} if game else entrant.name
                required = self.is_required and number <= best_of // 2 + 1
                self.fields[f"{game}{side}_score"] = _score_field(label, required=required, **{"data-game": game})
            for side, entrant in [] if match.allows_draw else sides:
                marks = {"title": entrant.name, "data-shoot-out": game}
                self.fields[f"{game}{side}_shoot_out"] = _score_field(gettext("Shoot-out"), required=False, **marks)

    def clean(self) -> dict[str, Any]:
        typed = [[self.cleaned_data.pop(f"{game}{part}", None) for part in GameScore._fields] for game in self.games]
        if self.games == [""] and typed[0][2:] == [None, None]:
            return self.cleaned_data | {"player1_score": typed[0][0], "player2_score": typed[0][1]}
        while typed and set(typed[-1]) == {None}:
            typed.pop()
        for game, scores in [] if self.errors else zip(self.games, typed, strict=False):
            if None in scores[:2]:
                self.add_error(game + GameScore._fields[scores.index(None)], _("Give both scores."))
        return self.cleaned_data | {"games": [GameScore(*scores) for scores in typed]}


class ReportForm(ScoreForm):
    def fit(self, match: Match) -> None:
        super().fit(match)
        self.needs_winner = not match.allows_draw

    def clean(self) -> dict[str, Any]:
        """Without its shoot-out, a level report would differ from the opponent's, and open a dispute."""
        sent = super().clean()
        if (
            self.needs_winner
            and sent.get("player1_score") is not None
            and sent["player1_score"] == sent["player2_score"]
        ):
            self.add_error("player1_shoot_out", _("A level knock-out game needs the score of its shoot-out."))
        return sent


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
        widget=file_input(MAX_MEGABYTES, "image/*,application/pdf"),
    )
    type = forms.ChoiceField(label=_("What it shows"), choices=Evidence.Type.choices)
    description = forms.CharField(label=_("Comment (optional)"), max_length=500, required=False)


class DisputeForm(MatchForm):
    reason = forms.CharField(label=_("What is wrong?"), max_length=1000, widget=forms.Textarea({"rows": 3}))
