"""From the name in a row to a stored picture or sound."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from games.questions.exchange.archives import listed
from games.questions.exchange.items import Reading
from games.questions.media import files
from games.questions.media.cleaning import MAX_SENT_MEGABYTES
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused
from mindsoccer.inputs.images import MEGABYTE

_WEB_ADDRESS = re.compile(r"(https?|ftp)://|www\.|data:|=?IMAGE\(", re.IGNORECASE)


class Attachments:
    """Files are stored as they are met, so that the preview can show them. Those of a dropped import are swept."""

    def __init__(self, reading: Reading, owner: User | None, *, dry_run: bool) -> None:
        self.reading, self.owner, self.dry_run = reading, owner, dry_run
        # By name in the ZIP or place in the workbook: the stored name, or why there is none.
        self._met: dict[str, str | Invalid] = {}
        self._sizes: dict[str, int] = {}

    def stored_name(self, typed: str, present: str) -> str:
        """`present` is the file that the question already has. Raises `Invalid`."""
        if not typed:
            return ""
        if typed not in self.reading.pictures:
            if not (found := self._find(typed)):
                # An export's sheet was changed, and came back without its files.
                if present and PurePosixPath(typed).name == present:
                    return present
                raise self._missing(typed)
            typed = found
        if typed not in self._met:
            try:
                self._met[typed] = self._store(self._read(typed))
            except Refused as refusal:
                self._met[typed] = Invalid(_("“%(name)s”: %(reason)s") % {"name": typed[-80:], "reason": refusal})
        if isinstance(met := self._met[typed], Invalid):
            raise met
        return met

    def notes(self) -> Iterator[str]:
        if archive := self.reading.archive:
            names = (item.values.get("image") for item in self.reading.items)
            named = {found for typed in names if isinstance(typed, str) for found in archive.find(typed)}
            if unused := [name for name in archive.files if name not in named]:
                message = _("No row names these files, which are left out: %(names)s. Name them in an “Image” column.")
                yield message % {"names": listed(unused)}

    def _find(self, typed: str) -> str:
        if _WEB_ADDRESS.match(typed):
            raise Invalid(
                _("A web address is not fetched. Save the file, name it in this row, and zip it with the sheet.")
            )
        found = self.reading.archive.find(typed) if self.reading.archive else []
        if len(found) > 1:
            message = _("“%(name)s” could be several files: %(names)s. Write its whole path.")
            raise Invalid(message % {"name": typed[-80:], "names": listed(found)})
        return found[0] if found else ""

    def _missing(self, typed: str) -> Invalid:
        if self.reading.archive:
            return Invalid(_("The file “%(name)s” is not in the ZIP. Check its name.") % {"name": typed[-80:]})
        message = _("The file “%(name)s” is missing. Send a ZIP that holds the sheet and its files.")
        return Invalid(message % {"name": typed[-80:]})

    def _read(self, name: str) -> bytes:
        if read_picture := self.reading.pictures.get(name):
            return read_picture()
        assert self.reading.archive is not None
        if self.reading.archive.size(name) > MAX_SENT_MEGABYTES * MEGABYTE:
            raise Invalid(_("This file is too large: %(limit)d MB at most.") % {"limit": MAX_SENT_MEGABYTES})
        return self.reading.archive.read(name)

    def _store(self, data: bytes) -> str:
        file = files.keep(data, self.owner, pending=self._sizes, dry_run=self.dry_run)
        self._sizes[file.name] = file.size
        return file.name
