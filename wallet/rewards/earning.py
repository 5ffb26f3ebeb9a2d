"""Stars for a new account, and coins for finished games."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Sum
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from mindsoccer.accounts.models import User
from mindsoccer.live.kinds import presentation_of
from mindsoccer.live.models import Result, Room
from mindsoccer.social.notifications import inbox
from wallet import causes, ledger
from wallet.amounts import Currency, format_amount
from wallet.models import Account, Entry

WELCOME_STARS = 10
COINS_FOR_A_GAME = 10
COINS_FOR_A_WIN = 20
# Days are UTC's: a player can change their own time zone.
DAILY_COINS = 100
SHORTEST_FORFEIT = timedelta(minutes=2)


def _titles(ids: Collection[int]) -> dict[int, str]:
    rooms = Room.objects.filter(pk__in=ids).values_list("pk", "kind", "variant")
    return {pk: presentation_of(kind).title(variant) for pk, kind, variant in rooms}


WELCOME = causes.CauseKind("welcome", gettext_lazy("Welcome gift"))
GAME_PLAYED = causes.CauseKind("game_played", gettext_lazy("Game played: %(name)s"), names=_titles)


def welcome(user: User, **kwargs: Any) -> None:
    if ledger.grant(user, stars=WELCOME_STARS, key=f"welcome:{user.pk}", cause=WELCOME()):
        inbox.notify(user.pk, WELCOMED, "welcome", {"stars": WELCOME_STARS})


def reward_players(room: Room, **kwargs: Any) -> None:
    for result in room.results.select_related("user"):
        if result.user.has_account and (coins := _worth(room, result)):
            _reward(room, result, coins)


def coins_earned(user: User, day: date) -> int:
    """By the day on which games finished, not on which they were paid: a late signal cannot get round the cap."""
    midnight = datetime.combine(day, time(), UTC)
    results = Result.objects.filter(user=user, finished_at__gte=midnight, finished_at__lt=midnight + timedelta(days=1))
    return _coins_under([_key(room_id, user.pk) for room_id in results.values_list("room", flat=True)])


def coins_of_game(room_id: int, user_id: int) -> int:
    return _coins_under([_key(room_id, user_id)])


def _coins_under(keys: Collection[str]) -> int:
    entries = Entry.objects.filter(transfer__key__in=keys).exclude(account__role=Account.Role.HOUSE)
    return int(entries.aggregate(coins=Sum("amount", default=0))["coins"])


def _worth(room: Room, result: Result) -> int:
    won = result.outcome == Result.Outcome.WIN
    if room.ending == Room.Ending.PLAYED:
        return COINS_FOR_A_WIN if won else COINS_FOR_A_GAME
    lasted = room.started_at is not None and result.finished_at - room.started_at >= SHORTEST_FORFEIT
    return COINS_FOR_A_WIN if room.ending == Room.Ending.FORFEIT and won and lasted else 0


@transaction.atomic
def _reward(room: Room, result: Result, coins: int) -> None:
    user, day = result.user, result.finished_at.astimezone(UTC).date()
    # Two games that end at once take turns at the cap.
    ledger.lock([ledger.account_of(user, Currency.COINS)])
    key, earned = _key(room.pk, user.pk), coins_earned(user, day)
    coins = min(coins, DAILY_COINS - earned)
    if coins > 0 and not ledger.is_posted(key):
        ledger.grant(user, coins=coins, key=key, cause=GAME_PLAYED(room.pk, link=room.get_absolute_url()))
        inbox.notify(user.pk, EARNED, str(day), {"day": str(day), "coins": earned + coins}, renew=True)


def _key(room_id: int, user_id: int) -> str:
    return f"game:{room_id}:{user_id}"


def _welcome_card(user: User, data: inbox.Data) -> inbox.EntryCard:
    text = _("Welcome! Here are %(stars)s for the word game's powers.")
    return inbox.EntryCard(
        text % {"stars": format_amount(data["stars"], Currency.STARS)}, reverse("wallet:home"), "star"
    )


def _earned_card(user: User, data: inbox.Data) -> inbox.EntryCard:
    day, coins = date.fromisoformat(data["day"]), format_amount(data["coins"], Currency.COINS)
    text = _("Your games of %(day)s earned you %(coins)s.") % {
        "day": date_format(day, "MONTH_DAY_FORMAT"),
        "coins": coins,
    }
    detail = _("That is the most for one day.") if data["coins"] >= DAILY_COINS else ""
    return inbox.EntryCard(text, reverse("wallet:home"), "coins", detail)


WELCOMED = inbox.EntryKind("welcome-stars", inbox.REWARDS, _welcome_card, mail_after=None)
EARNED = inbox.EntryKind("game-coins", inbox.REWARDS, _earned_card, mail_after=timedelta(hours=1))
