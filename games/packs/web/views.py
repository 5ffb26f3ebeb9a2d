from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.packs import access
from mindsoccer.accounts.web.access import player, player_required


@player_required
def mine(request: HttpRequest) -> HttpResponse:
    return render(request, "packs/mine.html", {"packs": access.playable_packs(player(request))})


def pack(request: HttpRequest, pack_id: int) -> HttpResponse:
    return render(request, "packs/pack.html", {"pack": access.playable_pack(request.user, pack_id)})
