"""The forms of the calendar. Their pages read and show dates in the organiser's time zone."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.packs.models import Pack
from mindsoccer.accounts.models import User
from tournaments.models import Official, Tournament
from tournaments.models.season import MOST_ANNOUNCED
from tournaments.people import officials
from tournaments.season import sealing
from tournaments.season.fixtures import CalendarRound, Fixture

RHYTHMS = [
    (7, _("Every week, on the same day and at the same time")),
    (14, _("Every two weeks")),
    (28, _("Every four weeks")),
    (1, _("Every day")),
    (0, _("One after another, on the same day")),
]
LONGEST_VENUE = 120
MOST_LINES = 200


class MomentField(forms.DateTimeField):
    def __init__(self, initial: datetime | None = None, **options: Any) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        super().__init__(widget=widget, initial=initial and initial.replace(second=0, microsecond=0), **options)


class LinesField(forms.CharField):
    """A list, one item a line."""

    def __init__(self, separators: str = "", **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": 3}), **options)
        self.separator = re.compile(rf"[\r\n{separators}]+")

    def clean(self, value: Any) -> list[str]:
        lines = list(dict.fromkeys(filter(None, map(str.strip, self.separator.split(super().clean(value))))))
        if len(lines) > MOST_LINES or any(len(line) > LONGEST_VENUE for line in lines):
            message = _("Give %(lines)d lines at most, each of %(length)d characters at most.")
            raise forms.ValidationError(message % {"lines": MOST_LINES, "length": LONGEST_VENUE})
        return lines


class LayoutForm(forms.Form):
    first = MomentField(label=_("Date of the first round"))
    every_days = forms.TypedChoiceField(label=_("Following rounds"), choices=RHYTHMS, coerce=int)
    days_off = LinesField(
        ",; ",
        label=_("Days off (optional)"),
        help_text=_("Dates to skip, such as holidays: one a line, as 2031-12-25."),
    )
    venues = LinesField(
        label=_("Venues (optional)"),
        help_text=_("One a line. Where a round has more matches than venues, they follow one another."),
    )
    match_minutes = forms.IntegerField(label=_("Minutes to allow for a match"), min_value=5, max_value=720)
    referees = LinesField(
        ",; ",
        label=_("Referees (optional)"),
        help_text=_("The e-mail address of each one's account, or the link to their profile. They take turns."),
    )

    def clean_days_off(self) -> list[date]:
        days = []
        for line in self.cleaned_data["days_off"]:
            message = _("“%(typed)s” is not a date. Write it as 2031-12-25.") % {"typed": line}
            days.append(forms.DateField(error_messages={"invalid": message}).clean(line))
        return days


class RoundForm(forms.Form):
    """It gives only what was edited on the page, so that nobody else's change is undone."""

    def __init__(
        self,
        *args: Any,
        tournament: Tournament,
        actor: User,
        round_: CalendarRound | None,
        fixtures: Sequence[Fixture],
    ) -> None:
        super().__init__(*args)
        self.fixtures, self.packs = fixtures, None
        if sealing.takes_packs(tournament):
            self.packs = Pack.objects.filter(pk__in=sealing.packs_for(tournament, actor)) | sealing.packs_of(tournament)
        if round_:
            self.fields["starts_at"] = MomentField(round_.starts_at, label=_("Date of the round"), required=False)
            hint = _("Every match of the round gets its questions, in order. Its authors cannot enter.")
            self._add_pack("pack_id", getattr(round_.pack, "pk", None), _("None: questions from the bank"), hint)
        people = [*officials.in_role(tournament, Official.Role.REFEREE), actor, *(each.referee for each in fixtures)]
        referees = [("", "—"), *{(person.pk, person.name): None for person in people if person}]
        for fixture in fixtures:
            prefix, now = f"{fixture.position}-", fixture.arrangement
            self.fields[prefix + "starts_at"] = MomentField(now.starts_at, label=_("Date"), required=False)
            self.fields[prefix + "venue"] = forms.CharField(
                label=_("Venue"), initial=now.venue, required=False, max_length=LONGEST_VENUE
            )
            self.fields[prefix + "referee_id"] = _choice(_("Referee"), referees, now.referee_id)
            if not round_:
                hint = _("If the match is played after the rest of its round, the round's questions will be known.")
                self._add_pack(prefix + "pack_id", now.pack_id, _("The same as its round"), hint)
            if tournament.is_hosted:
                self.fields[prefix + "on_paper"] = forms.BooleanField(
                    label=_("Played on paper: no room opens"), initial=now.on_paper, required=False
                )
        for field in self.fields.values():
            field.show_hidden_initial = True

    def _add_pack(self, name: str, initial: int | None, empty: Any, hint: Any) -> None:
        if self.packs is not None:
            choices = [("", empty), *self.packs.values_list("pk", "name")]
            self.fields[name] = _choice(_("Sealed quiz"), choices, initial, help_text=hint)

    def own_fields(self) -> list[forms.BoundField]:
        return [field for field in self if "-" not in field.name]

    def rows(self) -> list[tuple[Fixture, list[forms.BoundField]]]:
        return [(each, [f for f in self if f.name.startswith(f"{each.position}-")]) for each in self.fixtures]

    def clean(self) -> dict[str, Any]:
        edited: dict[str, Any] = {"fixtures": {}}
        for name in set(self.changed_data) & self.cleaned_data.keys():
            position, _dash, field = name.rpartition("-")
            target = edited["fixtures"].setdefault(int(position), {}) if position else edited
            target[field] = self.cleaned_data[name]
        return edited


class OfficialForm(forms.Form):
    person = forms.CharField(
        label=_("Who"),
        max_length=254,
        help_text=_("The e-mail address of their account, or the link to their profile."),
    )
    role = forms.TypedChoiceField(
        label=_("Role"), choices=Official.Role.choices, coerce=Official.Role, widget=forms.RadioSelect
    )


class AnnouncementForm(forms.Form):
    text = forms.CharField(label=_("Your message"), max_length=MOST_ANNOUNCED, widget=forms.Textarea({"rows": 6}))


def _choice(label: Any, choices: list[Any], initial: int | None, **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, initial=initial, coerce=int, empty_value=None, required=False, **options
    )
