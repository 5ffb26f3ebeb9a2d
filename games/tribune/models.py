"""A Tribune's players, questions and answers are rows of their own, so that its room seldom changes."""

from django.conf import settings
from django.db import models

from mindsoccer.accounts.models import MAX_NAME_LENGTH
from mindsoccer.live.models import Room

KIND = "tribune"
MAX_TABLE_LENGTH = MAX_NAME_LENGTH


class Player(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="tribune_players", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="tribune_places")
    # For this game only. A namesake's ends in a number.
    name = models.CharField(max_length=MAX_NAME_LENGTH + 8)
    # The name as it reads: see `live.rooms.names`. A removed player gives theirs up.
    name_key = models.TextField(null=True)  # noqa: DJ001
    table = models.CharField(max_length=MAX_NAME_LENGTH + 8, blank=True)
    removed = models.BooleanField(default=False)
    # The host lets the next newcomer of this name take the place: a guest who has lost their browser.
    # On a removed player, it says that this has happened.
    may_return = models.BooleanField(default=False, db_default=False)
    # The process that has their socket; empty while they are away.
    process = models.CharField(max_length=16, blank=True)
    # The last question whose picture or sound their phone has fetched.
    ready_for = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "user"], name="once_in_a_tribune"),
            models.UniqueConstraint(fields=["room", "name_key"], name="tribune_names_differ"),
        ]

    def __str__(self) -> str:
        return self.name


class Round(models.Model):
    """One question of a game. Answers and the close take this row's lock, so each answer is either in or out."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="tribune_rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    card = models.JSONField()
    limit_ms = models.PositiveIntegerField()
    # In ms of the games' clock. A pause or an outage moves the opening; a pause holds the deadline at its start.
    opened_at = models.BigIntegerField(null=True)
    deadline = models.BigIntegerField(null=True)
    # Ids of the users who were connected at the opening, and have not answered yet.
    awaited = models.JSONField(default=list)
    answer_count = models.PositiveSmallIntegerField(default=0)
    # What the host ruled: the wordings that they accepted, and whether the question counts for nothing.
    accepted = models.JSONField(default=list)
    voided = models.BooleanField(default=False)
    # Null until the close. Then, by user id, their points for it, and their score and rank after it.
    results = models.JSONField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="one_tribune_round_per_number")]

    def __str__(self) -> str:
        return f"Question {self.number}"


class Answer(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="answers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="tribune_answers")
    text = models.TextField()
    # The judge's verdict. The host may accept more.
    correct = models.BooleanField()
    # From the opening, net of lag.
    ms = models.PositiveIntegerField()
    # The id that a page gave it, so that the page stops sending it.
    move_id = models.CharField(max_length=16, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "user"], name="one_answer_per_question")]

    def __str__(self) -> str:
        return self.text
