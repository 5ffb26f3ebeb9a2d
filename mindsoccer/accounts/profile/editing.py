"""What a player changes on an account that they are logged in to."""

import secrets

from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from mindsoccer.accounts.guarding import addresses
from mindsoccer.accounts.models import PHOTO_FOLDER, User
from mindsoccer.accounts.profile import zones
from mindsoccer.accounts.signing_in import services
from mindsoccer.errors import Forbidden, Invalid
from mindsoccer.inputs.images import clean_image
from mindsoccer.inputs.throttle import Limit

PHOTO_SIDE = 256
PHOTO_MEGABYTES = 15
PHOTOS = Limit("photo", 10, 600)
CONFIRMATIONS = Limit("confirmation", 10, 300)
EMAIL_CHANGES = Limit("email-change", 10, 3600)


def update_profile(user: User, *, name: str, country: str, language: str, time_zone: str) -> None:
    """With no `time_zone`, the next page takes the device's."""
    if time_zone and time_zone not in zones.known():
        raise Invalid(_("Choose a time zone from the list."), field="time_zone")
    if language not in dict(settings.LANGUAGES):
        raise Invalid(_("Choose a language from the list."), field="language")
    user.name, user.country, user.language, user.time_zone = services.clean_name(name), country, language, time_zone
    user.save(update_fields=["name", "country", "language", "time_zone"])


def set_photo(user: User, upload: File[bytes]) -> None:
    if not user.has_account:
        raise Forbidden(_("Create an account to add a photo."))
    PHOTOS.spend(user.pk)
    picture = clean_image(upload, field="photo", max_megabytes=PHOTO_MEGABYTES, longest_side=PHOTO_SIDE, square=True)
    name = f"{PHOTO_FOLDER}/{secrets.token_hex(12)}.{picture.extension}"
    _replace_photo(user, default_storage.save(name, ContentFile(picture.data)))


def remove_photo(user: User) -> None:
    _replace_photo(user, "")


def confirm_password(user: User, password: str) -> None:
    """A phone left unlocked is not enough to take an account over."""
    CONFIRMATIONS.spend(user.pk)
    if not user.check_password(password):
        raise Invalid(_("This is not your current password."), field="current_password")
    CONFIRMATIONS.reset(user.pk)


def change_email(user: User, *, email: str, current_password: str) -> None:
    """The former address is told."""
    confirm_password(user, current_password)
    EMAIL_CHANGES.spend(user.pk)
    email = User.objects.normalize_email(email)
    if email == user.email:
        raise Invalid(_("This is already your address."), field="email")
    try:
        addresses.set_address(user, email, by=user)
    except IntegrityError as error:
        raise Invalid(_("Another account uses this address."), field="email") from error


@transaction.atomic
def _replace_photo(user: User, name: str) -> None:
    former = User.objects.lock(user.pk)[user.pk].photo.name
    user.photo = name
    user.save(update_fields=["photo"])
    if former:
        transaction.on_commit(lambda: default_storage.delete(former), robust=True)
