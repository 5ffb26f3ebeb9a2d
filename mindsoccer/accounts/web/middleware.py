from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.accounts.profile import zones
from mindsoccer.accounts.signing_in import sessions
from mindsoccer.web.languages import language_of


class UserMiddleware(AuthenticationMiddleware):
    """Gives a page the user itself, since it would go through Django's lazy proxy dozens of times."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if not request.path.startswith("/api/"):
            request.user = get_user(request)


class LanguageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        user = None if request.path.startswith("/api/") else request.user
        translation.activate(language_of(request, user.language if isinstance(user, User) else ""))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers.setdefault("Content-Language", translation.get_language() or settings.LANGUAGE_CODE)
        translation.deactivate()
        return response


class PlayerMiddleware(MiddlewareMixin):
    """Shows pages in the player's time zone, else the device's (the API stays in UTC), and notes their activity."""

    def process_request(self, request: HttpRequest) -> None:
        sessions.note_arrival(request)
        if request.path.startswith("/api/"):
            timezone.activate("UTC")
            return
        user, device = request.user, request.COOKIES.get(zones.COOKIE, "")
        zone = device if device in zones.known() else ""
        if isinstance(user, User):
            if zone and not user.time_zone:
                user.time_zone = zone
                user.save(update_fields=["time_zone"])
            zone = user.time_zone
        timezone.activate(zone or settings.TIME_ZONE)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        # By now the API has read its token too.
        if isinstance(user := request.user, User) and not user.was_just_seen:
            User.objects.filter(pk=user.pk).update(last_seen_at=clock.now())
        # A guest has no password to come back with.
        if isinstance(user, User) and user.is_guest:
            sessions.prolong(request, response)
        sessions.close_sockets_if_ended(request)
        return response
