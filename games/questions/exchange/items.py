"""What every reader is given and gives back, and the limits that they share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from games.questions.exchange.archives import Archive, is_zip
from mindsoccer.errors import TooLarge
from mindsoccer.inputs.images import MEGABYTE

MAX_BYTES = 20 * MEGABYTE
# For a ZIP or a workbook, which may hold pictures and sounds: an account's whole quota, and a sheet.
MAX_ARCHIVE_BYTES = 110 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 50_000
MAX_COLUMNS = 200
# A title and some instructions may come before the header.
MAX_ROWS_ABOVE_HEADER = 30
# The fields that only an export has all of.
BOOKKEEPING = ("status", "key", "metadata")


@dataclass
class Options:
    """An editor's say in how a file is read. Whatever is empty is worked out from the file."""

    encoding: str = ""
    # One role for each column, from the left; "" leaves a column out.
    columns: list[str] = field(default_factory=list)
    # The source's name of a theme, to one of our slugs, or to "" to drop it.
    themes: dict[str, str] = field(default_factory=dict)
    # These three apply to rows that have none.
    default_theme: str = ""
    language: str = ""
    credit: str = ""
    typed: bool = False
    keep_status: bool = False
    # An item's place, to the values that an editor typed over it.
    mends: dict[str, dict[str, Any]] = field(default_factory=dict)
    # The number that the file gives to a question's first choice: 0 or 1.
    count_from: int | None = None
    # The id of the pack that takes the questions, in place of the bank.
    pack: int | None = None
    # Pictures and sounds are checked, and not stored.
    dry_run: bool = False
    # The site put a header above a pasted text, whose author counts lines without it.
    header_added: bool = False


@dataclass
class Item:
    """One question as the file gives it. `values` has texts and lists of texts, under the names of a record."""

    line: int
    values: dict[str, Any] = field(default_factory=dict)
    # Tells apart items on the same line: a sheet's name, or a rank in a JSON list.
    within: str = ""
    refusal: str = ""
    skip: str = ""
    notes: list[str] = field(default_factory=list)
    # The values that `refusal` is about, one of which a mend must change. Empty if it could be any.
    at_fault: tuple[str, ...] = ()
    # Texts that are not what their author typed, none of which a mend may keep.
    misread: list[str] = field(default_factory=list)
    # Its answer is known to be a choice's text, even if it looks like a rank.
    is_settled: bool = False
    # JSON gave the answer as a number and the choices as texts, which is how programs write an index.
    has_index: bool = False

    @property
    def place(self) -> str:
        return f"{self.line} ({self.within})" if self.within else str(self.line)

    @property
    def is_exported(self) -> bool:
        """What we wrote ourselves is taken to the letter."""
        return all(name in self.values for name in BOOKKEEPING)

    def refuse(self, reason: str, *at_fault: str) -> None:
        """The first reason stands."""
        if not self.refusal:
            self.refusal, self.at_fault = reason, at_fault


@dataclass
class Column:
    title: str
    role: str
    samples: list[str]


@dataclass
class Reading:
    format: str
    items: list[Item]
    # For the formats whose columns can be mapped by hand.
    columns: list[Column] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Why no item could be read, when a mapping would put it right.
    obstacle: str = ""
    # What an item's "image" may name: a file of the ZIP, or the cell of a picture that the workbook holds.
    archive: Archive | None = None
    pictures: dict[str, Callable[[], bytes]] = field(default_factory=dict)

    @property
    def is_export(self) -> bool:
        return all(item.is_exported for item in self.items)


def take_media(item: Item, name: str) -> None:
    """Notes what one of its cells or keys says of its file. Several may be for that, such as "Picture" and "Sound"."""
    if name and item.values.get("image"):
        item.refuse(_("A question has one picture or one sound, and this row has several. Keep one."), "image")
    item.values["image"] = item.values.get("image") or name


def missing_media() -> str:
    return _("It needs a picture, a sound or a video, which this format cannot carry. Add the file after the import.")


def check_size(size: int, start: bytes = b"") -> None:
    """`start` is the file's first bytes."""
    if size > (most := MAX_ARCHIVE_BYTES if is_zip(start) else MAX_BYTES):
        raise TooLarge(_("This file is over %(most)d MB. Split it into several.") % {"most": most // MEGABYTE})


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise TooLarge(_("This file has more than %(most)d rows. Split it into several.") % {"most": MAX_ROWS})
