"""Who is asking, for views."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any
from urllib.parse import urlencode, urlsplit, urlunsplit

from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from rest_framework.request import Request

from mindsoccer.accounts.models import User
from mindsoccer.accounts.signing_in import services
from mindsoccer.errors import Refused, Unauthenticated
from mindsoccer.inputs.throttle import client_address
from mindsoccer.submissions.refused import page_of

View = Callable[..., HttpResponse]


def player(request: HttpRequest | Request) -> User:
    if not isinstance(request.user, User):
        raise Unauthenticated(_("Log in first."))
    return request.user


@contextmanager
def player_or_new_guest(request: HttpRequest, name: str) -> Iterator[User]:
    """A visitor becomes a guest called `name`, unless what they came to do is refused."""
    if isinstance(request.user, User):
        yield request.user
        return
    with transaction.atomic():
        guest = services.create_guest(request, name)
        try:
            yield guest
        except Refused:
            # In a hall, many first try a name that is taken.
            services.GUESTS.refund(client_address(request))
            raise
    auth.login(request, guest)


def player_required(view: View) -> View:
    """Lets guests in. A visitor is asked for a name, and comes back."""
    return _gate(view, lambda user: None if user else "accounts:guest")


def account_required(view: View) -> View:
    """A visitor is sent to log in, and a guest to sign up."""
    return _gate(view, lambda user: "accounts:login" if not user else "accounts:signup" if user.is_guest else None)


def next_url(request: HttpRequest) -> str:
    target = request.POST.get("next") or request.GET.get("next") or ""
    return target if target.startswith("/") and url_has_allowed_host_and_scheme(target, None) else reverse("home")


def _gate(view: View, detour_for: Callable[[User | None], str | None]) -> View:
    @wraps(view)
    def gated(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        detour = detour_for(request.user if isinstance(request.user, User) else None)
        if detour is None:
            return view(request, *args, **kwargs)
        if request.headers.get("HX-Request"):
            raise Unauthenticated(_("Log in first."))
        back = request.get_full_path()
        if request.method != "GET":
            page = urlsplit(page_of(request) or reverse("home"))
            back = urlunsplit(("", "", page.path, page.query, ""))
        if request.method == "POST" and not request.user.is_authenticated:
            messages.error(request, _("Nothing was done, because you are not logged in."))
        return redirect(f"{reverse(detour)}?{urlencode({'next': back})}")

    return gated
