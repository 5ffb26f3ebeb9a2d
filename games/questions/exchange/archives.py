"""A ZIP of a sheet and its files, as people make one. Nothing in it is ever written to disk under its own name."""

import copy
import io
import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from games.questions.judge import fold
from mindsoccer.errors import Invalid, TooLarge
from mindsoccer.inputs.images import MEGABYTE

MAX_MEMBERS = 10_000
MAX_UNPACKED_BYTES = 300 * MEGABYTE
# By preference: a text file beside a workbook is only its notice.
SHEETS = ((".xlsx", ".csv", ".tsv", ".json"), (".gift", ".txt"))
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)
# What macOS, Windows and an open spreadsheet leave in a folder.
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.[^/]|~\$|thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_document(content: bytes) -> bool:
    """Office and OpenDocument files are ZIPs too."""
    try:
        names = opened(content).namelist()
    except DAMAGE:
        return b"[Content_Types].xml" in content or b"docProps/" in content
    return any(name.startswith("xl/") or name in ("[Content_Types].xml", "mimetype") for name in names)


def opened(content: bytes) -> zipfile.ZipFile:
    # Counted first, since the list of a million empty files would itself fill the memory.
    if content.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise TooLarge(_("This archive holds over %(most)d files. Split it into several.") % {"most": MAX_MEMBERS})
    return zipfile.ZipFile(io.BytesIO(content))


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Never inflates more than the member declares, which `ZipFile.read` would. Raises one of `DAMAGE`."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile  # Other methods cannot be stopped halfway.
    longer = copy.copy(member)
    longer.file_size += 1
    with archive.open(longer) as file:
        data = file.read(longer.file_size)
    if len(data) > member.file_size:
        raise zipfile.BadZipFile
    return data


class Archive:
    def __init__(self, content: bytes) -> None:
        try:
            self._zip = opened(content)
        except DAMAGE as error:
            raise _damaged() from error
        members = self._zip.infolist()
        _check(members)
        files = ((_name_of(member), member) for member in members)
        self._members = {name: member for name, member in files if not (name.endswith("/") or _LITTER.search(name))}
        self.sheet = self._find_sheet()
        self.files = [name for name in self._members if name != self.sheet]
        self._by_last_part: defaultdict[str, list[str]] = defaultdict(list)
        for name in self.files:
            path = PurePosixPath(_loose(name))
            for last in {path.name, path.stem}:
                self._by_last_part[last].append(name)

    def size(self, name: str) -> int:
        return self._members[name].file_size

    def read(self, name: str) -> bytes:
        try:
            return unpack(self._zip, self._members[name])
        except DAMAGE as error:
            raise _damaged() from error

    def find(self, typed: str) -> list[str]:
        """The files that a cell may mean, under the strictest reading that finds any."""
        typed = unicodedata.normalize("NFC", typed.replace("\\", "/").strip('"'))
        candidates = self._by_last_part.get(PurePosixPath(_loose(typed)).name, [])
        folder = self.sheet[: self.sheet.rfind("/") + 1]
        spellings: tuple[Callable[[str], str], ...] = (str, str.casefold, _loose)
        for spelt in spellings:
            wanted = _parts(spelt(typed))
            for has_extension in (True, False):
                paths = {name: _parts(spelt(name.removeprefix(folder)), has_extension) for name in candidates}
                same = [name for name, path in paths.items() if path == wanted]
                # A cell may leave out the file's folder, or give its whole path on the author's computer.
                nested = [name for name, path in paths.items() if path[-len(wanted) :] == wanted[-len(path) :]]
                if same or nested:
                    return same or nested
        return []

    def _find_sheet(self) -> str:
        for suffixes in SHEETS:
            found = sorted(name for name in self._members if name.lower().endswith(suffixes))
            if len(found) > 1:
                raise Invalid(_("This ZIP holds several sheets: %(names)s. Keep one.") % {"names": listed(found)})
            if found:
                return found[0]
        raise Invalid(_("This ZIP holds no sheet of questions. Add one, saved as XLSX or CSV."))


def listed(names: list[str]) -> str:
    return ", ".join(name[-60:] for name in names[:5]) + "…" * (len(names) > 5)


def _check(members: list[zipfile.ZipInfo]) -> None:
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        message = _("Unpacked, this ZIP is over %(most)d MB. Split it into several.")
        raise TooLarge(message % {"most": MAX_UNPACKED_BYTES // MEGABYTE})
    for member in members:
        if _OUTSIDE.search(name := _name_of(member)):
            message = _("This ZIP names a path outside itself: “%(name)s”. Zip the folder again.")
            raise Invalid(message % {"name": name[:80]})
        if member.flag_bits & _ENCRYPTED:
            raise Invalid(_("This ZIP has a password. Zip the folder again, without one."))


def _name_of(member: zipfile.ZipInfo) -> str:
    """Without saying so, macOS writes names in UTF-8, and a French Windows in its DOS code page."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        written = member.orig_filename.encode("cp437")
        try:
            name = written.decode()
        except UnicodeDecodeError:
            name = written.decode("cp850")
    return unicodedata.normalize("NFC", name.replace("\\", "/")).removeprefix("./")


def _loose(name: str) -> str:
    return re.sub(r"\.jpeg$", ".jpg", fold(name).replace("’", "'"))


def _parts(name: str, with_extension: bool = True) -> list[str]:
    """Windows hides extensions, so people leave them out."""
    parts = [part for part in name.split("/") if part not in ("", ".", "..")] or [""]
    return parts if with_extension else [*parts[:-1], PurePosixPath(parts[-1]).stem]


def _damaged() -> Invalid:
    return Invalid(_("This ZIP is damaged, or compressed in an unusual way. Zip the folder again."))
