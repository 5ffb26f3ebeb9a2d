import random
import uuid

from django.conf import settings
from django.db import models
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.questions.media.models import MediaFile
from mindsoccer.days import site_today

LOTS = 2**31
IN_THE_BANK = models.Q(pack=None)
IN_A_PACK = models.Q(pack__isnull=False)


def new_key() -> str:
    return f"q-{uuid.uuid4().hex[:12]}"


def new_lot() -> int:
    return random.randrange(LOTS)


class Theme(models.Model):
    slug = models.SlugField(_("identifier"), max_length=60, unique=True)
    name_fr = models.CharField(_("French name"), max_length=80)
    name_en = models.CharField(_("English name"), max_length=80, blank=True)

    class Meta:
        ordering = ["slug"]
        verbose_name = _("theme")
        verbose_name_plural = _("themes")

    def __str__(self) -> str:
        return (get_language() == "en" and self.name_en) or self.name_fr


class Collection(models.Model):
    """A set of questions that a room can choose to draw from alone."""

    name = models.CharField(_("name"), max_length=120)
    exclusive = models.BooleanField(
        _("kept out of other rooms"),
        default=False,
        help_text=_("Its questions are only asked in rooms that choose it. Anyone may choose it: it is not private."),
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Category(Collection):
    slug = models.SlugField(_("identifier"), max_length=60, unique=True)

    class Meta:
        ordering = ["slug"]
        verbose_name = _("category")
        verbose_name_plural = _("categories")


class Batch(Collection):
    created_at = models.DateTimeField(_("imported on"), auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = _("import batch")
        verbose_name_plural = _("import batches")


class BankManager(models.Manager["Question"]):
    """The one place that keeps packs' questions out of the bank's draws, lists, searches and exports."""

    def get_queryset(self) -> models.QuerySet["Question"]:
        return super().get_queryset().filter(IN_THE_BANK)


class Question(models.Model):
    class Type(models.TextChoices):
        STANDARD = "STANDARD", _("Typed answer")
        QCM = "QCM", _("Multiple choice")
        INDICES = "INDICES", _("Riddle with clues")
        ALPHABETIQUE = "ALPHABETIQUE", _("By initial letter")
        ECLAIR = "ECLAIR", _("Flash")

    class Difficulty(models.TextChoices):
        EASY = "EASY", _("Easy")
        MEDIUM = "MEDIUM", _("Medium")
        HARD = "HARD", _("Hard")

    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        RETIRED = "retired", _("Retired")

    key = models.CharField(_("identifier"), max_length=100, default=new_key)
    type = models.CharField(_("type"), max_length=12, choices=Type, default=Type.STANDARD)
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.DRAFT)
    language = models.CharField(_("language"), max_length=3, default="FR")
    difficulty = models.CharField(_("difficulty"), max_length=6, choices=Difficulty, default=Difficulty.MEDIUM)
    text = models.TextField(_("question"), max_length=1000)
    answer = models.CharField(_("answer"), max_length=200)
    choices = models.JSONField(_("choices"), default=list, blank=True)
    wrong_choices = models.JSONField(_("wrong choices"), default=list, blank=True)
    accepted = models.JSONField(_("accepted variants"), default=list, blank=True)
    refused = models.JSONField(_("refused variants"), default=list, blank=True)
    synonyms = models.JSONField(_("forbidden synonyms"), default=list, blank=True)
    strict = models.BooleanField(_("strict spelling"), default=False)
    surname = models.BooleanField(_("the surname alone is enough"), default=False)
    explanation = models.TextField(_("explanation"), blank=True)
    source = models.CharField(_("source"), max_length=300, blank=True)
    target_letter = models.CharField(_("initial letter"), max_length=1, blank=True)
    country = models.CharField(_("country"), max_length=3, blank=True)
    expires_on = models.DateField(_("expires on"), null=True, blank=True)
    themes = models.ManyToManyField(Theme, verbose_name=_("themes"), blank=True, related_name="questions")
    categories = models.ManyToManyField(Category, verbose_name=_("categories"), blank=True, related_name="questions")
    batch = models.ForeignKey(
        Batch, models.SET_NULL, verbose_name=_("import batch"), null=True, blank=True, related_name="questions"
    )
    # Its index is the constraint below. SQLite would take a plain one for the best way into the bank.
    pack = models.ForeignKey("packs.Pack", models.CASCADE, null=True, editable=False, related_name="+", db_index=False)
    position = models.PositiveIntegerField(default=0, editable=False)
    seconds = models.PositiveSmallIntegerField(_("time to answer"), null=True, blank=True)
    media = models.ForeignKey(MediaFile, models.PROTECT, null=True, editable=False, related_name="+", db_index=False)
    media_description = models.CharField(_("description"), max_length=300, blank=True)
    media_credit = models.CharField(_("credit"), max_length=300, blank=True)
    # A fixed random rank. A draw reads a few rows from a random point of an index on it, whatever the bank's size.
    lot = models.IntegerField(default=new_lot, editable=False)
    # Free-form data that came with an imported question, kept so that it can be exported again.
    metadata = models.JSONField(default=dict, blank=True, editable=False)
    # `store` derives these two from the content: one to search without accents, one to spot repeats.
    searchable = models.TextField(blank=True, editable=False)
    fingerprint = models.CharField(max_length=32, blank=True, editable=False, db_index=True)
    times_asked = models.PositiveIntegerField(_("answers"), default=0, editable=False)
    times_right = models.PositiveIntegerField(default=0, editable=False)

    objects = BankManager()
    with_packs = models.Manager["Question"]()

    class Meta:
        verbose_name = _("question")
        verbose_name_plural = _("questions")
        indexes = [
            models.Index(fields=["language", "status", "type", *narrower, "lot"], name=name, condition=IN_THE_BANK)
            for name, *narrower in (
                ("question_draw",),
                ("question_draw_by_level", "difficulty"),
                ("question_draw_by_letter", "target_letter"),
                ("question_draw_by_country", "country"),
            )
        ] + [models.Index(fields=["media"], name="question_media", condition=models.Q(media__isnull=False))]
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=IN_THE_BANK, name="one_key_in_the_bank"),
            models.UniqueConstraint(fields=["pack", "key"], condition=IN_A_PACK, name="one_key_in_a_pack"),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def has_expired(self) -> bool:
        is_past = self.expires_on is not None and self.expires_on < site_today()
        return is_past and self.status == self.Status.PUBLISHED

    @property
    def success_percent(self) -> int | None:
        return round(100 * self.times_right / self.times_asked) if self.times_asked else None


class Clue(models.Model):
    question = models.ForeignKey(Question, models.CASCADE, related_name="clues")
    order = models.PositiveSmallIntegerField(_("order"))
    text = models.TextField(_("clue"), max_length=1000)
    points = models.PositiveSmallIntegerField(_("points"))

    class Meta:
        ordering = ["order"]
        verbose_name = _("clue")
        verbose_name_plural = _("clues")
        constraints = [models.UniqueConstraint(fields=["question", "order"], name="one_clue_per_rank")]

    def __str__(self) -> str:
        return self.text


class Encounter(models.Model):
    """A player has met a question, so that others are drawn first for them."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "question"], name="one_encounter_per_player")]

    def __str__(self) -> str:
        return f"{self.user_id} met {self.question_id}"


class Shipped(models.Model):
    """What the bundled bank last wrote under a key. If the bank holds anything else there, an editor did it."""

    key = models.CharField(max_length=100, primary_key=True)
    digest = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.key


class Revision(models.Model):
    class Action(models.TextChoices):
        CREATED = "created", _("Written")
        EDITED = "edited", _("Edited")
        IMPORTED = "imported", _("Updated by an import")
        RELEASED = "released", _("Corrected by a release")

    question = models.ForeignKey(Question, models.CASCADE, related_name="revisions")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)
    action = models.CharField(max_length=8, choices=Action)
    # {field: [before, after]}
    changes = models.JSONField(default=dict)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_action_display()


class Miss(models.Model):
    """An answer that the judge refused, and how often players gave it."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="misses", db_index=False)
    folded = models.CharField(max_length=200)
    typed = models.CharField(max_length=200)
    times = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-times", "pk"]
        constraints = [models.UniqueConstraint(fields=["question", "folded"], name="one_miss_per_spelling")]

    def __str__(self) -> str:
        return self.typed


class Report(models.Model):
    class Kind(models.TextChoices):
        RIGHT = "right", _("“I was right”")
        MISTAKE = "mistake", _("Mistake in the question")

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("report", "Waiting")
        ACCEPTED = "accepted", pgettext_lazy("report", "Accepted")
        REJECTED = "rejected", pgettext_lazy("report", "Rejected")
        DELETED = "deleted", _("Deleted question")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="reports")
    # The question's wording, once it is gone.
    deleted_question = models.TextField(blank=True)
    kind = models.CharField(max_length=7, choices=Kind)
    typed = models.CharField(max_length=200, blank=True)
    comment = models.CharField(max_length=500, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN, db_index=True)
    reply = models.CharField(max_length=300, blank=True)
    settled_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = _("player’s report")
        verbose_name_plural = _("players’ reports")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.subject}"

    @property
    def subject(self) -> str:
        return self.question.text if self.question else self.deleted_question


class Outcome(models.TextChoices):
    """What an import does with a row."""

    ADDED = "added", _("To add")
    UPDATED = "updated", _("To update")
    SKIPPED = "skipped", pgettext_lazy("rows", "Skipped")
    REFUSED = "refused", pgettext_lazy("rows", "Refused")


class Upload(models.Model):
    """A file on its way into the bank, or into a pack."""

    class State(models.TextChoices):
        READING = "reading", _("Reading the file")
        READY = "ready", _("Waiting for your review")
        WRITING = "writing", _("Adding to the bank")
        DONE = "done", _("Imported")

    BUSY = (State.READING, State.WRITING)

    name = models.CharField(_("name"), max_length=120)
    file_name = models.CharField(_("file"), max_length=120)
    # In the database, because the worker that reads it may be on another machine. Emptied once imported.
    content = models.BinaryField()
    # In place of `content` for a large file, which SQLite would copy at each change of this row while games wait.
    archive = models.FileField(blank=True)
    size = models.PositiveIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, verbose_name=_("editor"), related_name="+")
    created_at = models.DateTimeField(_("imported on"))
    state = models.CharField(_("status"), max_length=7, choices=State, default=State.READING)
    options = models.JSONField(default=dict)
    summary = models.JSONField(default=dict)
    batch = models.ForeignKey(Batch, models.SET_NULL, null=True, related_name="+")
    pack = models.ForeignKey("packs.Pack", models.CASCADE, null=True, related_name="+")
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    # The last sign of life of the job that works on it.
    worked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("import")
        verbose_name_plural = _("imports")

    def __str__(self) -> str:
        return self.name


class UploadRow(models.Model):
    """One line of an upload's preview."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="rows")
    place = models.CharField(max_length=60)
    outcome = models.CharField(max_length=7, choices=Outcome)
    remarks = models.TextField(blank=True)
    values = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.place
