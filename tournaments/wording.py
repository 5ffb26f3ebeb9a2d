"""Words for dates, rounds and results, shared by pages, mail, the log and refusals."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils import formats, timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tournaments.formats import FORMATS
from tournaments.formats.fixtures import Bracket
from tournaments.lifecycle.terms import label_of
from tournaments.models import Deed, Match, Status, Tournament
from wallet.amounts import format_amount


def when(moment: datetime) -> str:
    """In the active time zone, which it names."""
    local = timezone.localtime(moment)
    zone = local.tzname() or ""
    return f"{formats.date_format(local, 'DATETIME_FORMAT')} ({zone if zone.isalpha() else f'UTC{zone}'})"


def stage_name(format_: str, players: int, bracket: str, stage: int) -> str:
    return _(FORMATS[format_].stage_name(players, Bracket(bracket), stage)) % {"number": stage}


def stage_of(match: Match) -> str:
    tournament = match.tournament
    return stage_name(tournament.format, tournament.registrations.entered().count(), match.bracket, match.stage)


def result_words(match: Match, result: Sequence[Any]) -> str:
    winner, scores = result
    if scores:
        return f"{scores[0]}–{scores[1]}"
    if winner is None:
        return _("Double forfeit")
    return _("%(name)s forfeits") % {"name": match.entrant1 if winner else match.entrant2}


def outcome_words(match: Match) -> str:
    if match.outcome == Match.Outcome.WALKOVER:
        return _("%(name)s wins: the opponent has left") % {"name": match.winning_entrant}
    return result_words(match, match.result) if match.result else match.get_status_display()


def deed_words(deed: Deed) -> str:
    data = deed.data
    parts = [str(about) for about in (deed.match, deed.player) if about]
    if deed.match and "result" in data:
        parts.append(" → ".join(result_words(deed.match, data[key]) for key in ("before", "result") if data.get(key)))
    if "status" in data:
        parts.append(str(Status(data["status"]).label))
    if "terms" in data:
        parts.append(", ".join(map(label_of, data["terms"])))
    if data.get("amount"):
        parts.append(format_amount(data["amount"]))
    return " · ".join(parts)


def term_words(tournament: Tournament, term: str) -> str:
    """The present value of one of its terms."""
    value = getattr(tournament, term)
    if display := getattr(tournament, f"get_{term}_display", None):
        return str(display())
    if term in ("entry_fee", "prize_pool"):
        return format_amount(value)
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, dict):
        return " / ".join(formats.number_format(value[place]) for place in sorted(value, key=int))
    return when(value) if isinstance(value, datetime) else Truncator(value or "—").chars(200)
