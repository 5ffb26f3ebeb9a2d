"""What the tournament routes accept. Rules that span fields are the services' business."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import empty

from tournaments.api.replies import PagingSerializer
from tournaments.formats.base import MOST_PLAYERS
from tournaments.formats.series import MOST_GAMES, GameScore
from tournaments.game_types import GAME_CHOICES
from tournaments.lifecycle import terms
from tournaments.models import BadgeApplication, Evidence, GameAccount, Status, Tournament
from tournaments.scoring.results import HIGHEST_SCORE
from wallet.web.fields import ApiAmountField


def an_id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, **options)


def a_score(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=HIGHEST_SCORE, **options)


@extend_schema_field({"type": "object", "additionalProperties": {"type": "number"}, "example": {"1": 70, "2": 30}})
class SharesField(serializers.JSONField):
    pass


class TermsSerializer(serializers.ModelSerializer[Tournament]):
    entry_fee = ApiAmountField(allow_zero=True, required=False)
    prize_pool = ApiAmountField(allow_zero=True, required=False)
    prize_distribution = SharesField(required=False)
    quiz_rounds = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="For a custom_match: its modes, in order."
    )

    class Meta:
        model = Tournament
        fields = terms.TERMS

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        # Left out of a form-encoded body, a flag would otherwise be read as false.
        for field in fields.values():
            if isinstance(field, serializers.BooleanField):
                field.default_empty_html = empty
        for name in ("description", "rules", "prize_distribution", "check_in_minutes", "game_name", "legs", "best_of"):
            fields[name].allow_null = True
        return fields

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Null asks for the default."""
        return {
            name: getattr(Tournament, name).field.get_default() if value is None else value
            for name, value in attrs.items()
        }


class NewTournamentSerializer(TermsSerializer):
    draft = serializers.BooleanField(default=False)
    status = serializers.ChoiceField([Status.DRAFT, Status.OPEN], required=False, help_text="Another way to say draft.")

    class Meta(TermsSerializer.Meta):
        fields = [*terms.TERMS, "draft", "status"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs["draft"] |= attrs.pop("status", None) == Status.DRAFT
        return super().validate(attrs)


class BrowseSerializer(PagingSerializer):
    status = serializers.ChoiceField(Status.choices, required=False, allow_blank=True)
    game_type = serializers.ChoiceField(GAME_CHOICES, required=False, allow_blank=True)
    sort = serializers.ChoiceField(["asc", "desc"], default="desc", help_text="By start date.")


class NewRegistrationSerializer(serializers.Serializer[Any]):
    game_account_id = an_id(required=False, allow_null=True, help_text="Needed for the football games.")
    team_id = an_id(required=False, allow_null=True, help_text="Needed when team_size is over 1.")


class SeedsSerializer(serializers.Serializer[Any]):
    seeds = serializers.ListField(
        child=an_id(), max_length=MOST_PLAYERS, help_text="User ids, from the first seed down."
    )


class ReasonSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=1000)


class DisqualificationSerializer(ReasonSerializer):
    user_id = an_id()


class DrawSerializer(serializers.Serializer[Any]):
    groups = serializers.ListField(
        child=serializers.ListField(child=an_id(), max_length=MOST_PLAYERS),
        max_length=MOST_PLAYERS,
        required=False,
        help_text="User ids, for group A, then B… Those left out are dealt around them.",
    )
    afresh = serializers.BooleanField(default=False, help_text="Without groups: forget the seeds, and draw again.")

    def validate_groups(self, groups: list[list[int]]) -> list[list[int]]:
        if sum(map(len, groups)) > len(set().union(*groups)):
            raise serializers.ValidationError(_("An entry can be in one group only."))
        return groups


class GameScoreSerializer(serializers.Serializer[Any]):
    player1_score = a_score()
    player2_score = a_score()
    player1_shoot_out = a_score(required=False, allow_null=True)
    player2_shoot_out = a_score(required=False, allow_null=True)


class ScoresSerializer(serializers.Serializer[Any]):
    """The match's two scores, its games, or both. In a series, the match's score counts games won."""

    player1_score = a_score(required=False)
    player2_score = a_score(required=False)
    games = serializers.ListField(child=GameScoreSerializer(), max_length=MOST_GAMES, required=False)

    def validate_games(self, games: list[dict[str, Any]]) -> list[GameScore]:
        return [GameScore(**game) for game in games]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.get("games") and (missing := [name for name in GameScore._fields[:2] if name not in attrs]):
            raise serializers.ValidationError({name: self.fields[name].error_messages["required"] for name in missing})
        return attrs


class ForfeitSerializer(serializers.Serializer[Any]):
    absent = serializers.ListField(child=an_id(), max_length=2, help_text="The user id of one player, or of both.")


class DecisionSerializer(ScoresSerializer):
    """With no score, the result stands."""

    decision = serializers.CharField(max_length=1000)
    disqualify = serializers.BooleanField(default=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return attrs


class NewMatchMessageSerializer(serializers.Serializer[Any]):
    message = serializers.CharField()


class NewEvidenceSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    type = serializers.ChoiceField(Evidence.Type.choices, default=Evidence.Type.SCREENSHOT)
    description = serializers.CharField(max_length=500, required=False, allow_blank=True, allow_null=True)


class GameAccountSerializer(serializers.ModelSerializer[GameAccount]):
    class Meta:
        model = GameAccount
        fields = ["id", "game_type", "game_username"]


class BadgeApplicationSerializer(serializers.ModelSerializer[BadgeApplication]):
    status = serializers.CharField(read_only=True)

    class Meta:
        model = BadgeApplication
        fields = ["id", "motivation", "status"]
