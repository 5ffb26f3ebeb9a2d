"""Who may see and do what. Pages, the API and the admin all ask here."""

import re

from django.db.models import Case, Count, F, Q, QuerySet, When
from django.utils.translation import gettext as _

from mindsoccer.accounts.guarding import factors
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, NotFound
from mindsoccer.hosting.prepared import Prepared
from tournaments.models import Dispute, Match, Official, Registration, Status, Tournament
from tournaments.models.entries import has_entered
from tournaments.models.tournament import FINISHED

REF = re.compile(r"(?P<pk>[0-9]{1,18})|(?P<secret>[A-Za-z]{1,40})")

_by_id = Prepared(lambda pk: Tournament.objects.filter(pk=pk).select_related("organizer"))
_by_secret = Prepared(lambda secret: Tournament.objects.filter(secret=secret).select_related("organizer"))
_match = Prepared(
    lambda pk: Match.objects.filter(pk=pk).select_related("tournament", "round", "room", "player1", "player2")
)


def counted(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return tournaments.annotate(registrations_count=Count("registrations", filter=has_entered("registrations__")))


def listed(status: str = "", game_type: str = "") -> QuerySet[Tournament]:
    """What anyone may browse."""
    found = Tournament.objects.filter(visibility=Tournament.Visibility.PUBLIC, cancelled_as_draft=False)
    found = found.exclude(status=Status.DRAFT)
    if status:
        found = found.filter(status__in=FINISHED if status == Status.COMPLETED else [status])
    if game_type:
        found = found.filter(game_type=game_type)
    return counted(found.select_related("organizer"))


def in_order(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """What can be joined comes first, soonest first; then what is under way; then the latest of the rest."""
    return tournaments.order_by(
        Case(When(status=Status.OPEN, then=F("start_date"))).asc(nulls_last=True),
        Case(When(status=Status.IN_PROGRESS, then=0), default=1),
        "-start_date",
        "pk",
    )


def find_tournament(ref: str, visitor: object) -> Tournament:
    """By id, or by the secret of its private link, which admits whoever is signed in."""
    number, secret = parts.groups() if (parts := REF.fullmatch(ref)) else (0, None)
    tournament = next(iter(_by_secret(secret) if secret else _by_id(int(number))), None)
    if tournament and secret and tournament.is_published:
        if isinstance(visitor, User) and not tournament.admitted.contains(visitor):
            tournament.admitted.add(visitor)
    elif not tournament or not may_see(tournament, visitor):
        raise NotFound(_("This tournament does not exist, or it is private. Check its link."))
    return tournament


def find_match(pk: int, visitor: object) -> Match:
    match = next(iter(_match(pk)), None)
    if not match or not may_see(match.tournament, visitor):
        raise NotFound(_("This match does not exist, or its tournament is private."))
    return match


def may_see(tournament: Tournament, visitor: object) -> bool:
    if tournament.is_published:
        if not tournament.unique_url:
            return True
        if isinstance(visitor, User) and (tournament.admitted.contains(visitor) or is_entered(tournament, visitor)):
            return True
    return manages(tournament, visitor) or (tournament.is_published and is_referee(tournament, visitor))


def manages(tournament: Tournament, visitor: object) -> bool:
    """Whether they may run it: its organiser, a co-organiser or an administrator."""
    return isinstance(visitor, User) and (holds_purse(tournament, visitor) or visitor.pk in tournament.organiser_ids)


def holds_purse(tournament: Tournament, user: User) -> bool:
    """Whether they may move the organiser's money, which a co-organiser may not."""
    return user.pk == tournament.organizer_id or user.is_admin


def organised_by(user: User) -> QuerySet[Tournament]:
    """As the organiser or a co-organiser."""
    helps = Official.objects.filter(user=user, role=Official.Role.CO_ORGANISER, has_left=False)
    return Tournament.objects.filter(Q(organizer=user) | Q(pk__in=helps.values("tournament")))


def is_referee(tournament: Tournament, visitor: object) -> bool:
    panel = tournament.officials.filter(role=Official.Role.REFEREE, has_left=False)
    return isinstance(visitor, User) and panel.filter(user=visitor).exists()


def is_entered(tournament: Tournament, user: User) -> bool:
    """As a player or a captain, or on a roster, even one that they have left since the start."""
    return Registration.objects.entered().filter(tournament=tournament).involving(user).exists()


def is_neutral_admin(tournament: Tournament, user: User) -> bool:
    return user.is_admin and not is_entered(tournament, user)


def is_insider(match: Match, visitor: object) -> bool:
    """May read the match's chat, evidence, reports and disputes."""
    if not isinstance(visitor, User):
        return False
    return visitor.pk in (*match.people, match.referee_id) or manages(match.tournament, visitor)


def may_settle(dispute: Dispute, user: User) -> bool:
    if dispute.needs_admin:
        return is_neutral_admin(dispute.tournament, user)
    return manages(dispute.tournament, user) and not (dispute.match and dispute.match.involves(user.pk))


def may_overrule(match: Match, user: User) -> bool:
    """Only an administrator changes an administrator's ruling, and one who is entered cannot undo a neutral one."""
    if match.ruled_by is None or match.is_open:
        return True
    return user.is_admin and (is_entered(match.tournament, match.ruled_by) or not is_entered(match.tournament, user))


def require_account(user: User) -> None:
    if not user.has_account:
        raise Forbidden(_("Tournaments need an account. Create one first: it is free."))


def require_manager(tournament: Tournament, user: User) -> None:
    if not manages(tournament, user):
        raise Forbidden(_("Only this tournament's organiser or an administrator can do this."))
    # The admin's door asks for it, but the API and the site's own pages do not go through that door.
    if user.pk != tournament.organizer_id and factors.is_missing(user):
        message = _("Administrators of this site must have a second factor. Set yours up under “My account”.")
        raise Forbidden(message, code="second_factor_required")


def require_official(match: Match, user: User) -> None:
    """Its referee, or someone who runs its tournament."""
    if user.pk != match.referee_id:
        require_manager(match.tournament, user)


def require_purse(tournament: Tournament, user: User) -> None:
    """Comes before any step that would take from the organiser's wallet, or change what it is owed."""
    require_manager(tournament, user)
    if not holds_purse(tournament, user):
        message = _("This moves the organiser's money, which a co-organiser cannot do. Ask %(name)s.")
        raise Forbidden(message % {"name": tournament.organizer}, code="organisers_money")


def require_insider(match: Match, user: User) -> None:
    if not is_insider(match, user):
        raise Forbidden(_("Only the two players, the organiser and administrators can see this."))


def require_player(match: Match, user: User) -> None:
    if user.pk not in match.people:
        raise Forbidden(_("Only the two players of this match can do this."))


def require_captain(match: Match, user: User) -> None:
    """A single player is their own captain."""
    require_player(match, user)
    if user.pk not in match.players:
        raise Forbidden(_("Only your captain can do this for the team."))
