"""The end of a co-organiser's or a referee's role, and of all that the calendar holds about a deleted account."""

from typing import Any

from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from tournaments.lifecycle.locking import changing, log
from tournaments.models import Announcement, Feed, Match, Official, Tournament, Verb
from tournaments.people import access, badges
from tournaments.season import following, notices, sealing


def dismiss(stale: Tournament, actor: User, user: User, role: Official.Role) -> None:
    """Anyone may step down. A referee's matches are left without one, except a game that is under way."""
    with changing(stale.pk) as tournament:
        if actor != user:
            access.require_manager(tournament, actor)
        if not tournament.officials.filter(user=user, role=role, has_left=False).update(has_left=True):
            return
        log(tournament, Verb.DISMISSED, actor, player=user.pk, role=role)
        if role == Official.Role.CO_ORGANISER:
            badges.keep_group_in_step(user)
            return
        was_booked = tournament.bookings.filter(referee=user).update(referee=None)
        coming = tournament.matches.to_play().filter(referee=user, room__started_at=None).select_related("room")
        for match in coming:
            following.follow(match, {"referee_id": None}, announce=False)
        if was_booked and actor == user and tournament.status in sealing.UNFINISHED:
            data: dict[str, Any] = {"key": tournament.version, "url": sealing.desk_of(tournament)}
            notices.tell_organisers(notices.REFEREE_LEFT, tournament, **data)


def export(user: User) -> dict[str, Any]:
    return {
        "roles": list(Official.objects.filter(user=user).values("tournament__name", "role", "has_left")),
        "refereed": list(Match.objects.filter(referee=user).values("id", "starts_at", "venue")),
        "messages": list(Announcement.objects.filter(author=user).values("tournament__name", "text", "created_at")),
    }


def veto(user: User) -> str | None:
    """Their packs would go with the account."""
    for pack in user.packs.all():
        for tournament, _number in sealing.waiting_for(pack):
            message = _("Your quiz “%(pack)s” is sealed for “%(name)s”. Have it taken off the calendar first.")
            return message % {"pack": pack, "name": tournament}
    return None


def erase(user: User) -> None:
    for official in Official.objects.filter(user=user, has_left=False).select_related("tournament"):
        dismiss(official.tournament, user, user, Official.Role(official.role))
    Announcement.objects.filter(author=user).delete()
    Feed.objects.filter(user=user).delete()
