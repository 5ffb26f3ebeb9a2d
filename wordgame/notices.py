"""What the word game writes in chats, inboxes and wallet statements."""

from datetime import timedelta
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from mindsoccer.accounts.models import User
from mindsoccer.live.rooms import snapshots
from mindsoccer.social.conversations import chat
from mindsoccer.social.notifications import inbox
from mindsoccer.social.notifications.inbox import Data, EntryAction, EntryCard
from wallet import causes
from wordgame.rules.game import other

HINT = causes.CauseKind("word_hint", gettext_lazy("Word game: a hint"))
PEEK = causes.CauseKind("word_peek", gettext_lazy("Word game: a peek"))
EXCHANGE = causes.CauseKind("word_exchange", gettext_lazy("Word game: an exchange of tiles"))
REPLAY = causes.CauseKind("word_replay", gettext_lazy("Five-day tournament: a replay"))
PRIZE = causes.CauseKind("word_prize", gettext_lazy("Five-day tournament: first place"))


def _describe_line(data: dict[str, Any]) -> str:
    wordings = {
        "word": _("%(name)s played %(word)s: %(points)d pts"),
        "discard": _("%(name)s discarded two tiles."),
        "exchange": _("%(name)s exchanged all their tiles."),
        "pass": _("%(name)s passed."),
        "peek": _("%(name)s peeked at the other rack."),
    }
    return wordings[data["action"]] % data


def _describe_reminder(user: User, data: Data) -> EntryCard:
    room = snapshots.snapshot(data["room"])
    text = _("Less than 24 hours left to play against %(name)s, or you lose by forfeit.")
    url = reverse("live:room", args=[room.code])
    rival = room.team_name(other(room.viewer(user.pk).side))
    return EntryCard(text % {"name": rival}, url, "alarm-clock", actions=[EntryAction(_("Play"), url)])


LINE = chat.GameMessageKind("word-turn", _describe_line)
REMINDER = inbox.EntryKind("word-reminder", inbox.TURNS, _describe_reminder, push_for=timedelta(hours=12))
