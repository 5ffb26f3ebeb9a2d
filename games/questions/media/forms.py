"""The fields that give a question its picture or sound. `games/media/fields.html` draws them."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from games.questions.content import rules
from games.questions.content.records import Record, tidy
from games.questions.media import addresses, cleaning, files
from games.questions.media.models import MediaFile
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.inputs.images import MEGABYTE


class MediaFields(forms.Form):
    """Mix it into a question's form. Call `start_media` in `__init__`, and `with_media` in `clean`."""

    media_upload = forms.FileField(
        label=_("Picture or sound"),
        help_text=_("A JPEG, PNG, WebP or HEIC picture, or an MP3, M4A, Ogg or WAV sound of 60 s and 5 MB at most."),
        required=False,
        widget=forms.FileInput({"accept": cleaning.ACCEPT}),
    )
    # A file that came with a form that was then refused, since a browser will not fill a file field again.
    media_sent = forms.CharField(required=False, widget=forms.HiddenInput)
    media_remove = forms.BooleanField(label=_("Remove it"), required=False)
    media_description = forms.CharField(
        label=_("Description"),
        help_text=_("For players who cannot see or hear it. If it gives the answer away, it waits for the answer."),
        required=False,
        max_length=rules.LONGEST["media_description"],
    )
    media_credit = forms.CharField(
        label=_("Credit"),
        help_text=_("Its author and licence. Players read it with the answer."),
        required=False,
        max_length=rules.LONGEST["media_credit"],
    )

    def start_media(self, stored: Record, *, sender: User, owner: User | None) -> None:
        """`owner` is the account whose quota a new file counts against: None for the bank."""
        self._sender, self._owner, self._shown = sender, owner, stored
        most = cleaning.MAX_SENT_MEGABYTES
        too_large = _("This file is too large: %(limit)d MB at most.") % {"limit": most}
        self.fields["media_upload"].widget.attrs |= {
            "data-most-bytes": str(most * MEGABYTE),
            "data-too-large": too_large,
        }
        texts = {name: getattr(stored, name) for name in ("media_description", "media_credit")}
        self.initial = {**self.initial, **texts}

    @property
    def media_preview(self) -> dict[str, Any] | None:
        return addresses.for_author(self._shown, self._sender)

    def with_media(self, record: Record) -> Record:
        """`record`, with what these fields say. A file that is refused becomes an error of its field."""
        typed = self.cleaned_data
        name = self._received() or ("" if typed.get("media_remove") else self._sent_before() or self._shown.media)
        texts = typed if name else {}
        description, credit = tidy(texts.get("media_description", "")), tidy(texts.get("media_credit", ""))
        record = replace(record, media=name, media_description=description, media_credit=credit)
        if name:
            self._shown = record
        return record

    def _received(self) -> str:
        if not (upload := self.cleaned_data.get("media_upload")):
            return ""
        try:
            name = files.receive(upload, sender=self._sender, owner=self._owner, field="media_upload").name
        except Refused as refusal:
            self.add_error("media_upload", str(refusal))
            return ""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[self.add_prefix("media_sent")] = f"{name}:{addresses.author_signature(self._sender, name)}"
        self.data.pop(self.add_prefix("media_remove"), None)
        return name

    def _sent_before(self) -> str:
        name, _colon, signature = self.cleaned_data.get("media_sent", "").partition(":")
        is_own = constant_time_compare(signature, addresses.author_signature(self._sender, name))
        return str(name) if is_own and MediaFile.objects.filter(pk=name).exists() else ""
