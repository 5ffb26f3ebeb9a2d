"""Takes a refused form back to its page. The message carries what was typed, which refused.js puts back."""

import json
from pathlib import PurePosixPath

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.http import url_has_allowed_host_and_scheme

from mindsoccer.submissions import keys

# Characters of typed text. A message too long for its cookie goes to the session, which a visitor must not fill.
MOST_KEPT = 100_000
MOST_KEPT_FOR_A_VISITOR = 1000


def send_back(
    request: HttpRequest, message: str, field: str | None = None, *, trusted: bool = True
) -> HttpResponse | None:
    """None unless a plain form on a page of ours sent the request. One that failed the CSRF check is not `trusted`."""
    if not keys.is_plain_form(request) or not (page := page_of(request, trusted=trusted)):
        return None
    messages.error(request, message, extra_tags=typed_form(request, field))
    return HttpResponseRedirect(page)


def typed_form(request: HttpRequest, field: str | None = None) -> str:
    """For a message's `extra_tags`."""
    return json.dumps({"action": request.path, "field": field, "typed": _typed(request)}, ensure_ascii=False)


def page_of(request: HttpRequest, *, trusted: bool = True) -> str | None:
    """The page of ours that showed the form, if that can be told."""
    if referrer := request.headers.get("Referer"):
        return referrer if url_has_allowed_host_and_scheme(referrer, request.get_host()) else None
    if trusted and keys.showing_of(request):
        # Some browsers withhold the referrer. An action's address lies under that of its page.
        return next((str(above) for above in PurePosixPath(request.path).parents if is_valid_path(str(above))), None)
    return None


def _typed(request: HttpRequest) -> dict[str, list[str]]:
    secret = {keys.TOKEN_FIELD, "showing", "otp", *getattr(request, "sensitive_post_parameters", ())}
    typed = {name: values for name, values in request.POST.lists() if name not in secret and "password" not in name}
    most = MOST_KEPT if request.user.is_authenticated else MOST_KEPT_FOR_A_VISITOR
    return typed if len(json.dumps(typed, ensure_ascii=False)) <= most else {}
