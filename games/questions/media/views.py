"""Serving a question's file. No header says its name, its date or its digest."""

import re
from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from rest_framework.exceptions import AuthenticationFailed

from games.questions.media import files
from games.questions.media.addresses import author_signature
from games.questions.media.models import MediaFile, RoomMedia
from mindsoccer.accounts.models import User
from mindsoccer.api.auth import BearerAuthentication

_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})")


@require_safe
def room_media(request: HttpRequest, token: str) -> HttpResponse:
    """The address is the key, since a projector needs nobody's login."""
    return _serve(request, get_object_or_404(RoomMedia.objects.select_related("file"), pk=token).file)


@require_safe
def author_media(request: HttpRequest, signature: str, name: str) -> HttpResponse:
    author = _caller(request)
    if author is None or not constant_time_compare(signature, author_signature(author, name)):
        raise Http404
    return _serve(request, get_object_or_404(MediaFile, pk=name))


def _caller(request: HttpRequest) -> User | None:
    with suppress(AuthenticationFailed):
        if bearer := BearerAuthentication().authenticate(request):
            user: User = bearer[0]
            return user
    return request.user if isinstance(request.user, User) else None


def _serve(request: HttpRequest, file: MediaFile) -> HttpResponse:
    """Safari plays no sound from a server that ignores `Range`."""
    data = files.read(file)
    if data is None:
        raise Http404
    # Or the middleware would compress it, and the ranges would count other bytes.
    request.META.pop("HTTP_ACCEPT_ENCODING", None)
    headers = {"Accept-Ranges": "bytes", "Cache-Control": "private, max-age=86400, immutable"}
    wanted = _wanted(request.headers.get("Range", ""), len(data))
    if wanted is None:
        return HttpResponse(data, file.content_type, headers=headers)
    if not wanted:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{len(data)}"})
    headers["Content-Range"] = f"bytes {wanted[0]}-{wanted[-1]}/{len(data)}"
    return HttpResponse(data[wanted.start : wanted.stop], file.content_type, status=206, headers=headers)


def _wanted(header: str, size: int) -> range | None:
    """None for the whole file, which RFC 9110 allows in answer to several ranges or to an invalid one."""
    match = _RANGE.fullmatch(header)
    if match is None or not any(match.groups()):
        return None
    first, last = match.groups()
    if not first:
        return range(max(size - int(last), 0), size)
    if last and int(last) < int(first):
        return None
    return range(int(first), min(int(last) + 1, size) if last else size)
