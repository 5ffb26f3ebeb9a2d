"""The page on which an organiser makes the draw before the start, and moves entries between groups."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from mindsoccer.accounts.web.access import player
from tournaments.admin.base import OwnAdmin
from tournaments.admin.forms import GroupsForm
from tournaments.lifecycle import draw_making, planning
from tournaments.lifecycle.locking import require_status
from tournaments.models import Status, Tournament


def page(admin: OwnAdmin, request: HttpRequest, tournament: Tournament) -> HttpResponse:
    require_status(tournament, Status.OPEN)
    if lots := request.POST.get("lots"):
        draw_making.make_draw(tournament, player(request), afresh=lots == "afresh")
        return redirect(request.path)

    def submit(seen_version: int | None, **typed: int | str) -> HttpResponse:
        groups = {int(user): int(group) for user, group in typed.items() if group}
        draw_making.set_groups(tournament, player(request), groups, seen_version=seen_version)
        messages.success(request, _("The draw is saved."))
        return redirect(request.path)

    entries = {entry.user_id: entry for entry in tournament.registrations.entered().select_related("user")}
    drawn = planning.provisional_draw(tournament, list(entries.values()))
    groups = [[entries[each] for each in members] for members in drawn.record.groups] if drawn else []
    first_round = [each.players for each in drawn.fixtures if each.spot.round == 1] if drawn and not groups else []
    pairs = [[entries[each] for each in pair if each] for pair in first_round]
    form = partial(GroupsForm, groups=groups, version=tournament.version)
    context = {"tournament": tournament, "is_drawn": bool(drawn), "pairs": pairs, "count": len(entries)}
    return admin.ask(request, "draw", _("The draw"), submit, form, **context)
