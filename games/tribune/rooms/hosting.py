"""What the host does, from their page or from the JSON socket."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.tribune.rooms import roster
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.live.models import Room
from mindsoccer.live.rooms.changes import Change, changing
from mindsoccer.live.rooms.moves import require_playing

# Each is also the command that the kind gets.
IN_PLAY = ("next", "pause", "resume", "accept", "refuse", "void", "restore", "end")
AT_ANY_TIME = ("lock", "unlock", "rename", "remove", "readmit")
# These act on one question, so they must not fall on the next.
ON_A_QUESTION = ("next", "accept", "refuse", "void", "restore")


class ActionForm(forms.Form):
    action = forms.ChoiceField(choices=[(name, name) for name in (*IN_PLAY, *AT_ANY_TIME)])
    # What the host had in front of them.
    number = forms.IntegerField(required=False)
    phase = forms.CharField(required=False)
    answer = forms.CharField(required=False)
    player = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)
    name = forms.CharField(required=False)
    table = forms.CharField(required=False)


def require_host(room: Room, user_id: int | None) -> Room:
    if user_id is None or room.host_id != user_id:
        raise Forbidden(_("Only the host can do this."))
    return roster.require_tribune(room)


def act(code: str, user: User, given: Mapping[str, Any]) -> None:
    with changing(code) as change:
        require_host(change.room, user.pk)
        form = ActionForm({name: value for name, value in given.items() if isinstance(value, str | int)})
        if not form.is_valid():
            message = _("The host's actions are: %(names)s.") % {"names": ", ".join((*IN_PLAY, *AT_ANY_TIME))}
            raise Invalid(message if "action" in form.errors else _("This request is malformed."), code="malformed")
        fields = form.cleaned_data
        if fields["action"] in IN_PLAY:
            _lead(change, fields)
        else:
            _keep_door(change, fields)


def _lead(change: Change, fields: dict[str, Any]) -> None:
    require_playing(change)
    state = change.room.state
    is_stale = fields["number"] not in (None, state["number"]) or fields["phase"] not in ("", state["phase"])
    if is_stale and fields["action"] in ON_A_QUESTION:
        raise Refused(_("The game had just moved on, so this was not done."), code="late")
    change.apply(fields["action"], payload={"answer": fields["answer"]})


def _keep_door(change: Change, fields: dict[str, Any]) -> None:
    """Names can be mended after the end too, for the report."""
    room = change.room
    match fields["action"]:
        case "rename":
            roster.rename(room, fields["player"], fields["name"], fields["table"])
        case "readmit":
            roster.readmit(room, fields["player"])
        case "remove":
            roster.remove(room, fields["player"])
            if room.status == Room.Status.PLAYING:
                change.apply("left", payload={"player": fields["player"]})
        case action:
            change.update(options={**room.options, "locked": action == "lock"})
    change.update()
