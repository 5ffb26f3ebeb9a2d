from django import template
from django.utils.safestring import SafeString

from mindsoccer.accounts.templatetags.avatars import avatar
from mindsoccer.teams.templatetags.crests import crest
from tournaments import wording
from tournaments.formats.group_draw import GroupLayout
from tournaments.models import Entrant, Match, Report, Tournament
from tournaments.people import access

register = template.Library()
register.filter("when", wording.when)
register.filter("term", wording.term_words)
register.filter("stage", wording.stage_of)
register.filter("outcome", wording.outcome_words)
register.filter("game_words", wording.game_words)
register.filter("group_name", wording.group_name)
register.filter("deed_words", wording.deed_words)
register.filter("may_be_settled_by", access.may_settle)
register.filter("pool_for", Tournament.pool_for)


@register.filter
def group_layout(tournament: Tournament) -> GroupLayout | None:
    """As announced, until there is a draw."""
    entries = tournament.registrations.entered()
    is_drawn = entries.exclude(group=None).exists()
    return tournament.group_layout(entries.count() if is_drawn else tournament.max_participants)


@register.filter
def score(report: Report) -> str:
    return wording.score_words((report.player1_score, report.player2_score), report.games)


@register.simple_tag
def emblem(entrant: Entrant, size: str = "medium") -> SafeString:
    """A player's photo, or a team's crest."""
    return crest(entrant.team, size) if entrant.team else avatar(entrant.user, size)


@register.filter
def admits(match: Match, visitor: object) -> bool:
    return match.admits(getattr(visitor, "pk", None))
