"""The wallet's part of shared pages."""

from typing import Any

from django.conf import settings
from django.template import Context

from mindsoccer.accounts.models import User
from wallet import ledger
from wallet.models import Funding
from wallet.payments import funding, providers
from wallet.rewards import earning


def summary(context: Context) -> dict[str, Any] | None:
    user = context["request"].user
    return {"balances": ledger.balances(user)} if isinstance(user, User) and user.has_account else None


def room_gains(context: Context) -> dict[str, Any] | None:
    player = context["viewer"].id
    return {"coins": coins} if player and (coins := earning.coins_of_game(context["room"].id, player)) else None


def desk(context: Context) -> dict[str, Any] | None:
    if not (settings.MONEY and context["request"].user.is_admin):
        return None
    counts = {"waiting": funding.pending().count(), "to_check": Funding.objects.to_check().count()}
    return {**counts, "gateway": providers.gateway()}
