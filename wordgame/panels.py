"""The word game's parts of shared pages."""

from typing import Any

from django.template import Context

from wordgame import games, statistics


def home_card(context: Context) -> dict[str, Any]:
    user = context["request"].user
    return {"waiting": sum(game.my_turn for game in games.under_way(user)) if user.is_authenticated else 0}


def profile(context: Context) -> dict[str, Any] | None:
    figures = None if context["profile"].is_bot else statistics.statistics_of(context["profile"])
    return {"figures": figures} if figures else None
