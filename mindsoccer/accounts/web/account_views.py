"""The pages under "My account"."""

from django.conf import settings
from django.contrib import auth, messages
from django.core.files import File
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from mindsoccer.accounts.guarding import factors
from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy import leaving
from mindsoccer.accounts.profile import editing
from mindsoccer.accounts.signing_in import browsers, services
from mindsoccer.accounts.web import forms
from mindsoccer.accounts.web.access import account_required, next_url, player, player_required
from mindsoccer.web.forms import form_page


@player_required
def account(request: HttpRequest) -> HttpResponse:
    user = player(request)

    def save(**profile: str) -> HttpResponse:
        editing.update_profile(user, **profile)
        with translation.override(user.language):
            return _saved(request, _("Your changes are saved."))

    context = {"has_factor": factors.has_one(user)}
    return form_page(request, "accounts/account.html", forms.ProfileForm, save, context, initial=_profile(user))


@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    response = redirect(next_url(request))
    language = request.POST.get("language", "")
    if language in dict(settings.LANGUAGES):
        name, age = settings.LANGUAGE_COOKIE_NAME, settings.LANGUAGE_COOKIE_AGE
        response.set_cookie(name, language, age, secure=settings.LANGUAGE_COOKIE_SECURE, samesite="Lax")
        if isinstance(user := request.user, User):
            user.language = language
            user.save(update_fields=["language"])
    return response


@account_required
def photo(request: HttpRequest) -> HttpResponse:
    if "remove" in request.POST:
        editing.remove_photo(player(request))
        return _saved(request, _("Your photo has been removed."))

    def save(photo: File[bytes]) -> HttpResponse:
        editing.set_photo(player(request), photo)
        return _saved(request, _("Your photo is saved."))

    return form_page(request, "accounts/photo.html", forms.PhotoForm, save)


@never_cache
@sensitive_post_parameters("current_password")
@account_required
def email(request: HttpRequest) -> HttpResponse:
    def change(**fields: str) -> HttpResponse:
        editing.change_email(player(request), **fields)
        return _saved(request, _("Your e-mail address has been changed."))

    return form_page(request, "accounts/email.html", forms.EmailChangeForm, change)


@never_cache
@sensitive_post_parameters("current_password", "password")
@account_required
def password(request: HttpRequest) -> HttpResponse:
    user = player(request)

    def change(current_password: str, password: str) -> HttpResponse:
        editing.confirm_password(user, current_password)
        services.change_password(user, password, renewed=request.session.session_key)
        auth.update_session_auth_hash(request, user)
        browsers.note(request, user)
        return _saved(request, _("Your password has been changed."))

    return form_page(request, "accounts/password.html", forms.PasswordChangeForm, change)


@never_cache
@player_required
def download(request: HttpRequest) -> HttpResponse:
    # Piece by piece: it may hold 100 MB of files, and one emoji makes Python keep four bytes for each character.
    return HttpResponse(
        DjangoJSONEncoder(indent=2, ensure_ascii=False).iterencode(leaving.export_data(player(request))),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, "mindsoccer.json")},
    )


@never_cache
@sensitive_post_parameters("current_password")
@player_required
def delete(request: HttpRequest) -> HttpResponse:
    user = player(request)

    def confirm(sure: bool, current_password: str = "") -> HttpResponse:
        if not user.is_guest:
            editing.confirm_password(user, current_password)
        leaving.delete_account(user)
        auth.logout(request)
        messages.success(request, _("Your account has been deleted."))
        return redirect("home")

    form = forms.GuestDeletionForm if user.is_guest else forms.DeletionForm
    return form_page(request, "accounts/delete.html", form, confirm, {"obstacles": leaving.obstacles(user)})


def _profile(user: User) -> dict[str, str]:
    return {"name": user.name, "country": str(user.country), "language": user.language, "time_zone": user.time_zone}


def _saved(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("accounts:account")
