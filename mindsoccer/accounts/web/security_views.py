"""The pages on which a player guards their account: second factor, verified address, sessions."""

from base64 import b32encode
from textwrap import wrap

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from mindsoccer import clock
from mindsoccer.accounts.guarding import addresses, asking_again, factors
from mindsoccer.accounts.profile import editing
from mindsoccer.accounts.signing_in import browsers
from mindsoccer.accounts.web import forms
from mindsoccer.accounts.web.access import account_required, player
from mindsoccer.hosting.addresses import origin_of, shareable_origin
from mindsoccer.web.forms import form_page

# Both are kept in the session, since a phone may reload the page while its owner is in another app.
NEW_KEY, NEW_CODES = "new_factor_key", "new_recovery_codes"
SETUP_LASTS_MS = 3600 * 1000


@never_cache
@sensitive_post_parameters("current_password")
@account_required
def factor(request: HttpRequest) -> HttpResponse:
    """Each change takes the password, whatever was given in the last 15 minutes: it could lock the owner out."""
    user, wanted = player(request), request.POST.get("do")
    has_one = factors.has_one(user)
    if wanted == "saved":
        request.session.pop(NEW_CODES, None)
        return redirect("accounts:factor")

    def change(current_password: str) -> HttpResponse:
        editing.confirm_password(user, current_password)
        if wanted == "remove":
            factors.turn_off(user, by=user)
            messages.success(request, _("Your second factor has been removed."))
        elif wanted == "codes" and has_one:
            request.session[NEW_CODES] = factors.renew_recovery_codes(user)
        else:
            request.session[NEW_KEY] = [factors.draft(user).key, clock.now_ms()]
        asking_again.note_proof(request, user)
        return redirect("accounts:factor" if wanted in ("remove", "codes") else "accounts:factor-setup")

    context = {
        "has_one": has_one,
        "is_required": factors.is_required(user),
        "codes_left": user.recovery_codes.count(),
        "new_codes": factors.still_valid(user, request.session.get(NEW_CODES, [])),
    }
    return form_page(request, "accounts/factor.html", forms.CurrentPasswordForm, change, context)


@never_cache
@sensitive_post_parameters("otp")
@account_required
def factor_setup(request: HttpRequest) -> HttpResponse:
    user = player(request)
    key, begun_at = request.session.get(NEW_KEY, ("", 0))
    if clock.now_ms() - begun_at > SETUP_LASTS_MS:
        return redirect("accounts:factor")

    def turn_on(otp: str) -> HttpResponse:
        request.session[NEW_CODES] = factors.turn_on(user, key, otp)
        del request.session[NEW_KEY]
        asking_again.note_proof(request, user)
        return redirect("accounts:factor")

    device = factors.draft(user, key)
    context = {"link": device.config_url, "key": " ".join(wrap(b32encode(device.bin_key).decode(), 4))}
    return form_page(request, "accounts/factor_setup.html", forms.FirstCodeForm, turn_on, context)


@account_required
def verify(request: HttpRequest) -> HttpResponse:
    user = player(request)
    if request.method == "POST" and not user.email_verified_at:
        addresses.send_link(user, shareable_origin(origin_of(request)))
        messages.success(request, _("A link is on its way to %(email)s.") % {"email": user.email})
        return redirect("accounts:verify")
    return render(request, "accounts/verify.html", {"sends_mail": addresses.site_sends_mail()})


@never_cache
def verify_link(request: HttpRequest, token: str) -> HttpResponse:
    """Outside the owner's session it takes a press, since mail servers open links by themselves."""
    owner = addresses.owner_of(token)
    if request.method != "POST" and request.user != owner:
        return render(request, "accounts/verify_link.html", {"owner": owner})
    addresses.verify(owner)
    messages.success(request, _("Your e-mail address is verified."))
    return redirect("accounts:account" if request.user == owner else "home")


@never_cache
@account_required
def sessions(request: HttpRequest) -> HttpResponse:
    user, here = player(request), request.session.session_key
    if request.method == "POST":
        if (browser := request.POST.get("browser", "")).isdecimal():
            browsers.end_session(user, int(browser[:18]))
        elif token := request.POST.get("token"):
            browsers.end_token(user, token)
        elif "others" in request.POST:
            browsers.end_all(user, except_session=here)
        messages.success(request, _("That access has been ended."))
        return redirect("accounts:sessions")
    rows = sorted(browsers.browsers_of(user), key=lambda browser: browser.session_id != here)
    listed = [(browser, browsers.name_of(browser), browser.session_id == here) for browser in rows]
    return render(request, "accounts/sessions.html", {"browsers": listed, "tokens": browsers.tokens_of(user)})
