from urllib.parse import urlencode

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from mindsoccer import clock
from mindsoccer.accounts.guarding import factors
from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.accounts.signing_in import first_admin, reset_links, services
from mindsoccer.accounts.web import forms
from mindsoccer.accounts.web.access import next_url
from mindsoccer.web.forms import form_page

AWAITS_CODE = "awaits_code"
CODE_AWAITED_MS = 15 * 60 * 1000


def guest(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(next_url(request))

    def enter(name: str) -> HttpResponse:
        auth.login(request, services.create_guest(request, name))
        return redirect(next_url(request))

    return form_page(request, "accounts/guest.html", forms.GuestForm, enter, {"next": next_url(request)})


@never_cache
@sensitive_post_parameters("password")
def signup(request: HttpRequest) -> HttpResponse:
    visitor = request.user
    if isinstance(visitor, User) and not visitor.is_guest:
        return redirect(next_url(request))

    def create(**account: str) -> HttpResponse:
        auth.login(request, services.register(request, **account))
        messages.success(request, _("Welcome! Your account is ready."))
        return redirect(next_url(request))

    initial = {"name": visitor.name, "country": visitor.country} if isinstance(visitor, User) else {}
    context = {"next": next_url(request)}
    return form_page(request, "accounts/signup.html", forms.SignupForm, create, context, initial=initial)


@never_cache
@sensitive_post_parameters("password")
def login(request: HttpRequest) -> HttpResponse:
    def enter(email: str, password: str, leave_games: bool = False) -> HttpResponse:
        user = services.check_password_of(request, email, password)
        if factors.has_one(user):
            request.session.cycle_key()
            request.session[AWAITS_CODE] = [user.pk, user.get_session_auth_hash(), clock.now_ms()]
            return redirect(f"{reverse('accounts:login-code')}?{urlencode({'next': next_url(request)})}")
        auth.login(request, user)
        return redirect(next_url(request))

    at_stake = _at_stake(request)
    form = forms.GuestLoginForm if at_stake else forms.LoginForm
    return form_page(request, "accounts/login.html", form, enter, {"next": next_url(request), "at_stake": at_stake})


@never_cache
@sensitive_post_parameters("otp")
def login_code(request: HttpRequest) -> HttpResponse:
    """The second step, for an account that has a second factor."""
    user_id, password_hash, since = request.session.get(AWAITS_CODE, (0, "", 0))
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if not user or user.get_session_auth_hash() != password_hash or clock.now_ms() - since > CODE_AWAITED_MS:
        messages.warning(request, _("This took too long. Give your password again."))
        return redirect(f"{reverse('accounts:login')}?{urlencode({'next': next_url(request)})}")

    def enter(otp: str) -> HttpResponse:
        factors.check(user, otp)
        del request.session[AWAITS_CODE]
        auth.login(request, user)
        return redirect(next_url(request))

    return form_page(request, "accounts/login_code.html", forms.CodeForm, enter, {"next": next_url(request)})


@require_POST
def logout(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("home")


def reset(request: HttpRequest) -> HttpResponse:
    def send(email: str) -> HttpResponse:
        services.send_reset_link(request, email)
        return render(request, "accounts/reset_sent.html", {"email": email})

    return form_page(request, "accounts/reset.html", forms.ResetForm, send)


@never_cache
@sensitive_post_parameters("password", "otp")
def reset_confirm(request: HttpRequest, uid: str, token: str) -> HttpResponse:
    user = reset_links.owner_of(uid, token)

    def change(password: str, otp: str = "") -> HttpResponse:
        services.reset_password(user, password, otp, renewed=request.session.session_key)
        messages.success(request, _("Your password has been changed."))
        if _at_stake(request):
            return redirect("accounts:login")
        auth.login(request, user)
        return redirect("home")

    form = forms.NewPasswordWithCodeForm if factors.has_one(user) else forms.NewPasswordForm
    return form_page(request, "accounts/reset_confirm.html", form, change)


@never_cache
@sensitive_post_parameters("password")
def setup(request: HttpRequest, token: str) -> HttpResponse:
    first_admin.check_token(token)

    def create(**account: str) -> HttpResponse:
        auth.login(request, first_admin.create_first_admin(request, token, **account))
        messages.success(request, _("You are the administrator. The admin is linked from your account."))
        return redirect("home")

    return form_page(request, "accounts/setup.html", forms.SignupForm, create)


def _at_stake(request: HttpRequest) -> list[str]:
    """A guest's only key is this session, which a login replaces."""
    visitor = request.user
    return personal_data.at_stake(visitor) if isinstance(visitor, User) and visitor.is_guest else []
