"""Sealed packs: which a round may take, who may then enter, and what their authors can no longer do to them."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.packs.access import editable_packs
from games.packs.models import Pack
from games.selfpaced.links import homework
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused
from mindsoccer.live.kinds import kind_of
from mindsoccer.live.models import Seat
from tournaments.lifecycle.planning import plan_of
from tournaments.models import Booking, Match, Matchday, Round, Status, Tournament

UNFINISHED = (Status.DRAFT, Status.OPEN, Status.IN_PROGRESS)


def takes_packs(tournament: Tournament) -> bool:
    return bool(tournament.quiz_mode)


def packs_for(tournament: Tournament, actor: User) -> QuerySet[Pack]:
    """The organiser's, and a co-organiser's own."""
    own = editable_packs(actor) if actor.pk in tournament.organiser_ids else Pack.objects.none()
    return editable_packs(tournament.organizer) | own


def require_sealable(tournament: Tournament, actor: User, pack_id: int) -> None:
    if not takes_packs(tournament):
        raise Invalid(_("Only a quiz tournament can have sealed questions."), field="pack")
    pack = packs_for(tournament, actor).filter(pk=pack_id).first()
    if pack is None:
        raise Invalid(_("This quiz is not the organiser's. Choose one that they wrote."), field="pack")
    if pack.link:
        message = _("“%(pack)s” is open to anyone with its link. Make it private before you seal it.")
        raise Invalid(message % {"pack": pack}, field="pack")
    if set_on_it := homework.last_to_close(pack):
        message = _("%(name)s has set “%(pack)s” as homework, which is still open. Have it closed before you seal it.")
        raise Invalid(message % {"name": set_on_it.maker, "pack": pack}, field="pack")
    for author in [pack.owner, *pack.co_authors.all(), *pack.former_authors.all()]:
        if tournament.registrations.entered().involving(author).exists():
            message = _("%(name)s is or was an author of “%(pack)s”, and is entered in this tournament.")
            raise Invalid(message % {"name": author, "pack": pack}, field="pack")
    if lacking := shortage(tournament, pack):
        raise Invalid(lacking, field="pack", code="pack_short")


def shortage(tournament: Tournament, pack: Pack) -> str:
    """Empty if the pack can supply one of the tournament's matches."""
    if terms := tournament.room_terms if takes_packs(tournament) else None:
        try:
            kind_of(terms.kind).require_playable(terms.variant, {**terms.options, "pack": pack.pk})
        except Refused as refusal:
            return _("“%(pack)s” is too short for a match. %(lack)s") % {"pack": pack, "lack": refusal.cause}
    return ""


def packs_of(tournament: Tournament) -> QuerySet[Pack]:
    planned = Q(pk__in=tournament.matchdays.values("pack")) | Q(pk__in=tournament.bookings.values("pack"))
    return Pack.objects.filter(planned)


def sources_of_questions(tournament: Tournament) -> dict[str, bool]:
    """Whether some of its rounds are sealed, and whether some draw on the bank, which anyone can read."""
    if not takes_packs(tournament):
        return {}
    sealed = set(tournament.matchdays.exclude(pack=None).values_list("round_number", flat=True))
    is_whole = bool(sealed) and all(round_.number in sealed for round_ in plan_of(tournament, full_house=True))
    return {"sealed": bool(sealed), "public": not is_whole}


def in_the_know(tournament: Tournament, people: Iterable[int]) -> dict[int, str]:
    """Why some of these cannot enter, by user id: they wrote its sealed questions, or have seen them as a referee."""
    if not takes_packs(tournament):
        return {}
    packs = packs_of(tournament)
    authors = Q(pk__in=packs.values("owner")) | Q(pk__in=packs.values("co_authors"))
    authors |= Q(pk__in=packs.values("former_authors"))
    sealed = tournament.matches.exclude(pack=None).filter(round__end_date=None).exclude(room=None)
    message = _("%(name)s knows this tournament's sealed questions, as an author or a referee, and cannot enter it.")
    found = User.objects.filter(authors | Q(pk__in=sealed.values("referee")), pk__in=list(people))
    return {user.pk: message % {"name": user} for user in found}


def have_played(tournament: Tournament, pack: Pack) -> QuerySet[User]:
    """Entrants who met this pack in some other room, such as one of last week's cup."""
    seats = Seat.objects.filter(user__in=tournament.registrations.entered().people(), room__options__pack=pack.pk)
    elsewhere = seats.exclude(room__in=tournament.matches.exclude(room=None).values("room"))
    return User.objects.filter(pk__in=elsewhere.exclude(room__started_at=None).values("user")).order_by("pk")


def is_room_sealed(room_id: int) -> bool:
    return Match.objects.filter(room=room_id, round__end_date=None, tournament__status=Status.IN_PROGRESS).exists()


def waiting_for(pack: Pack) -> list[tuple[Tournament, int]]:
    """The rounds that count on a pack, and are not over: each one's tournament and number."""
    found: set[tuple[Tournament, int]] = set()
    for model in (Matchday, Booking):
        rows = model.objects.filter(pack=pack, tournament__status__in=UNFINISHED).select_related("tournament")
        found |= {(row.tournament, row.round_number) for row in rows}
    ended = Round.objects.exclude(end_date=None)
    return [
        (tournament, number)
        for tournament, number in found
        if not ended.filter(tournament=tournament, round_number=number).exists()
    ]


def guard(pack: Pack, what: str, user: User | None = None, **kwargs: Any) -> None:
    """Hears of each change to a pack before it is made. Its questions can be edited until a room opens on them."""
    for tournament, number in waiting_for(pack):
        words = {"tournament": tournament, "number": number, "name": user}
        opened = tournament.matches.current().filter(round__round_number=number, pack=pack).exclude(room=None)
        if what in ("questions", "delete") and opened.exists():
            message = _("Round %(number)d of “%(tournament)s” is being played on this quiz. Wait until it is over.")
        elif what in ("delete", "open"):
            message = _("This quiz is sealed for round %(number)d of “%(tournament)s”. Take it off the calendar first.")
        elif what == "author" and user and tournament.registrations.entered().involving(user).exists():
            message = _("%(name)s is entered in “%(tournament)s”, for which this quiz is sealed.")
        else:
            continue
        raise Refused(message % words, code="sealed")


def keep_from_entrants(pack: Pack, user: User, **kwargs: Any) -> None:
    """An administrator who plays could otherwise have the pack reported, and read it."""
    guard(pack, "author", user)


def drop_if_pointless(tournament: Tournament) -> None:
    """After a change of game."""
    if not takes_packs(tournament):
        tournament.matchdays.update(pack=None)
        tournament.bookings.update(pack=None)
    if not tournament.is_hosted:
        tournament.bookings.update(on_paper=False)


def desk_of(tournament: Tournament) -> str:
    return reverse("admin:tournaments_step", args=[tournament.pk, "calendar"])
