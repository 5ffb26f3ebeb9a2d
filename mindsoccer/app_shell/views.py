import hashlib
import json

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

NIGHT = "#071422"
# All that offline.html loads.
OFFLINE_FILES = ("css/site.css", "img/ball.svg", "app_shell/offline.js")


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("home")
    description = {
        "id": home,
        "name": "MindSoccer",
        "short_name": "MindSoccer",
        "description": _("Live quiz and word games"),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "categories": ["games", "education"],
        "icons": [_icon(size, purpose) for size in (192, 512) for purpose in ("any", "maskable")],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser replaces its worker when this text changes, so it names the static files and the offline page."""
    release = getattr(staticfiles_storage, "manifest_hash", "") + _offline_page()
    site = {
        "cache": f"mindsoccer-{hashlib.sha256(release.encode()).hexdigest()[:12]}",
        "static": settings.STATIC_URL,
        "offlinePage": reverse("app_shell:offline"),
        "offlineFiles": [static(name) for name in OFFLINE_FILES],
        "icon": static("app_shell/icon-192.png"),
        "badge": static("app_shell/badge.png"),
    }
    script = render_to_string("app_shell/sw.js", {"site": json.dumps(site)})
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    """One copy serves whoever uses the phone, so it knows nothing of the request, and speaks every language."""
    return render_to_string("app_shell/offline.html", {"languages": [code for code, _name in settings.LANGUAGES]})


def _icon(size: int, purpose: str) -> dict[str, str]:
    """The ball keeps within the circle that Android's masks leave, so one picture serves both purposes."""
    source = static(f"app_shell/icon-{size}.png")
    return {"src": source, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
