"""What this app puts on the home page."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.template import Context
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from games.selfpaced import overview
from mindsoccer.days import site_today
from mindsoccer.home.to_do import ToDo, Urgency
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.models import Result

_latest_result = Prepared(lambda user: Result.objects.filter(user=user).order_by("-finished_at", "-pk")[:1])


def today(context: Context) -> dict[str, Any]:
    """The template calls these two when it has not kept this `stamp`: they change with the day, and with each game."""
    user = context["request"].user
    stamp = (site_today(), user.pk, user.pk and [result.pk for result in _latest_result(user.pk)])
    return {"today": partial(overview.today, user), "due": partial(overview.due_count, user), "stamp": stamp}


def to_do(context: Context) -> Iterator[ToDo]:
    for begun in overview.under_way(context["user"]):
        closes = formats.date_format(timezone.localtime(begun.closes_at), "DATETIME_FORMAT")
        detail = _("To be played by %(date)s.") % {"date": closes}
        room = reverse("live:room", args=[begun.room_code])  # type: ignore[attr-defined]
        yield ToDo(Urgency.SCHEDULED, "backpack", _("To finish"), begun.title, detail, room, _("Resume"))
