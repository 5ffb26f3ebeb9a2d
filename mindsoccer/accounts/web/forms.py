from typing import Any

from django import forms
from django.conf import settings
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_countries.fields import CountryField

from mindsoccer.accounts.guarding.factors import MAX_CODE_LENGTH
from mindsoccer.accounts.models import MAX_NAME_LENGTH
from mindsoccer.accounts.profile import zones
from mindsoccer.accounts.profile.editing import PHOTO_MEGABYTES
from mindsoccer.accounts.signing_in.services import MAX_PASSWORD_LENGTH
from mindsoccer.web.forms import file_input


def name_field() -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "nickname"})
    return forms.CharField(label=_("Your name or nickname"), max_length=MAX_NAME_LENGTH, widget=widget)


def email_field(**options: Any) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    options.setdefault("label", _("E-mail address"))
    return forms.EmailField(max_length=254, widget=widget, **options)


def password_field(autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete}, render_value=autocomplete == "new-password")
    options.setdefault("label", _("Password"))
    return forms.CharField(max_length=MAX_PASSWORD_LENGTH, strip=False, widget=widget, **options)


def new_password_field(**options: Any) -> forms.CharField:
    return password_field("new-password", help_text=_("At least 8 characters."), **options)


def current_password_field() -> forms.CharField:
    return password_field("current-password", label=_("Current password"))


def code_field(*, takes_recovery_codes: bool = True) -> forms.CharField:
    attributes = {"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"}
    return forms.CharField(
        label=_("Code from your authenticator app"),
        help_text=_("Lost your phone? Type one of your recovery codes.") if takes_recovery_codes else "",
        max_length=MAX_CODE_LENGTH,
        widget=forms.TextInput(attributes if takes_recovery_codes else {**attributes, "inputmode": "numeric"}),
    )


def country_field() -> Any:
    return CountryField(blank=True, blank_label="—").formfield(label=_("Country (optional)"))


class GuestForm(forms.Form):
    name = name_field()


class SignupForm(forms.Form):
    name = name_field()
    email = email_field()
    password = new_password_field()
    country = country_field()


class LoginForm(forms.Form):
    email = email_field()
    password = password_field("current-password")


class GuestLoginForm(LoginForm):
    """For a guest who has something to lose."""

    leave_games = forms.BooleanField(
        label=_("Log in, and give up my games as a guest"),
        error_messages={"required": _("Tick this box to log in, or create an account to keep your games.")},
    )


class ResetForm(forms.Form):
    email = email_field()


class NewPasswordForm(forms.Form):
    password = new_password_field(label=_("New password"))


class NewPasswordWithCodeForm(NewPasswordForm):
    otp = code_field()


class CodeForm(forms.Form):
    otp = code_field()


class FirstCodeForm(forms.Form):
    otp = code_field(takes_recovery_codes=False)


class CurrentPasswordForm(forms.Form):
    current_password = current_password_field()


class ProfileForm(forms.Form):
    name = name_field()
    country = country_field()
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [("", _("Take my device's")), *zones.choices()],
        required=False,
        help_text=_("For dates on the site and in e-mails."),
    )


class PhotoForm(forms.Form):
    photo = forms.FileField(
        label=_("Choose a picture"),
        help_text=format_lazy(_("JPEG, PNG, WebP or HEIC, {limit} MB at most."), limit=PHOTO_MEGABYTES),
        widget=file_input(PHOTO_MEGABYTES, "image/*,.heic,.heif"),
    )


class EmailChangeForm(forms.Form):
    email = email_field(label=_("New e-mail address"))
    current_password = current_password_field()


class PasswordChangeForm(NewPasswordForm):
    current_password = current_password_field()
    field_order = ["current_password", "password"]


class GuestDeletionForm(forms.Form):
    sure = forms.BooleanField(label=_("I understand that this cannot be undone."))


class DeletionForm(GuestDeletionForm):
    current_password = current_password_field()
    field_order = ["current_password", "sure"]
