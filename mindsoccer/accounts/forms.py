from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django_countries.fields import CountryField

from mindsoccer.accounts.models import MAX_NAME_LENGTH
from mindsoccer.accounts.services import MAX_PASSWORD_LENGTH


def name_field() -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "nickname"})
    return forms.CharField(label=_("Your name or nickname"), max_length=MAX_NAME_LENGTH, widget=widget)


def email_field() -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(label=_("E-mail address"), max_length=254, widget=widget)


def password_field(autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete}, render_value=autocomplete == "new-password")
    options.setdefault("label", _("Password"))
    return forms.CharField(max_length=MAX_PASSWORD_LENGTH, strip=False, widget=widget, **options)


def new_password_field(**options: Any) -> forms.CharField:
    return password_field("new-password", help_text=_("At least 8 characters."), **options)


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


class ResetForm(forms.Form):
    email = email_field()


class NewPasswordForm(forms.Form):
    password = new_password_field(label=_("New password"))


class ProfileForm(forms.Form):
    name = name_field()
    country = country_field()
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
