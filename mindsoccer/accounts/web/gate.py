"""Stands before the pages that `asking_again` lists, and before the whole admin where a second factor is required."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from mindsoccer.accounts.guarding import asking_again, factors
from mindsoccer.accounts.models import User
from mindsoccer.accounts.web import forms
from mindsoccer.accounts.web.access import account_required, next_url, player
from mindsoccer.submissions import keys, once, refused
from mindsoccer.web.forms import form_page

INTERRUPTED = "interrupted_form"


class GateMiddleware(MiddlewareMixin):
    """Comes before `OnceMiddleware`, which would take the detour for the form's outcome, and repeat it."""

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        match, user = request.resolver_match, request.user
        if not match or request.path.startswith("/api/") or not (isinstance(user, User) and user.has_account):
            return None
        if match.namespace == "admin" and factors.is_missing(user):
            return redirect("accounts:factor")
        if not asking_again.guards(match.view_name, user) or asking_again.has_proof(request, user):
            return None
        if keys.showing_of(request):
            if reply := once.reply_already_given(request, keys.key_of(request)):
                return reply
            request.session[INTERRUPTED] = [request.get_full_path(), refused.typed_form(request)]
        return redirect(f"{reverse('accounts:confirm')}?{urlencode({'next': request.get_full_path()})}")


@never_cache
@sensitive_post_parameters("current_password", "otp")
@account_required
def confirm(request: HttpRequest) -> HttpResponse:
    user = player(request)

    def prove(**proof: str) -> HttpResponse:
        asking_again.check(user, **proof)
        asking_again.note_proof(request, user)
        page, typed = request.session.pop(INTERRUPTED, ("", ""))
        if page == next_url(request):
            messages.warning(request, _("Nothing has been done yet. Check this form, and send it again."), typed)
        return redirect(next_url(request))

    has_factor = factors.has_one(user)
    form = forms.CodeForm if has_factor else forms.CurrentPasswordForm
    return form_page(request, "accounts/confirm.html", form, prove, {"next": next_url(request), "by_code": has_factor})
