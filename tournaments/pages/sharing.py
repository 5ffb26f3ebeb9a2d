"""A tournament's link preview, and its bracket and tables as pictures to save."""

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from mindsoccer.errors import Refused
from mindsoccer.inputs.throttle import Limit, client_address
from mindsoccer.sharing.previews import Preview
from tournaments.lifecycle import planning
from tournaments.models import Tournament
from tournaments.pages import pictures
from tournaments.people import access

DRAWINGS = Limit("tournament-picture", 20, 60)
# A player may change their name, which the tournament's version does not follow.
KEPT_SECONDS = 60


def preview_of(tournament: Tournament) -> Preview:
    if tournament.unique_url or not tournament.is_published:
        return Preview(_("A private tournament"), detail=_("Open the link to see it."))
    terms = f"{tournament.game_title} · {tournament.get_format_display()}"
    return Preview(str(tournament), tournament.get_status_display(), terms)


@require_safe
def picture(request: HttpRequest, ref: str, sheet: str) -> HttpResponse:
    tournament = access.find_tournament(ref, request.user)
    key = f"tournament-picture:{tournament.pk}:{tournament.version}:{sheet}:{get_language()}"
    if (png := cache.get(key)) is None:
        DRAWINGS.spend(request.user.pk or client_address(request))
        if (state := planning.state_of(tournament)) is None:
            raise Refused(_("There is nothing to picture until the draw is made."))
        png = pictures.bracket(state) if sheet == "bracket" and tournament.is_knock_out else pictures.tables(state)
        cache.set(key, png, KEPT_SECONDS)
    saved_as = content_disposition_header(True, f"{slugify(str(tournament)) or tournament.pk}-{sheet}.png")
    return HttpResponse(png, "image/png", headers={"Content-Disposition": saved_as, "Cache-Control": "private"})
