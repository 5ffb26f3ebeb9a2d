"""What a team tells its people."""

from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from mindsoccer.accounts.models import User
from mindsoccer.social.notifications import inbox
from mindsoccer.social.notifications.inbox import Data, EntryCard, EntryKind
from mindsoccer.teams.models import Team


def tell(user_id: int, team: Team, kind: EntryKind, about: User | None = None) -> None:
    """Someone who comes and goes makes one entry of each kind, however often they do it."""
    player = about.pk if about else None
    inbox.notify(user_id, kind, f"{team.pk}:{player}", {"team": team.pk, "player": player}, renew=True)


def tell_managers(team: Team, kind: EntryKind, about: User) -> None:
    for manager in (team.captain_id, team.coach_id):
        if manager and manager != about.pk:
            tell(manager, team, kind, about)


def _describe(sentence: str, to_them: str, user: User, data: Data) -> EntryCard | None:
    team, player = Team.objects.filter(pk=data["team"]).first(), User.objects.filter(pk=data["player"]).first()
    if team is None:
        return None
    text = _(to_them if to_them and player == user else sentence) % {"team": team, "name": player}
    return EntryCard(text, team.get_absolute_url(), "shield")


def _kind(slug: str, sentence: str, to_them: str = "") -> EntryKind:
    return EntryKind(f"team-{slug}", inbox.TEAMS, partial(_describe, sentence, to_them))


JOINED = _kind("joined", gettext_noop("%(name)s has joined %(team)s."))
LEFT = _kind("left", gettext_noop("%(name)s has left %(team)s."))
REMOVED = _kind("removed", gettext_noop("You are no longer on the roster of %(team)s."))
NEW_CAPTAIN = _kind(
    "captain", gettext_noop("%(name)s is now captain of %(team)s."), gettext_noop("You are now captain of %(team)s.")
)
NEW_COACH = _kind("coach", gettext_noop("%(name)s now coaches %(team)s."), gettext_noop("You now coach %(team)s."))
NO_LONGER_COACH = _kind("no-longer-coach", gettext_noop("You no longer coach %(team)s."))
DISBANDED = _kind("disbanded", gettext_noop("The team %(team)s has been disbanded."))
ALL = (JOINED, LEFT, REMOVED, NEW_CAPTAIN, NEW_COACH, NO_LONGER_COACH, DISBANDED)
