"""The form of a tournament's terms, which several people may have open while players register."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from tournaments import wording
from tournaments.admin.rounds_field import RoundsField
from tournaments.formats import FORMATS
from tournaments.formats.base import TournamentFormat
from tournaments.game_types import GAME_TYPES, GameType
from tournaments.lifecycle import terms
from tournaments.models import Tournament
from wallet import worth
from wallet.web.fields import AmountField

SHARE = re.compile(r"[0-9]{1,3}(?:[.,][0-9]{1,4})?")
ESSENTIALS = ["name", *terms.GAME, "start_date"]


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


class TermsSelect(forms.Select):
    """Each option lists its game's or its format's own terms, and the style sheet hides the others' fields."""

    def __init__(self, table: Mapping[str, GameType | TournamentFormat]) -> None:
        super().__init__()
        self.table = table

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        if value:
            option["attrs"]["data-terms"] = " ".join(self.table[value].own_terms)
        return option


class TermsForm(forms.ModelForm[Tournament]):
    quiz_mode = forms.ChoiceField(label=_("Quiz mode"), required=False)
    quiz_rounds = RoundsField(label=_("Rounds of the custom match"), required=False)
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
            "game_type": TermsSelect(GAME_TYPES),
            "format": TermsSelect(FORMATS),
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
                "Swiss: a few rounds between players of equal results, and nobody is out. "
                "Groups: small round robins, whose best go on to a knock-out."
            ),
            "max_participants": _("From 2 to 256. A round robin takes 33 at most, and groups need 4."),
            "groups": _("Left empty, there is a group for every four places."),
            "qualifiers": _("Left empty, the first two of each group go through."),
        }

    def __init__(self, *args: Any, tournament: Tournament) -> None:
        super().__init__(*args)
        self.initial = {term: getattr(tournament, term) for term in terms.TERMS}
        self.fields["quiz_mode"].choices = [("", "—"), *terms.quiz_modes().items()]  # type: ignore[attr-defined]
        for term in (*terms.STRICT, "check_in_minutes"):
            self.fields[term].required = False
        if worth.value():
            for term in ("entry_fee", "prize_pool"):
                rate = _("One MLM is worth %(price)s.") % {"price": worth.format_worth(100)}
                self.fields[term].help_text = f"{self.fields[term].help_text} {rate}"
        self.fields["start_date"].help_text = _("Time zone: %(zone)s.") % {"zone": timezone.get_current_timezone_name()}
        self.tournament = tournament
        for term in terms.frozen(tournament) if tournament.pk else []:
            self.fields[term].disabled = True
        for term in [] if settings.MONEY else terms.MONEY:
            self.fields[term].disabled = True
            if not tournament.pk:  # It may be the copy of a paid one.
                self.initial[term] = terms.default_of(term)
        self.present = {term: _digest(value) for term, value in self.initial.items()}
        # What each field that could be edited held when the page was first drawn.
        self.shown = QueryDict(self.data.get("shown", "")).dict()
        # The terms that were edited on the page, but froze before it was sent.
        self.too_late: list[str] = []

    @property
    def shown_now(self) -> str:
        editable = [term for term in terms.TERMS if not self.fields[term].disabled]
        return urlencode({term: self.shown.get(term, self.present[term]) for term in editable})

    def clean_team_size(self) -> int:
        return self.cleaned_data["team_size"] or 1

    def clean_check_in_minutes(self) -> int:
        return self.cleaned_data["check_in_minutes"] or 0

    def clean(self) -> dict[str, Any]:
        """What is hidden for the chosen game and format is not sent on."""
        chosen = self.cleaned_data
        game, format_ = GAME_TYPES.get(chosen.get("game_type", "")), FORMATS.get(chosen.get("format", ""))
        for term in terms.pointless(game, format_) if game and format_ else []:
            chosen.pop(term, None)
            self.errors.pop(term, None)
        return {term: value for term, value in chosen.items() if value or term not in ("legs", "best_of")}

    def full_clean(self) -> None:
        """Of a stored tournament, keeps only the terms that were edited, so that nobody else's edit is undone."""
        super().full_clean()
        for term in terms.TERMS if self.is_bound and self.tournament.pk else []:
            if self.fields[term].disabled:
                self.cleaned_data.pop(term, None)
                if (term in self.shown or term in self.data) and self._is_edited(term):
                    self.too_late.append(term)
            elif term in self.cleaned_data and not self._is_edited(term):
                del self.cleaned_data[term]
            elif term in self.cleaned_data and self.shown.get(term, self.present[term]) != self.present[term]:
                self.shown[term] = self.present[term]
                message = _("Someone changed this to “%(value)s” while this page was open. Save again to replace it.")
                self.add_error(term, message % {"value": wording.term_words(self.tournament, term)})

    def _is_edited(self, term: str) -> bool:
        with suppress(forms.ValidationError):
            typed = _digest(self.fields[term].clean(self[term].data))
            return typed not in (self.shown.get(term), self.present[term])
        return True

    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        dates = _("Other dates (%(zone)s)") % {"zone": timezone.get_current_timezone_name()}
        titles = [
            _("Description, rules and visibility"),
            _("Game and format"),
            _("Entry fee and prizes"),
            dates,
            _("Running the matches"),
        ]
        parts = [terms.WORDS, terms.GAME, terms.MONEY, terms.DATES, terms.RUNNING]
        shown = [each for each in zip(titles, parts, strict=True) if settings.MONEY or each[1] is not terms.MONEY]
        return [(title, [self[term] for term in part]) for title, part in shown]

    def essentials(self) -> list[forms.BoundField]:
        return [self[term] for term in ESSENTIALS]

    def folds(self) -> list[tuple[Any, list[forms.BoundField]]]:
        """The other terms, which all have a default."""
        rest = [(title, [each for each in part if each.name not in ESSENTIALS]) for title, part in self.sections()]
        return [(title, part) for title, part in rest if part]

    # Its released name, under which a template now finds the field.
    groups = sections


def _digest(value: object) -> str:
    """Equal for two values that a field shows alike: it has no seconds, and rewrites line breaks."""
    if isinstance(value, datetime):
        value = value.astimezone(UTC).isoformat(timespec="minutes")
    elif isinstance(value, dict):
        value = {place: float(share) for place, share in value.items()}
    elif isinstance(value, str):
        value = value.strip().splitlines()
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
