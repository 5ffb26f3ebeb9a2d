from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from mindsoccer.accounts.web.access import account_required, player
from mindsoccer.errors import Refused
from mindsoccer.live.kinds import all_kinds
from mindsoccer.live.people import challenges, room_chat
from mindsoccer.live.rooms import snapshots
from mindsoccer.social.people import directory, friends


@account_required
def challenge(request: HttpRequest, user_id: int) -> HttpResponse:
    user, friend = player(request), directory.person(user_id)
    friends.require_friend(user, friend)
    if request.method == "POST":
        kind, _colon, variant = request.POST.get("game", "").partition(":")
        try:
            room = challenges.challenge(user, friend, kind, variant)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, _("Your challenge is on its way to %(name)s.") % {"name": friend.name})
            return redirect(room)
    games = [
        (kind, [(variant, kind.title(variant)) for variant in kind.challenge_variants()])
        for kind in all_kinds().values()
        if kind.challenge_variants()
    ]
    context = {"friend": friend, "games": games, "online": directory.online_among([friend])}
    return render(request, "live/challenge.html", context)


def friends_to_invite(request: HttpRequest, code: str) -> HttpResponse:
    room = snapshots.snapshot(code)
    people = list(friends.friends_of(player(request)).exclude(pk__in=room_chat.people_in(room)))
    online = directory.online_among(people)
    people.sort(key=lambda friend: friend.pk not in online)
    context = {"code": room.code, "friends": people, "online": online, "invited": challenges.invited_to(room.code)}
    return render(request, "live/friends_to_invite.html", context)


@require_POST
def invite(request: HttpRequest, code: str, user_id: int) -> HttpResponse:
    challenges.invite(code, player(request), directory.person(user_id))
    return friends_to_invite(request, code)


@require_POST
@account_required
def accept(request: HttpRequest, code: str) -> HttpResponse:
    try:
        return redirect(challenges.accept(code, player(request)))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("social:inbox")


@require_POST
@account_required
def decline(request: HttpRequest, code: str) -> HttpResponse:
    challenges.decline(code, player(request))
    return redirect("social:inbox")
