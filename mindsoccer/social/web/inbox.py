from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from mindsoccer.accounts.web.access import player, player_required
from mindsoccer.social.notifications import inbox

PAGE_SIZE = 30


@never_cache
@player_required
def entries(request: HttpRequest) -> HttpResponse:
    user = player(request)
    page = Paginator(inbox.entries_of(user), PAGE_SIZE).get_page(request.GET.get("page"))
    cards = [(entry, card) for entry in page if (card := inbox.card_of(user, entry))]
    inbox.mark_read(user, [entry.pk for entry in page])
    template = "social/cards.html" if request.headers.get("HX-Target") == "cards" else "social/inbox.html"
    return render(request, template, {"page": page, "cards": cards})
