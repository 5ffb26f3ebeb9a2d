from collections.abc import Callable

from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from mindsoccer.accounts.models import PHOTO_FOLDER, Badge, SitePage, User
from mindsoccer.accounts.terms import pages
from mindsoccer.hosting.prepared import Prepared

# The "profile" slot is kept for a minute, or until one of these changes. Each is given the ids of the profile and of
# its reader, and must tell apart readers who are shown different things. Filled by `hooks.py`.
STAMPS: list[Callable[[int, int | None], object]] = []

_user = Prepared(lambda user: User.objects.filter(pk=user))
_badges = Prepared(lambda user: Badge.objects.filter(user=user))


@require_safe
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    if not (found := _user(user_id) if user_id < 2**63 else []):
        raise Http404
    stamp = [user_id, user_id == request.user.pk, *(read(user_id, request.user.pk) for read in STAMPS)]
    return render(request, "accounts/profile.html", {"profile": found[0], "badges": _badges(user_id), "stamp": stamp})


@require_safe
def photo(request: HttpRequest, name: str) -> FileResponse:
    try:
        file = default_storage.open(f"{PHOTO_FOLDER}/{name}.jpg")
    except OSError:
        raise Http404 from None
    # A new photo gets a new name.
    return FileResponse(file, content_type="image/jpeg", headers={"Cache-Control": "max-age=2592000, immutable"})


@require_safe
def site_page(request: HttpRequest, kind: str) -> HttpResponse:
    page = pages.find(kind)
    context = {"title": SitePage.Kind(kind).label, "written": page, "blocks": pages.blocks_of(page) if page else []}
    return render(request, "accounts/site_page.html", context)
