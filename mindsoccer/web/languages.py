from django.conf import settings
from django.http import HttpRequest
from django.utils import translation


def language_of(request: HttpRequest, chosen: str = "") -> str:
    """Pages follow the account's choice, else the browser's cookie, else French.

    Many French speakers' phones are set to English, so only the API, which has no switch, follows `Accept-Language`.
    """
    if request.path.startswith("/api/"):
        return translation.get_language_from_request(request)
    language = chosen or request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
