"""Places for pupils who have no e-mail address. Each is a guest, whom a personal code signs in."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from knox.models import AuthToken

from mindsoccer.accounts.models import MAX_NAME_LENGTH, User
from mindsoccer.accounts.signing_in.services import clean_name
from mindsoccer.errors import Forbidden, Invalid, Refused, Unauthenticated
from mindsoccer.inputs.text import one_line
from mindsoccer.inputs.throttle import Limit, client_address
from mindsoccer.teams.models import MOST_PLAYERS, Member, Team
from mindsoccer.teams.people import access, roster

# No 0, 1, I, L or O, which a child would misread. Ten of them give 49 bits.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 10
# Only wrong codes count, since a whole school may sign in from one address.
WRONG_CODES = Limit("pupil-code", 20, 60)


def add_pupils(team_id: int, user: User, names: Sequence[str]) -> list[Member]:
    """All of them, or none."""
    names = [name for name in map(one_line, names) if name]
    with access.as_manager(team_id, user) as team:
        _check_names(team, names)
        return [roster.add_player(team, _new_pupil(name, user), by=user, code=_new_code()) for name in names]


def rename_pupil(team_id: int, user: User, player: int, name: str) -> None:
    with access.as_manager(team_id, user) as team:
        pupil = _place_of(team, player).user
        pupil.name = clean_name(name)
        pupil.save(update_fields=["name"])


def renew_code(team_id: int, user: User, player: int) -> Member:
    """Whoever used the old one is signed out."""
    with access.as_manager(team_id, user) as team:
        member = _place_of(team, player)
        member.code = _new_code()
        member.save(update_fields=["code"])
        roster.sign_out(member.user)
        return member


def check_code(request: HttpRequest, typed: str) -> Member:
    """Case, spaces and hyphens do not matter."""
    address = client_address(request)
    WRONG_CODES.spend(address)
    code = "".join(character for character in typed.upper() if character.isalnum())
    member = Member.objects.filter(code=code, user__is_guest=True).select_related("user", "team").first()
    if member is None:
        message = _("No pupil has this code. Check its ten characters, or ask your coach for a new card.")
        raise Unauthenticated(message, field="code")
    WRONG_CODES.refund(address)
    if not member.user.is_active:
        raise Forbidden(_("This account is suspended."))
    return member


def is_pupil(user: User) -> bool:
    return user.is_guest and Member.objects.filter(user=user).exclude(code=None).exists()


def forget_code(user: User, **kwargs: Any) -> None:
    """When a pupil makes an account of their own, which the coach, who knows the code, must not be able to open."""
    if Member.objects.filter(user=user).exclude(code=None).update(code=None):
        AuthToken.objects.filter(user=user).delete()


def _check_names(team: Team, names: Sequence[str]) -> None:
    known = [name.casefold() for name in team.members.values_list("user__name", flat=True)]
    if not names:
        raise Invalid(_("Write at least one name."), field="names")
    if len(known) + len(names) > MOST_PLAYERS:
        message = _("A roster has %(limit)d players at most. Names given: %(count)d. Places left: %(left)d.")
        facts = {"limit": MOST_PLAYERS, "count": len(names), "left": MOST_PLAYERS - len(known)}
        raise Invalid(message % facts, field="names")
    for name in names:
        if len(name) > MAX_NAME_LENGTH:
            message = _("“%(name)s…” is too long. Write one name on each line, of %(limit)d characters at most.")
            raise Invalid(message % {"name": name[:20], "limit": MAX_NAME_LENGTH}, field="names")
        if name.casefold() in known:
            message = _("“%(name)s” would be in the team twice. Add an initial to tell them apart.")
            raise Invalid(message % {"name": name}, field="names")
        known.append(name.casefold())


def _new_pupil(name: str, coach: User) -> User:
    pupil = User(name=name, is_guest=True, language=coach.language, country=coach.country, time_zone=coach.time_zone)
    pupil.set_unusable_password()
    pupil.save()
    return pupil


def _new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)


def _place_of(team: Team, player: int) -> Member:
    member = roster.find_member(team, player)
    if not member.code:
        raise Refused(_("This player signs in without a code."))
    return member
