"""Naming a tournament's co-organisers and referees."""

import re
from contextlib import suppress

from django.urls import reverse
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused
from mindsoccer.inputs.throttle import Limit
from mindsoccer.social.people import blocks
from tournaments.lifecycle.locking import changing, log
from tournaments.models import Official, Tournament, Verb
from tournaments.people import access, badges
from tournaments.season import notices

MOST_OFFICIALS = 200
LOOKUPS = Limit("official-lookup", 300, 3600)
PROFILE_LINK = re.compile(r"/players/([0-9]{1,18})\b")


def find(user_id: int) -> User:
    if user := User.objects.filter(pk=user_id, deleted_at=None, is_active=True, bot_level="").first():
        return user
    raise Invalid(_("This player does not exist, or has deleted their account."), field="referee_id")


def look_up(actor: User, typed: str, field: str) -> User:
    """By the e-mail address of an account, or the link to its profile."""
    LOOKUPS.spend(actor.pk)
    people, link = User.objects.filter(deleted_at=None, is_active=True), PROFILE_LINK.search(typed)
    if user := (people.filter(pk=link[1]) if link else people.filter(email__iexact=typed.strip())).first():
        return user
    message = _("No account matches “%(typed)s”. Check it, or ask this person to create an account first.")
    raise Invalid(message % {"typed": typed}, field=field)


def in_role(tournament: Tournament, role: Official.Role) -> list[User]:
    return [each.user for each in tournament.officials.filter(role=role, has_left=False).select_related("user")]


def appoint(stale: Tournament, actor: User, user: User, role: Official.Role) -> None:
    with changing(stale.pk) as tournament:
        access.require_manager(tournament, actor)
        enlist(tournament, actor, user, role)


def carry_over(source: Tournament, draft: Tournament) -> None:
    """To an organiser's copy of their own tournament. Whoever can no longer be named is left out."""
    if source.organizer_id == draft.organizer_id:
        for official in source.officials.filter(has_left=False, user__is_active=True).select_related("user"):
            with suppress(Refused):
                enlist(draft, draft.organizer, official.user, Official.Role(official.role))


def enlist(tournament: Tournament, actor: User, user: User, role: Official.Role) -> None:
    """For a caller who holds the lock. It does nothing for someone who has the role."""
    present, helps = tournament.officials.filter(has_left=False), role == Official.Role.CO_ORGANISER
    if present.filter(user=user, role=role).exists():
        return
    if not user.has_account:
        raise Invalid(_("%(name)s needs to create an account first.") % {"name": user}, field="referee_id")
    if helps and user.pk == tournament.organizer_id:
        raise Invalid(_("%(name)s is the organiser already.") % {"name": user})
    if user.pk in blocks.avoided_by(actor.pk):
        raise Refused(_("This person cannot be named."), field="referee_id")
    if present.count() >= MOST_OFFICIALS:
        raise Refused(_("A tournament has %(most)d officials at most.") % {"most": MOST_OFFICIALS})
    tournament.officials.update_or_create(user=user, role=role, defaults={"has_left": False})
    log(tournament, Verb.APPOINTED, actor, player=user.pk, role=role)
    if helps:
        badges.keep_group_in_step(user)
        desk = reverse("admin:tournaments_tournament_change", args=[tournament.pk])
        notices.CO_ORGANISER.send(user.pk, tournament, url=desk)
    elif user != actor:
        notices.REFEREE.send(user.pk, tournament, url=reverse("tournaments:my-matches"))
