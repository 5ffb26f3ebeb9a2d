"""What the tournament routes show. The context has the `viewer`, and `oversees` if they run the tournament."""

from datetime import UTC
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, IntegerField, SerializerMethodField

from mindsoccer.accounts.models import User
from tournaments.api.inputs import GameAccountSerializer, GameScoreSerializer, SharesField
from tournaments.models import Evidence, Match, Reservation
from tournaments.scoring import evidence
from wallet.web.fields import ApiAmountField

Shape = serializers.Serializer[Any]


def moment(**options: Any) -> serializers.DateTimeField:
    return serializers.DateTimeField(format="%Y-%m-%dT%H:%M:%S.%fZ", default_timezone=UTC, **options)


class NamedSerializer(Shape):
    id = IntegerField()
    name = CharField()


class EntrantSerializer(NamedSerializer):
    email = SerializerMethodField()

    def get_email(self, user: User) -> str | None:
        return user.email if self.context.get("oversees") or user == self.context["viewer"] else None


class EnteredTeamSerializer(NamedSerializer):
    crest_url = CharField(allow_null=True)


class TournamentBriefSerializer(NamedSerializer):
    game_type = CharField()
    game_name = CharField(help_text="What the organiser calls an `other` game.")
    quiz_mode = CharField()
    format = CharField()
    max_participants = IntegerField()
    team_size = IntegerField()
    entry_fee = ApiAmountField()
    prize_pool = ApiAmountField()
    fees_outside = BooleanField()
    status = CharField()
    visibility = CharField()
    unique_url = CharField(allow_null=True)
    start_date = moment()
    created_at = moment()


class ListedTournamentSerializer(TournamentBriefSerializer):
    organizer = EntrantSerializer()
    registrations_count = IntegerField()


class TournamentSerializer(TournamentBriefSerializer):
    organizer_id = IntegerField()
    quiz_language = CharField()
    description = CharField()
    rules = CharField()
    prize_distribution = SharesField()
    prizes_scale = BooleanField()
    third_place_match = BooleanField()
    groups = IntegerField(allow_null=True)
    qualifiers = IntegerField(allow_null=True)
    legs = IntegerField()
    best_of = IntegerField()
    creation_fee_paid = ApiAmountField()
    quiz_rounds = serializers.ListField(child=CharField())
    waiting_list = BooleanField()
    check_in_minutes = IntegerField()
    auto_managed = BooleanField()
    player_reports = BooleanField()
    round_hours = IntegerField()
    no_show_minutes = IntegerField()
    full_since = moment(allow_null=True)
    registration_start = moment(allow_null=True)
    registration_end = moment(allow_null=True)
    actual_start_date = moment(allow_null=True)
    end_date = moment(allow_null=True)
    payout_at = moment(allow_null=True)
    updated_at = moment()


class RegistrationSerializer(Shape):
    id = IntegerField()
    tournament_id = IntegerField()
    user_id = IntegerField()
    team_id = IntegerField(allow_null=True)
    team = EnteredTeamSerializer(allow_null=True)
    game_account_id = IntegerField(allow_null=True)
    checked_in_at = moment(allow_null=True)
    status = CharField()
    seed = IntegerField(allow_null=True)
    group = IntegerField(allow_null=True)
    registered_at = moment()


class NamedRegistrationSerializer(RegistrationSerializer):
    user = EntrantSerializer()


class RosterMemberSerializer(Shape):
    user = NamedSerializer()
    plays = BooleanField(help_text="False for a coach, or a captain who only leads.")


class ParticipantSerializer(NamedRegistrationSerializer):
    game_account = GameAccountSerializer(allow_null=True)
    roster = RosterMemberSerializer(many=True)


class WaitingSerializer(Shape):
    tournament_id = IntegerField()
    user_id = IntegerField()
    user = NamedSerializer()
    team = EnteredTeamSerializer(allow_null=True)
    status = SerializerMethodField(help_text="waiting, or offered while a place is held.")
    position = SerializerMethodField()
    held_until = moment(allow_null=True)
    checked_in_at = moment(allow_null=True)
    created_at = moment()

    def get_status(self, waiting: Reservation) -> str:
        return "offered" if waiting.is_holding else "waiting"

    def get_position(self, waiting: Reservation) -> int:
        return int(self.context["line"].index(waiting) + 1)


class ScorerSerializer(Shape):
    rank = IntegerField()
    user = NamedSerializer()
    team = EnteredTeamSerializer(allow_null=True)
    points = IntegerField()
    right_answers = IntegerField()
    answers = IntegerField()
    matches = IntegerField()


class MyRegistrationSerializer(RegistrationSerializer):
    tournament = TournamentBriefSerializer()


class RoundSerializer(Shape):
    id = IntegerField()
    tournament_id = IntegerField()
    round_number = IntegerField()
    status = CharField()
    start_date = moment()
    end_date = moment(allow_null=True)
    byes = serializers.ListField(child=IntegerField())


class MatchSerializer(Shape):
    id = IntegerField()
    tournament_id = IntegerField()
    round_id = IntegerField()
    bracket = CharField()
    group = IntegerField(allow_null=True, help_text="1 for group A, and so on. Null outside a group stage.")
    player1 = NamedSerializer()
    player2 = NamedSerializer()
    team1 = EnteredTeamSerializer(allow_null=True)
    team2 = EnteredTeamSerializer(allow_null=True)
    player1_score = IntegerField(allow_null=True)
    player2_score = IntegerField(allow_null=True)
    games = GameScoreSerializer(many=True, source="game_scores")
    winner_id = IntegerField(allow_null=True)
    winner = NamedSerializer(allow_null=True)
    status = CharField()
    outcome = CharField(help_text="Empty, played, level, forfeit or walkover.")
    needs_decisive_score = BooleanField()
    room_code = CharField(source="room.code", allow_null=True)
    scheduled_at = moment(allow_null=True)
    venue = CharField()
    referee_id = IntegerField(allow_null=True)
    on_paper = BooleanField()
    proposed_at = moment(allow_null=True, help_text="A date that waits for both captains' consent.")
    due_at = moment()
    completed_at = moment(allow_null=True)
    created_at = moment()


class MatchDetailSerializer(MatchSerializer):
    tournament = NamedSerializer()
    round = RoundSerializer()
    player1 = EntrantSerializer()
    player2 = EntrantSerializer()


class MyMatchSerializer(MatchSerializer):
    tournament = NamedSerializer()
    opponent = SerializerMethodField()
    my_score = SerializerMethodField()
    opponent_score = SerializerMethodField()
    is_winner = SerializerMethodField()

    @extend_schema_field(NamedSerializer)
    def get_opponent(self, match: Match) -> Any:
        return NamedSerializer(match.opponent_of(self.context["viewer"])).data

    def get_my_score(self, match: Match) -> int | None:
        return match.player1_score if self._side(match) == 0 else match.player2_score

    def get_opponent_score(self, match: Match) -> int | None:
        return match.player2_score if self._side(match) == 0 else match.player1_score

    def get_is_winner(self, match: Match) -> bool:
        return match.winner_id == match.players[self._side(match)]

    def _side(self, match: Match) -> int:
        return match.side_of(self.context["viewer"].pk) or 0


class RoundWithMatchesSerializer(RoundSerializer):
    matches = MatchSerializer(many=True, source="current_matches")


class WalletLockSerializer(Shape):
    locked_amount = ApiAmountField()
    status = CharField()
    paid_out = ApiAmountField()


class TournamentDetailSerializer(TournamentSerializer):
    organizer = EntrantSerializer()
    registrations = NamedRegistrationSerializer(many=True, source="entries")
    registrations_count = IntegerField()
    rounds = RoundSerializer(many=True, source="current_rounds")
    matches = MatchSerializer(many=True, source="current_matches")
    wallet_lock = WalletLockSerializer(allow_null=True)


class StartSerializer(Shape):
    tournament = TournamentSerializer()
    round = RoundSerializer()
    matches_created = IntegerField()


class TournamentStandingSerializer(Shape):
    place = IntegerField(source="line.place")
    user = EntrantSerializer(source="entry.user")
    team = EnteredTeamSerializer(source="entry.team", allow_null=True)
    prize = ApiAmountField()
    status = CharField(source="entry.status")
    group = IntegerField(source="entry.group", allow_null=True)
    points = IntegerField(source="line.points")
    wins = IntegerField(source="line.wins")
    draws = IntegerField(source="line.draws")
    losses = IntegerField(source="line.losses")
    tie_break = IntegerField(source="line.tie_break", help_text="Opponents' points, or head-to-head points.")
    goal_difference = IntegerField(source="line.goal_difference")
    goals_for = IntegerField(source="line.goals_for")


class MatchMessageSerializer(Shape):
    id = IntegerField()
    match_id = SerializerMethodField()
    user_id = IntegerField(source="author_id")
    user = EntrantSerializer(source="author")
    message = CharField(source="text")
    read_at = moment(allow_null=True)
    created_at = moment()

    def get_match_id(self, message: object) -> int:
        return int(self.context["match"].pk)


class EvidenceSerializer(Shape):
    id = IntegerField()
    match_id = IntegerField()
    user_id = IntegerField()
    user = EntrantSerializer()
    file_path = SerializerMethodField()
    type = CharField()
    description = CharField()
    created_at = moment()

    def get_file_path(self, item: Evidence) -> str:
        return evidence.signed_path(item)


class ScoreReportSerializer(Shape):
    id = IntegerField()
    match_id = IntegerField()
    user_id = IntegerField()
    player1_score = IntegerField()
    player2_score = IntegerField()
    games = GameScoreSerializer(many=True, source="game_scores")
    stands_at = moment(allow_null=True)
    created_at = moment()


class DisputeSerializer(Shape):
    id = IntegerField()
    tournament_id = IntegerField()
    match_id = IntegerField(allow_null=True)
    kind = CharField()
    opened_by_id = IntegerField(allow_null=True)
    accused_id = IntegerField(allow_null=True)
    reason = CharField()
    needs_admin = BooleanField()
    decision = CharField()
    created_at = moment()
    settled_at = moment(allow_null=True)
