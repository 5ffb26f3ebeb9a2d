from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from mindsoccer.teams.models import CREST_FOLDER
from mindsoccer.teams.people import access


@require_safe
def team(request: HttpRequest, team_id: int) -> HttpResponse:
    return render(request, "teams/team.html", {"team": access.find_team(team_id)})


@require_safe
def crest(request: HttpRequest, name: str) -> FileResponse:
    try:
        file = default_storage.open(f"{CREST_FOLDER}/{name}.jpg")
    except OSError:
        raise Http404 from None
    return FileResponse(file, content_type="image/jpeg", headers={"Cache-Control": "max-age=2592000, immutable"})
