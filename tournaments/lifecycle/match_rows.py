"""How a match's row is made, given its result, and cancelled. Callers hold the tournament's lock."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.social.notifications import pushes
from tournaments.formats.fixtures import Fixture, Result, State
from tournaments.formats.series import GameScore
from tournaments.lifecycle import rooms
from tournaments.models import Dispute, Match, Round, Tournament
from tournaments.models.tournament import NOTICE_HOURS
from tournaments.people.chat import MATCH_CHAT
from tournaments.season import referees
from tournaments.season.bookings import Arrangement


def create(
    tournament: Tournament,
    round_: Round,
    fixture: Fixture,
    arrangement: Arrangement | None = None,
    *,
    with_room: bool = True,
) -> Match:
    return create_all(tournament, [(round_, fixture, arrangement or Arrangement())], with_rooms=with_room)[0]


def create_all(
    tournament: Tournament, wanted: Sequence[tuple[Round, Fixture, Arrangement]], *, with_rooms: bool
) -> list[Match]:
    has_teams = wanted and tournament.is_for_teams
    teams = dict(tournament.registrations.entered().values_list("user", "team")) if has_teams else {}
    matches = Match.objects.bulk_create([_unsaved(tournament, *each, teams) for each in wanted])
    for match, (_round, fixture, _arrangement) in zip(matches, wanted, strict=True):
        if fixture.state == State.READY:
            referees.drop_if_unfit(match)
            if with_rooms and rooms.is_due(match):
                match.room = rooms.open_for(match)
                match.save(update_fields=["room"])
    return matches


def _unsaved(
    tournament: Tournament, round_: Round, fixture: Fixture, arrangement: Arrangement, teams: dict[int, int]
) -> Match:
    first, second = fixture.players
    assert first
    assert second
    match = Match(
        tournament=tournament,
        round=round_,
        key=fixture.spot.key,
        bracket=fixture.spot.bracket,
        stage=fixture.spot.stage,
        group=fixture.spot.group,
        player1_id=first,
        player2_id=second,
        team1_id=teams.get(first),
        team2_id=teams.get(second),
        **arrangement._asdict(),
    )
    set_deadlines(match, match.created_at)
    return match


def set_deadlines(match: Match, playable_at: datetime, *, unexpected: bool = False) -> None:
    """A match that has missed its date gets a day at least, since nobody can be expected to be at hand."""
    tournament, unexpected = match.tournament, unexpected or match.is_late_at(playable_at)
    begins = tournament.clock_start(max(playable_at, match.starts_at or playable_at))
    match.scheduled_at = match.starts_at or (begins if begins > playable_at else None)
    match.due_at = begins + timedelta(hours=max(tournament.hours_to_play, NOTICE_HOURS if unexpected else 0))
    match.wait_until = None
    if tournament.is_hosted and not match.on_paper:
        usual = begins + timedelta(minutes=tournament.no_show_minutes)
        match.wait_until = match.due_at if tournament.off_schedule or unexpected else usual
        match.due_at = max(match.due_at, usual)


def complete(
    match: Match, result: Result, outcome: Match.Outcome, actor: User | None = None, games: Sequence[GameScore] = ()
) -> None:
    match.games = [list(game) for game in games]
    match.player1_score, match.player2_score = result.scores or (None, None)
    match.winner_id = None if result.winner is None else match.players[result.winner]
    match.status, match.outcome, match.entered_by = Match.Status.COMPLETED, outcome, actor
    match.ruled_by = actor if actor and actor.is_admin else None
    match.completed_at = clock.now()
    match.revision += 1
    match.save()
    _wind_up(match, actor)


def void(match: Match) -> None:
    """Its chat and evidence stay, with the two players whom they concern."""
    match.status, match.outcome, match.winner = Match.Status.CANCELLED, "", None
    match.save()
    _wind_up(match, None)
    pushes.chat_changed(MATCH_CHAT.key(match.pk))


def _wind_up(match: Match, actor: User | None) -> None:
    match.reports.update(stands_at=None)
    match.disputes.open().filter(kind=Dispute.Kind.REPORTS).update(settled_at=clock.now(), settled_by=actor)
    rooms.close(match)
