"""What this app shows in other apps' pages."""

from typing import Any

from django.template import Context

from games.packs.models import Pack


def still_there(context: Context) -> dict[str, Any] | None:
    """A room outlives its pack, which can then no longer be reported."""
    pack = context["room"].options.get("pack")
    return {} if pack and Pack.objects.filter(pk=pack).exists() else None
