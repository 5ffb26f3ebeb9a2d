from collections.abc import Callable, Collection, Iterable
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

# No 0, 1, I, L or O: codes are read aloud and copied from a wall.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6
QUICK_KEY_PREFIX = "quick:"
BRACKET_KEY_PREFIX = "match:"
# A state means nothing without the other two.
STATE_FIELDS = {"state", "kind", "schema"}
# Filled by `hooks.py`, since kinds are written in terms of these models.
STATE_UPGRADES: list[Callable[["Room"], None]] = []


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)


def in_readers_language(texts: dict[str, str]) -> str:
    return texts.get(get_language() or "") or next(iter(texts.values()), "")


class Room(models.Model):
    class Status(models.TextChoices):
        LOBBY = "lobby", _("Waiting")
        PLAYING = "playing", _("In play")
        FINISHED = "finished", _("Finished")
        CLOSED = "closed", _("Closed")

    class Ending(models.TextChoices):
        PLAYED = "played"
        FORFEIT = "forfeit"
        NO_SHOW = "no_show"

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    # Given by whoever opens a room with reserved seats, so that asking twice gives one room.
    key = models.CharField(max_length=120, unique=True, null=True, blank=True)
    kind = models.CharField(max_length=20)
    variant = models.CharField(max_length=40)
    options = models.JSONField(default=dict)
    status = models.CharField(max_length=8, choices=Status, default=Status.LOBBY)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    referee = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    # The referee's presence, kept as a seat keeps its player's.
    referee_connection = models.CharField(max_length=40, blank=True)
    referee_away_since = models.DateTimeField(null=True, blank=True)
    # Ids of the spectators who have offered to replace a referee who is gone.
    volunteers = models.JSONField(default=list, blank=True)
    public = models.BooleanField(default=False)
    ranked = models.BooleanField(default=False)
    paid = models.BooleanField(default=False)
    needs_winner = models.BooleanField(default=False)
    team_names = models.JSONField(default=dict)
    # Spares every other room two queries at each move.
    has_squads = models.BooleanField(default=False)
    # Ids of the players whom the host removed.
    barred = models.JSONField(default=list)

    state = models.JSONField(default=dict)
    schema = models.PositiveSmallIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)
    last_seq = models.PositiveIntegerField(default=0)
    wake_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # With reserved seats: the deadline for coming. A call-back can take `wake_at` a little past it.
    arrive_by = models.DateTimeField(null=True, blank=True)
    # With reserved seats: why the game cannot start, by language.
    obstacle = models.JSONField(default=dict, blank=True)
    # By player, the ids that their page gave to their last moves, so that one sent again is played once.
    move_ids = models.JSONField(default=dict)
    # By process, a moment before which it has no move left to play here. See `live.rooms.deadlines`.
    heard_until = models.JSONField(default=dict)

    ending = models.CharField(max_length=8, choices=Ending, blank=True)
    winner = models.CharField(max_length=1, blank=True)
    # The forfeit was not conceded: the side that stayed claimed it, or the other's time ran out.
    claimed = models.BooleanField(default=False)
    # Whether every listener has heard that it finished.
    announced = models.BooleanField(default=False)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")

    created_at = models.DateTimeField()
    changed_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")
        indexes = [
            models.Index(
                fields=["-created_at"], name="public_lobbies", condition=models.Q(status="lobby", public=True)
            ),
            models.Index(
                fields=["finished_at"], name="unannounced", condition=models.Q(status="finished", announced=False)
            ),
            models.Index(fields=["referee_connection"], name="refereed", condition=~models.Q(referee_connection="")),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("live:room", args=[self.code])

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any], **kwargs: Any) -> Self:
        room = super().from_db(db, field_names, values, **kwargs)
        room.after_loading()
        return room

    def after_loading(self) -> None:
        """Upgrades the state, so that no reader meets an older layout."""
        if vars(self).keys() >= STATE_FIELDS:
            for upgrade in STATE_UPGRADES:
                upgrade(self)

    def refresh_from_db(self, using: str | None = None, fields: Iterable[str] | None = None, **kwargs: Any) -> None:  # type: ignore[override]
        if fields is not None and "state" in (fields := set(fields)):
            fields |= STATE_FIELDS
        super().refresh_from_db(using, fields, **kwargs)

    @property
    def is_quick(self) -> bool:
        return (self.key or "").startswith(QUICK_KEY_PREFIX)

    @property
    def is_bracket_match(self) -> bool:
        return (self.key or "").startswith(BRACKET_KEY_PREFIX)

    @property
    def obstacle_text(self) -> str:
        return in_readers_language(self.obstacle)


class Seat(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats")
    side = models.CharField(max_length=1)
    # The captain is the first person of a side in this order.
    rank = models.IntegerField()
    ready = models.BooleanField(default=False)
    # "process:socket" of the connection that holds the seat; empty while its player is away.
    connection = models.CharField(max_length=40, blank=True)
    away_since = models.DateTimeField(null=True, blank=True)
    # Whether its player has been in the room at all, and whether they have been called back since they stepped out.
    has_come = models.BooleanField(default=False)
    called_back = models.BooleanField(default=False)
    # A bot plays for the absent player.
    stand_in = models.BooleanField(default=False)
    lag_ms = models.PositiveSmallIntegerField(default=0)
    # A team's substitute, who takes no part in the game for now, and one who has been taken off.
    benched = models.BooleanField(default=False)
    came_off = models.BooleanField(default=False)

    class Meta:
        ordering = ["rank"]
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="one_seat_per_player")]
        indexes = [models.Index(fields=["connection"], name="held_seats", condition=~models.Q(connection=""))]

    def __str__(self) -> str:
        return f"{self.user_id} on side {self.side}"


class Event(models.Model):
    """It holds ids, never names. Read with `rooms.events.events_of`, since a finished room's are archived."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=40)
    payload = models.JSONField()
    # Null for everyone, else {"only": [ids]} or {"except": [ids]}.
    audience = models.JSONField(null=True, blank=True)
    at = models.DateTimeField()

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(fields=["room", "seq"], name="one_event_per_number")]

    def __str__(self) -> str:
        return f"{self.seq} {self.type}"


class EventArchive(models.Model):
    """A finished room's events, as compressed JSON."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="+")
    content = models.BinaryField()

    def __str__(self) -> str:
        return str(self.room_id)


class Result(models.Model):
    """One row for each player of a finished room. A substitute who never came on has none."""

    class Outcome(models.TextChoices):
        WIN = "win", _("Win")
        DRAW = "draw", _("Draw")
        LOSS = "loss", _("Loss")
        SOLO = "solo", _("Solo")

    room = models.ForeignKey(Room, models.CASCADE, related_name="results", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="results", db_index=False)
    side = models.CharField(max_length=1)
    score = models.IntegerField()
    outcome = models.CharField(max_length=4, choices=Outcome)
    # Its side's, from 1. Sides that tie share one. When nobody came, all are second.
    rank = models.PositiveSmallIntegerField(default=1)
    finished_at = models.DateTimeField()
    # Whether the standings have taken it in, and what it gave: a change of all-time rating, or solo points.
    counted = models.BooleanField(default=False)
    gain = models.IntegerField(null=True, blank=True)
    team = models.ForeignKey("teams.Team", models.PROTECT, null=True, blank=True, related_name="results")
    # The player's own share of the side's game, where the kind counts one.
    answers = models.PositiveIntegerField(default=0)
    right_answers = models.PositiveIntegerField(default=0)
    points = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="one_result_per_seat")]
        indexes = [models.Index(fields=["user", "-finished_at"], name="latest_results")]

    def __str__(self) -> str:
        return f"{self.user_id}: {self.outcome}"


class Pulse(models.Model):
    """When a server process last proved that it was alive."""

    process = models.CharField(max_length=16, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.process


class Outage(models.Model):
    """A time during which no process was alive."""

    began_at = models.DateTimeField(unique=True)
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.began_at} to {self.ended_at}"
