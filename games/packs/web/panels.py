"""What this app shows in other apps' pages."""

from typing import Any

from django.template import Context

from games.packs.access import is_still_there


def still_there(context: Context) -> dict[str, Any] | None:
    return {} if is_still_there(context["room"].options.get("pack")) else None
