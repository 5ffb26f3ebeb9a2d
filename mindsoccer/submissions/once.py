"""Carries a form out once, and gives its repeats the same reply. The database arbitrates, so processes agree."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils.safestring import SafeData, mark_safe
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.realtime import turns
from mindsoccer.submissions import keys
from mindsoccer.submissions.models import Submission

KEPT_FOR = timedelta(days=1)
# The repeat of a form that opened a session opens one too, so that offer ends sooner.
SIGN_IN_KEPT_FOR = timedelta(minutes=15)
# By then the process that ran the view has died.
ABANDONED_AFTER = timedelta(minutes=5)
WAIT_SECONDS = 30
POLL_SECONDS = 0.1


def run_once(request: HttpRequest, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """A repeat that arrives while the first still runs waits for it, and takes its place if it fails."""
    key, sender = keys.key_of(request), keys.sender_of(request)
    if reply := reply_already_given(request, key):
        return reply
    give_up_at = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < give_up_at:
        running = {"expires_at": clock.now() + ABANDONED_AFTER}
        submission, is_first = Submission.objects.get_or_create(key=key, sender=sender, defaults=running)
        if is_first:
            return _run(request, submission, view)
        if _has_lapsed(submission):
            submission.delete()
        elif submission.reply is None:
            with turns.aside():
                time.sleep(POLL_SECONDS)
        else:
            if submission.session_hash:
                auth.login(request, submission.user)
            return _replay(request, submission)
    raise Refused(
        _("This was already sent, and is still being carried out. Check the result before you send it again.")
    )


def reply_already_given(request: HttpRequest, key: str) -> HttpResponse | None:
    """For whoever the first request served, even if it has changed their cookies since."""
    given = Submission.objects.filter(key=key, reply__isnull=False, expires_at__gt=clock.now())
    done = given.filter(user=request.user.pk).first()
    return _replay(request, done) if done else None


def _run(request: HttpRequest, submission: Submission, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    row, user_before = Submission.objects.filter(pk=submission.pk), request.user.pk
    try:
        response = view()
    except Exception:
        row.delete()
        raise
    if not _is_conclusive(response):
        row.delete()
        return response
    user = request.user if isinstance(request.user, User) else None
    if user_before and not user:
        # Whoever has the device next must not get back in by sending an old form again.
        Submission.objects.filter(user=user_before).delete()
    opened_session = request.session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    session_hash = user.get_session_auth_hash() if user and opened_session else ""
    reply = {
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "messages": _waiting_messages(request),
    }
    expires_at = clock.now() + (SIGN_IN_KEPT_FOR if session_hash else KEPT_FOR)
    row.update(user=user, session_hash=session_hash, reply=reply, expires_at=expires_at)
    return response


def _is_conclusive(response: HttpResponseBase) -> bool:
    """A form that worked leads elsewhere, or says nothing. A page is a form to correct, a question or a download."""
    return response.status_code in (204, 302, 303) or response.has_header("HX-Redirect")


def _has_lapsed(submission: Submission) -> bool:
    if submission.expires_at <= clock.now():
        return True
    if submission.session_hash and (user := submission.user):
        return not user.is_active or user.get_session_auth_hash() != submission.session_hash
    return False


def _replay(request: HttpRequest, submission: Submission) -> HttpResponse:
    reply = submission.reply
    assert reply is not None
    status, headers = reply["status"], reply["headers"]
    target = headers.get("Location")
    response = HttpResponseRedirect(target, headers=headers) if target else HttpResponse(headers=headers)
    response.status_code = status
    for cookie in reply["cookies"]:
        response.cookies.load(cookie)
    waiting = _waiting_messages(request)
    for level, text, is_markup in reply["messages"]:
        if (level, text, is_markup) not in waiting:
            messages.add_message(request, level, mark_safe(text) if is_markup else text)
    return response


def _waiting_messages(request: HttpRequest) -> list[tuple[int, str, bool]]:
    """Reads them without using them up. Those that carry a refused form are left out, with what was typed in it."""
    storage: Any = messages.get_messages(request)
    waiting = list(storage)
    storage.used = False
    for each in waiting:
        # The storage translates lazy text only in messages that have not been read.
        each.message = str(each.message)
    return [(each.level, each.message, isinstance(each.message, SafeData)) for each in waiting if not each.extra_tags]
