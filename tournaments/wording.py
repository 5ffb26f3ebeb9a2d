"""Words for dates, rounds and results, shared by pages, mail, the log and refusals."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import Count
from django.utils import formats, timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from mindsoccer.hosting.prepared import PreparedIds
from tournaments.formats import FORMATS
from tournaments.formats.fixtures import Bracket
from tournaments.formats.group_draw import letter
from tournaments.formats.series import GameScore
from tournaments.lifecycle.terms import label_of
from tournaments.models import Deed, Match, Registration, Status, Tournament
from tournaments.models.entries import has_entered
from wallet.amounts import format_amount

_entry_count = PreparedIds(
    lambda pk: (
        Tournament.objects.filter(pk=pk)
        .values("pk")
        .annotate(count=Count("registrations", filter=has_entered("registrations__")))
        .values("count")
    )
)


def when(moment: datetime) -> str:
    """In the active time zone, which it names."""
    local = timezone.localtime(moment)
    zone = local.tzname() or ""
    return f"{formats.date_format(local, 'DATETIME_FORMAT')} ({zone if zone.isalpha() else f'UTC{zone}'})"


def stage_name(format_: str, players: int, bracket: str, stage: int) -> str:
    return _(FORMATS[format_].stage_name(players, Bracket(bracket), stage)) % {"number": stage}


def group_name(group: int) -> str:
    return _("Group %(letter)s") % {"letter": letter(group)}


def stage_title(tournament: Tournament, entries: int, bracket: str, stage: int, group: int | None = None) -> str:
    layout = tournament.group_layout(entries)
    name = stage_name(tournament.format, layout.places if layout else entries, bracket, stage)
    return f"{group_name(group)} · {name}" if group else name


def stage_of(match: Match) -> str:
    [entries] = _entry_count(match.tournament_id)
    return stage_title(match.tournament, entries, match.bracket, match.stage, match.group)


def game_words(game: GameScore) -> str:
    score = f"{game.player1_score}–{game.player2_score}"
    if game.shoot_out is None:
        return score
    words = {"score": score, "first": game.player1_shoot_out, "second": game.player2_shoot_out}
    return _("%(score)s, shoot-out %(first)d–%(second)d") % words


def score_words(scores: Sequence[int], games: Sequence[Sequence[int]] = ()) -> str:
    """`games` as they are stored."""
    each = [game_words(GameScore(*game)) for game in games]
    if len(each) == 1:
        return each[0]
    return f"{scores[0]}–{scores[1]}" + (f" ({' / '.join(each)})" if each else "")


def result_words(match: Match, result: Sequence[Any], games: Sequence[Sequence[int]] = ()) -> str:
    winner, scores = result
    if scores:
        return score_words(scores, games)
    if winner is None:
        return _("Double forfeit")
    return _("%(name)s forfeits") % {"name": match.entrant1 if winner else match.entrant2}


def outcome_words(match: Match) -> str:
    if match.outcome == Match.Outcome.WALKOVER:
        return _("%(name)s wins: the opponent has left") % {"name": match.winning_entrant}
    return result_words(match, match.result, match.games) if match.result else match.get_status_display()


def deed_words(deed: Deed) -> str:
    data = deed.data
    parts = [str(about) for about in (deed.match, deed.player) if about]
    if "entry" in data and (entry := Registration.objects.select_related("user").filter(pk=data["entry"]).first()):
        # After a claim or a replacement, the line also names who was there before.
        parts += [str(entry)] if entry.team_id or entry.user_id not in (deed.actor_id, deed.player_id) else []
    if deed.match and "result" in data:
        told = [(data.get("before"), data.get("games_before", ())), (data["result"], data.get("games", ()))]
        parts.append(" → ".join(result_words(deed.match, result, games) for result, games in told if result))
    if "status" in data:
        parts.append(str(Status(data["status"]).label))
    if "terms" in data:
        parts.append(", ".join(map(label_of, data["terms"])))
    if data.get("amount"):
        parts.append(format_amount(data["amount"]))
    return " · ".join(dict.fromkeys(parts))


def term_words(tournament: Tournament, term: str) -> str:
    """The present value of one of its terms."""
    value = getattr(tournament, term)
    if display := getattr(tournament, f"get_{term}_display", None):
        return str(display())
    if term in ("entry_fee", "prize_pool"):
        return format_amount(value)
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if term == "quiz_rounds" and value:
        return ", ".join(tournament.game.rounds(tournament.quiz_mode).get(slug, slug) for slug in value)
    if isinstance(value, dict):
        return " / ".join(formats.number_format(value[place]) for place in sorted(value, key=int))
    return when(value) if isinstance(value, datetime) else Truncator(value or "—").chars(200)
