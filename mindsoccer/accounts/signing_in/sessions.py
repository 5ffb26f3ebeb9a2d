"""What a request does to the life of the session that it came with."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_max_age

from mindsoccer import clock
from mindsoccer.accounts.signals import session_replaced
from mindsoccer.realtime.socket import close_ended_sockets

ARRIVED_AS = "mindsoccer.arrived_as"
RENEWED_ON = "renewed_on"


def note_arrival(request: HttpRequest) -> None:
    request.META[ARRIVED_AS] = request.session.get(auth.SESSION_KEY)


def close_sockets_if_ended(request: HttpRequest) -> None:
    """Any view may end a session: a logout, the admin's too, or a login as someone else."""
    former, former_key = request.META[ARRIVED_AS], request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    if former and request.session.session_key != former_key:
        is_same_player = request.session.get(auth.SESSION_KEY) == former
        close_ended_sockets(int(former), renewed=former_key if is_same_player else None)
        if is_same_player and not request.session.session_key:
            # A session has no key until it is first saved.
            request.session.save()
        new_key = request.session.session_key if is_same_player else None
        session_replaced.send(None, user_id=int(former), former_key=former_key, new_key=new_key)


def prolong(request: HttpRequest, response: HttpResponse) -> None:
    """Once a day. A session that has changed is saved with its whole life ahead of it, and so is its cookie."""
    today = clock.now().date().isoformat()
    # What a cache may keep, such as a photo, must carry no cookie.
    if auth.SESSION_KEY in request.session and request.session.get(RENEWED_ON) != today and not get_max_age(response):
        request.session[RENEWED_ON] = today
