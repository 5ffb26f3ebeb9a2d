"""How errors and refusals look outside the API's own views."""

import logging
import re

from django.conf import settings
from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from mindsoccer.api.envelope import failure_body
from mindsoccer.errors import NotFound, Refused
from mindsoccer.inputs import bodies, intake
from mindsoccer.submissions import keys, once
from mindsoccer.submissions.refused import send_back
from mindsoccer.web.languages import language_of

logger = logging.getLogger(__name__)

# No row has such an id, and SQLite cannot even compare it.
HUGE_ID = re.compile(r"/\d{19,}(/|$)")
NOTHING_HERE = gettext_lazy("There is nothing at this address. Check the link, or start again from home.")
# By the view that refused, the page where its reader can try again.
ONWARD = {
    "accounts:reset-confirm": ("accounts:reset", gettext_lazy("Ask for a new link")),
    "accounts:verify-link": ("accounts:verify", gettext_lazy("Ask for a new link")),
    "live:room": ("live:find", gettext_lazy("Join a game")),
}


class IntakeMiddleware(MiddlewareMixin):
    """Turns away what the databases cannot take, before the session is read. The API's parsers check its bodies."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            intake.check_text(request.path + request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""))
            intake.check_fields(request.GET)
            if not request.path.startswith("/api/"):
                intake.check_fields(request.POST)
            if HUGE_ID.search(request.path):
                raise NotFound(NOTHING_HERE)
        except Refused as refused:
            with translation.override(language_of(request)):
                return refusal(request, refused.status, str(refused), bare=True)
        return None


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return explain(request, exception)


def explain(request: HttpRequest, exception: Exception) -> HttpResponse | None:
    """The response to what a view raised, if that is a refusal."""
    # Digits in a query or a form may be a password or an answer, so only their use shows that they are too many.
    if isinstance(exception, OverflowError | DataError):
        logger.warning("A value sent to %s is out of range", request.path, exc_info=exception)
        exception = intake.number_too_large()
    if not isinstance(exception, Refused):
        return None
    message = str(exception)
    return send_back(request, message, exception.field) or refusal(request, exception.status, message)


def refusal(request: HttpRequest, status: int, message: str, *, bare: bool = False) -> HttpResponse:
    """A `bare` page needs neither the session nor the database."""
    if request.path.startswith("/api/"):
        return JsonResponse(failure_body(message), status=status)
    if request.headers.get("HX-Request"):
        # site.js shows the text of a failed htmx request as a toast.
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    onward = request.resolver_match and status < 500 and ONWARD.get(request.resolver_match.view_name)
    context = {"status": status, "message": message, "onward": onward}
    page = render_to_string("error.html", context, None if bare else request)
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("This request is too large, malformed, or sent to an address the site does not use.")
    return refusal(request, 400, message, bare=True)


def too_large(request: HttpRequest) -> HttpResponse:
    """For the server, which has stopped receiving the request."""
    with translation.override(language_of(request)):
        message = _("This weighs over %(limit)d MB. Go back, and choose a file within the limit that the form gives.")
        return refusal(request, 413, message % {"limit": bodies.most_bytes(request.path) // 2**20}, bare=True)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("Your account does not give access to this page.")
    return send_back(request, message) or refusal(request, 403, message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    gone = _("This no longer exists. It may have just been removed.")
    return send_back(request, gone) or refusal(request, 404, str(NOTHING_HERE))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Logging in changes the token, so the repeat of a form that logged its sender in arrives here."""
    return (
        (once.reply_already_given(request, keys.key_of(request)) if keys.showing_of(request) else None)
        or send_back(request, _("This page had expired, and nothing was done. Try again."), trusted=False)
        or refusal(request, 403, _("This page has expired. Go back, reload it and try again."))
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return refusal(request, 500, _("Something went wrong on our side. Try again in a moment."), bare=True)
