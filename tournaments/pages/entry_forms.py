"""What a player or a captain says in order to take a place."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from mindsoccer.accounts.models import User
from mindsoccer.accounts.terms import consent
from mindsoccer.teams.models import Team
from tournaments.entrants import places
from tournaments.models import GameAccount, Registration, Tournament
from tournaments.people import game_accounts


def teams_led_by(user: User) -> list[tuple[int, str]]:
    teams = Team.objects.active().filter(captain=user).prefetch_related("members")
    return [(team.pk, _with_count(team.name, len(team.members.all()))) for team in teams]


def _with_count(name: str, count: int) -> str:
    label = ngettext("%(team)s (%(count)d player)", "%(team)s (%(count)d players)", count)
    return label % {"team": name, "count": count}


def account_id(
    tournament: Tournament, user: User, account: GameAccount | None = None, game_username: str | None = None
) -> int | None:
    """Of the game account that an `EntrantForm` chose, or named for the first time."""
    if game_username:
        account = game_accounts.add(user, tournament.game_type, game_username)
    return account.pk if account else None


class EntrantForm(forms.Form):
    def ask_for_consent(self, tournament: Tournament, user: User) -> None:
        self.user = user
        if tournament.entry_fee:
            self.fields.update(consent.boxes_for(user))

    def is_valid(self) -> bool:
        """A consent is kept as soon as it is given, so that an entry that is refused does not ask for it again."""
        if is_valid := super().is_valid():
            consent.take_from(self.cleaned_data, self.user)
        return is_valid

    def ask_for_team(self, choices: list[tuple[int, str]], initial: int | None) -> None:
        self.fields["team_id"] = forms.TypedChoiceField(
            label=_("Your team"), choices=choices, coerce=int, widget=forms.RadioSelect, initial=initial
        )

    def ask_for_account(self, tournament: Tournament, user: User) -> None:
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


class EntryForm(EntrantForm):
    # The fee that the player was shown.
    entry_fee = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, tournament: Tournament, user: User) -> None:
        super().__init__(*args)
        self.initial["entry_fee"] = places.fee_of(tournament)
        if tournament.is_for_teams:
            teams = teams_led_by(user)
            waiting = tournament.reservations.filter(user=user).values_list("team", flat=True).first()
            self.ask_for_team(teams, waiting or (teams[0][0] if len(teams) == 1 else None))
        self.ask_for_account(tournament, user)
        self.ask_for_consent(tournament, user)


class ClaimForm(EntrantForm):
    def __init__(self, *args: Any, entry: Registration, user: User) -> None:
        super().__init__(*args)
        if entry.team:
            teams = teams_led_by(user)
            new = (0, str(_("A new team: %(name)s") % {"name": entry.team.name}))
            self.ask_for_team([*teams, new], None if teams else 0)
            self.fields["plays"] = forms.BooleanField(
                label=_("In a new team, I play too"), required=False, initial=True
            )
        self.ask_for_account(entry.tournament, user)
        self.ask_for_consent(entry.tournament, user)
