from datetime import timedelta
from pathlib import PurePath
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import check_password
from django.contrib.auth.models import Group, PermissionsMixin
from django.contrib.sessions.models import Session
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django_countries.fields import CountryField

from mindsoccer import clock
from mindsoccer.accounts.profile.names import NameField
from mindsoccer.accounts.signing_in import hashers
from mindsoccer.hosting.prepared import PreparedIds

ADMINISTRATORS = "Administrators"
MAX_NAME_LENGTH = 40
MAX_PAGE_LENGTH = 100_000
PHOTO_FOLDER = "photos"
# How stale `last_seen_at` may get, so that reading a page is seldom a write.
SEEN_PRECISION = timedelta(minutes=5)


class BotLevel(models.TextChoices):
    EASY = "easy", _("Beginner")
    MEDIUM = "medium", _("Club player")
    HARD = "hard", _("Champion")


class UserManager(BaseUserManager["User"]):
    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        return (email or "").strip().lower()

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=self.normalize_email(username))

    def lock(self, *ids: int) -> dict[int, "User"]:
        """Fresh rows by id, locked until the transaction ends. Deleting an account waits for this lock."""
        return {user.pk: user for user in self.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True)}

    def admins(self) -> models.QuerySet["User"]:
        return self.filter(groups__name=ADMINISTRATORS, is_active=True).order_by("pk")

    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email, **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.create_user(email, password, **fields)
        user.make_admin()
        return user


class User(AbstractBaseUser, PermissionsMixin):
    """A player. Guests and bots are users too, flagged, with no e-mail address."""

    # Longer than Django's, for the salt of an upgraded hash.
    password = models.CharField(_("password"), max_length=255)
    email = models.EmailField(_("e-mail address"), unique=True, null=True, blank=True)
    name = NameField(_("name"), max_length=MAX_NAME_LENGTH)
    country = CountryField(_("country"), blank=True)
    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES, default="fr")
    is_guest = models.BooleanField(_("guest"), default=False)
    bot_level = models.CharField(_("bot level"), max_length=8, choices=BotLevel, blank=True)
    is_active = models.BooleanField(_("active"), default=True)
    date_joined = models.DateTimeField(_("joined on"), default=timezone.now)
    # Empty until they choose one: see `zone`.
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    photo = models.FileField(_("photo"), upload_to=PHOTO_FOLDER, blank=True)
    last_seen_at = models.DateTimeField(_("last activity"), default=timezone.now)
    deleted_at = models.DateTimeField(_("deleted on"), null=True, blank=True)
    email_verified_at = models.DateTimeField(_("address verified on"), null=True, blank=True)
    # An administrator's word that this account is its owner's, in place of a verified address.
    vouched_at = models.DateTimeField(null=True, blank=True)
    adult_confirmed_at = models.DateTimeField(_("confirmed being an adult on"), null=True, blank=True)
    terms_accepted_at = models.DateTimeField(_("accepted the terms on"), null=True, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [
            models.UniqueConstraint(
                Lower("email"),
                name="one_account_per_email",
                violation_error_message=_("An account already has this address."),
            ),
            models.UniqueConstraint(fields=["name"], condition=~models.Q(bot_level=""), name="one_bot_per_name"),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = UserManager.normalize_email(self.email) or None
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("accounts:profile", args=[self.pk])

    def check_password(self, raw_password: str | None) -> bool:
        def upgrade(password: str) -> None:
            better = hashers.upgraded(password, self.get_session_auth_hash())
            # Not over a password that was changed while this one was in the queue.
            if User.objects.filter(pk=self.pk, password=self.password).update(password=better):
                self.password = better

        return check_password(raw_password, self.password, upgrade)

    def get_session_auth_hash(self) -> str:
        return hashers.session_hash_kept_in(self.password) or super().get_session_auth_hash()

    @property
    def zone(self) -> ZoneInfo:
        """Pages are in it already. For mail: `with timezone.override(user.zone)`."""
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    @property
    def photo_url(self) -> str | None:
        return reverse("accounts:photo", args=[PurePath(self.photo.name).stem]) if self.photo.name else None

    @property
    def was_just_seen(self) -> bool:
        return clock.now() - self.last_seen_at < SEEN_PRECISION

    @property
    def is_bot(self) -> bool:
        return bool(self.bot_level)

    @property
    def has_account(self) -> bool:
        return not (self.is_guest or self.is_bot or self.deleted_at)

    @property
    def is_verified_or_vouched(self) -> bool:
        return bool(self.email_verified_at or self.vouched_at)

    @cached_property
    def is_admin(self) -> bool:
        return self.pk is not None and bool(_administrator(self.pk))

    @property
    def is_superuser(self) -> bool:  # type: ignore[override]
        """Derived, like `is_staff`, so that no flag can disagree with the groups."""
        return self.is_admin

    @property
    def is_staff(self) -> bool:
        """Opens the admin's door and nothing more: each page there asks for its own permission."""
        return self.has_account and (self.is_admin or bool(self.get_all_permissions()))

    def make_admin(self) -> None:
        self.groups.add(Group.objects.get_or_create(name=ADMINISTRATORS)[0])
        self.__dict__.pop("is_admin", None)


_administrator = PreparedIds(lambda pk: User.objects.filter(pk=pk, groups__name=ADMINISTRATORS).values("pk"))


class Badge(models.Model):
    """Changed only through `badges`, which tells the apps that give rights for it."""

    class Kind(models.TextChoices):
        CERTIFIED = "certified", _("Certified organiser")
        VERIFIED = "verified", _("Verified organiser")
        PARTNER = "partner", _("Partner organiser")

    user = models.ForeignKey(User, models.CASCADE, related_name="badges", db_index=False, verbose_name=_("player"))
    kind = models.CharField(_("badge"), max_length=9, choices=Kind)
    granted_at = models.DateTimeField(_("granted on"), default=timezone.now, editable=False)
    granted_by = models.ForeignKey(
        User, models.SET_NULL, null=True, editable=False, related_name="+", verbose_name=_("granted by")
    )

    class Meta:
        verbose_name = _("badge")
        verbose_name_plural = _("badges")
        ordering = ["kind"]
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_badge_of_a_kind")]

    def __str__(self) -> str:
        return self.get_kind_display()


class RecoveryCode(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="recovery_codes")
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"#{self.pk}"


class Browser(models.Model):
    """Whose a session is, and where it was opened."""

    session = models.OneToOneField(Session, models.CASCADE)
    user = models.ForeignKey(User, models.CASCADE, related_name="browsers")
    agent = models.CharField(max_length=300, blank=True)
    address = models.CharField(max_length=64, blank=True)
    logged_in_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.agent


class Action(models.TextChoices):
    EMAIL = "email", _("E-mail address changed")
    VERIFIED = "verified", _("E-mail address verified")
    VOUCHED = "vouched", _("Vouched for by an administrator")
    PASSWORD = "password", _("Password changed")
    FACTOR = "factor", _("Second factor changed")
    RECOVERY_CODES = "recovery_codes", _("New recovery codes")
    RECOVERY_CODE_USED = "recovery_code_used", _("Recovery code used")
    NAME = "name", _("Name changed")
    PROFILE = "profile", _("Profile changed")
    ACTIVE = "active", _("Account suspended or restored")
    DELETED = "deleted", _("Account deleted")
    ROLES = "roles", _("Roles changed")
    BADGE = "badge", _("Badge given or taken back")
    ADULT = "adult", _("Confirmed being an adult")
    TERMS = "terms", _("Terms accepted")
    TEXT = "text", _("Site text changed")
    PHONE = "phone", _("Mobile money number changed")
    WITHDRAWAL_ASKED = "withdrawal_asked", _("Withdrawal asked for")
    DECISION = "decision", _("Request decided")
    ADJUSTMENT = "adjustment", _("Wallet credited or debited")
    VALUE = "value", _("Value of the currency changed")


class AuditEntry(models.Model):
    """Written only by `guarding.audit`."""

    APPROVALS = (Action.DECISION, Action.ADJUSTMENT, Action.VOUCHED)

    at = models.DateTimeField(_("date"), db_index=True)
    action = models.CharField(_("what was done"), max_length=20, choices=Action)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+", verbose_name=_("player"))
    # Null for a command or a job.
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name=_("done by"))
    old = models.TextField(_("old value"), blank=True)
    new = models.TextField(_("new value"), blank=True)
    detail = models.TextField(blank=True)

    class Meta:
        verbose_name = _("entry of the security log")
        verbose_name_plural = _("security log")

    def __str__(self) -> str:
        return self.get_action_display()

    @property
    def is_own_approval(self) -> bool:
        return self.action in self.APPROVALS and self.by_id == self.user_id


class SitePage(models.Model):
    class Kind(models.TextChoices):
        TERMS = "terms", _("Terms of use")
        PRIVACY = "privacy", _("Privacy")
        CONTACT = "contact", _("Contact")

    kind = models.CharField(_("page"), max_length=7, choices=Kind)
    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES, default="fr")
    text = models.TextField(
        _("text"),
        max_length=MAX_PAGE_LENGTH,
        help_text=_("Plain text. Leave an empty line between paragraphs, and begin a heading with #."),
    )
    changed_at = models.DateTimeField(_("changed on"), auto_now=True)

    class Meta:
        verbose_name = _("site page")
        verbose_name_plural = _("terms, privacy and contact")
        constraints = [models.UniqueConstraint(fields=["kind", "language"], name="one_page_per_language")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.get_language_display()})"

    def get_absolute_url(self) -> str:
        return reverse(f"accounts:{self.kind}")
