from typing import TypedDict

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from games.modes import ROUNDS
from games.packs.models import Pack
from games.questions.media.models import MediaFile
from games.questions.models import Question
from mindsoccer import clock
from mindsoccer.live.models import Room

KIND = "self_paced"
# Told apart by shape as well as by colour.
RIGHT, WRONG = "\N{LARGE GREEN SQUARE}", "\N{CROSS MARK}"


def new_key() -> str:
    """Of letters and digits alone, since messaging apps read a link's other signs as formatting."""
    return get_random_string(16)


class QuestionList(models.Model):
    """Everyone who plays it gets these cards, in this order, with these choices."""

    class Use(models.TextChoices):
        """Each is the slug of a round in `games.modes.self_paced`."""

        DAILY = "daily"
        CHALLENGE = "challenge"
        HOMEWORK = "homework"
        REVISION = "revision"

    key = models.CharField(max_length=16, unique=True, default=new_key)
    use = models.CharField(max_length=9, choices=Use)
    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="question_lists")
    language = models.CharField(max_length=3)
    cards = models.JSONField()
    # The number of cards, for lists that do not load them.
    length = models.PositiveSmallIntegerField()
    # Keeps the cards' pictures and sounds from the sweep.
    files = models.ManyToManyField(MediaFile, related_name="+")
    tapped = models.BooleanField()
    # For a card that has no time of its own. Null for no clock at all.
    seconds = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField()
    closes_at = models.DateTimeField(db_index=True)

    # Of a daily quiz, in the site's time zone.
    day = models.DateField(null=True)
    # Of a challenge or a revision that keeps to one theme.
    theme = models.CharField(max_length=100, blank=True)
    # Of homework, which outlives its pack.
    pack = models.ForeignKey(Pack, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=120, blank=True)
    answers_at_once = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "language"], name="one_daily_quiz")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        if self.use == self.Use.REVISION:
            return reverse("selfpaced:revision")
        return reverse("selfpaced:day" if self.day else "selfpaced:shared", args=[self.key])

    @property
    def title(self) -> str:
        if self.use == self.Use.CHALLENGE and self.maker:
            return _("%(name)s’s challenge") % {"name": self.maker.name}
        return self.name or _(ROUNDS[self.use].name)

    @property
    def is_open(self) -> bool:
        return clock.now() < self.closes_at

    @property
    def shows_answers(self) -> bool:
        """To those who have played."""
        return self.answers_at_once or not self.is_open


class GivenAnswer(TypedDict):
    # Empty for a silence.
    text: str
    correct: bool
    points: int
    ms: int


class Attempt(models.Model):
    """A person's one try at a list. What they did is copied here when their room ends."""

    question_list = models.ForeignKey(QuestionList, models.CASCADE, related_name="attempts", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="self_paced_attempts")
    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    finished_at = models.DateTimeField(null=True)
    score = models.PositiveIntegerField(default=0)
    # A `GivenAnswer` for each question that they reached.
    answers = models.JSONField(default=list)
    # They reached every question.
    complete = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question_list", "user"], name="one_try_at_a_list")]
        indexes = [models.Index(fields=["question_list", "-score"], name="best_attempts")]

    def __str__(self) -> str:
        return f"{self.user_id}: {self.score}"

    @property
    def right(self) -> int:
        return sum(answer["correct"] for answer in self.answers)

    @property
    def marks(self) -> str:
        """For a message."""
        return "".join(RIGHT if answer["correct"] else WRONG for answer in self.answers)


class Memory(models.Model):
    """How well a person knows one of the bank's questions."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memories", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="+")
    # Of their latest answer.
    right = models.BooleanField()
    answered_at = models.DateTimeField()
    # How many times in a row they have found it when it was due.
    step = models.PositiveSmallIntegerField(default=0)
    # Null once it is known.
    due_on = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "question"], name="one_memory_of_a_question")]

    def __str__(self) -> str:
        return f"{self.user_id} on {self.question_id}"
