"""The pictures of an XLSX workbook, floating over a row or placed in a cell. openpyxl streams neither."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from xml.etree.ElementTree import Element, fromstring, iterparse

from PIL import Image

from games.questions.media.cleaning import MAX_SENT_MEGABYTES
from mindsoccer.inputs.images import clean_image

RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
# Drawings are measured in these units, and rows in points.
UNITS_A_POINT = 12_700
USUAL_ROW_POINTS = 15
LAST_ROW = 2**20
WHOLE, DEGREE = 100_000, 60_000
# Excel and Google Sheets fetch a picture with the first. WPS keeps its own behind the second.
_PICTURE_FORMULA = re.compile(r"\b(IMAGE|DISPIMG)\(")


@dataclass(frozen=True)
class Placed:
    line: int
    column: int
    # The workbook's member that holds it. Empty if the workbook only points to it.
    member: str
    # The cell's own text is then an error that means nothing.
    fills_cell: bool = False
    # The shares cut from the left, top, right and bottom.
    crop: tuple[float, ...] = ()
    degrees: float = 0


class WorkbookPictures:
    """Give it an archive whose members are known to be no larger than they say."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        # Some programs start a name with a slash.
        self.names = {name.lstrip("/"): name for name in archive.namelist()}

    def of_sheet(self, title: str) -> list[Placed]:
        sheets = self._xml("xl/workbook.xml").iterfind(".//{*}sheet")
        parts = self._relations("xl/workbook.xml")
        part = next((parts.get(each.get(f"{RELATION}id", "")) for each in sheets if each.get("name") == title), None)
        if part is None:
            return []
        xml = self.archive.read(self.names[part])
        if not any(sign in xml for sign in (b"drawing ", b' vm="', b"IMAGE(", b"DISPIMG(")):
            return []
        placed: list[Placed] = []
        heights = {0: float(USUAL_ROW_POINTS)}
        for _event, element in iterparse(io.BytesIO(xml)):
            match element.tag.rpartition("}")[2]:
                case "sheetFormatPr":
                    heights[0] = float(element.get("defaultRowHeight") or USUAL_ROW_POINTS)
                case "row":
                    if element.get("ht"):
                        heights[int(element.get("r", LAST_ROW))] = float(element.attrib["ht"])
                    placed += self._in_cells(element)
                    element.clear()
                case "drawing":
                    placed += self._floating(self._relations(part).get(element.get(f"{RELATION}id", ""), ""), heights)
        return placed

    def read(self, picture: Placed) -> bytes:
        """As the sheet shows it: what its author cropped away may well be the answer."""
        data = self.archive.read(self.names[picture.member])
        if not (any(picture.crop) or picture.degrees):
            return data
        whole = clean_image(io.BytesIO(data), field="image", max_megabytes=MAX_SENT_MEGABYTES)
        image = Image.open(io.BytesIO(whole.data))
        left, top, right, bottom = (share * side for share, side in zip(picture.crop, image.size * 2, strict=True))
        box = (left, top, max(image.width - right, left + 2), max(image.height - bottom, top + 2))
        shown = io.BytesIO()
        image.crop(box).rotate(-picture.degrees, expand=True, fillcolor="white").save(shown, "PNG", compress_level=1)
        return shown.getvalue()

    def _in_cells(self, row: Element) -> Iterator[Placed]:
        from openpyxl.utils import coordinate_to_tuple

        for cell in row.iterfind("{*}c[@r]"):
            member = self._cell_pictures.get(cell.get("vm", ""))
            if member is not None or _PICTURE_FORMULA.search(cell.findtext("{*}f", "")):
                line, column = coordinate_to_tuple(cell.attrib["r"])
                yield Placed(line, column - 1, member or "", fills_cell=True)

    @cached_property
    def _cell_pictures(self) -> dict[str, str]:
        """By a cell's `vm`, which leads through the metadata to a rich value, and from that to a relation."""
        metadata, relations = self._xml("xl/metadata.xml"), "xl/richData/richValueRel.xml"
        blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
        values = self._xml("xl/richData/rdrichvalue.xml").findall("{*}rv")
        structures = self._xml("xl/richData/rdrichvaluestructure.xml").findall("{*}s")
        targets = self._relations(relations)
        members = [targets.get(each.get(f"{RELATION}id", ""), "") for each in self._xml(relations)]
        found = {}
        for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc[1]") if values else (), 1):
            value = values[int(blocks[int(record.attrib["v"])].attrib["i"])]
            keys = (key.get("n") for key in structures[int(value.attrib["s"])])
            fields = dict(zip(keys, (each.text or "" for each in value.iterfind("{*}v")), strict=False))
            if index := fields.get("_rvRel:LocalImageIdentifier"):
                found[str(number)] = members[int(index)]
        return found

    def _floating(self, drawing: str, heights: dict[int, float]) -> Iterator[Placed]:
        targets = self._relations(drawing)
        for anchor in self._xml(drawing):
            for picture in anchor.iterfind(".//{*}pic"):
                member = targets.get(_attributes(picture, "blip").get(f"{RELATION}embed", ""), "")
                cut = _attributes(picture, "srcRect")
                crop = tuple(min(max(float(cut.get(side, 0)) / WHOLE, 0), 1) for side in "ltrb")
                degrees = int(_attributes(picture, "xfrm").get("rot", 0)) / DEGREE
                column = int(anchor.findtext("{*}from/{*}col", "0"))
                yield Placed(_line_under(anchor, heights), column, member, crop=crop, degrees=degrees)

    def _xml(self, part: str) -> Element:
        return fromstring(self.archive.read(self.names[part])) if part in self.names else Element("none")

    def _relations(self, part: str) -> dict[str, str]:
        """The members that a part points to, by id."""
        folder, name = posixpath.split(part)
        links = self._xml(f"{folder}/_rels/{name}.rels")
        paths = {link.get("Id", ""): posixpath.join("/", folder, link.get("Target", "")) for link in links}
        return {id_: member for id_, path in paths.items() if (member := posixpath.normpath(path)[1:]) in self.names}


def _attributes(parent: Element, tag: str) -> dict[str, str]:
    return next((each.attrib for each in parent.iterfind(f".//{{*}}{tag}")), {})


def _line_under(anchor: Element, heights: dict[int, float]) -> int:
    """The row of its top, unless it was dropped a little high and lies mostly on the next. Row 0 is the usual one."""

    def height(line: int) -> float:
        return heights.get(line, heights[0]) * UNITS_A_POINT

    def corner(name: str) -> tuple[int, int]:
        row, offset = (int(anchor.findtext(f"{{*}}{name}/{{*}}{part}", "0")) for part in ("row", "rowOff"))
        return row + 1, offset

    if anchor.find("{*}from") is None:
        return LAST_ROW
    line, top = corner("from")
    if anchor.find("{*}to") is None:
        below = top + int(_attributes(anchor, "ext").get("cy", 0)) - height(line)
    else:
        last, bottom = corner("to")
        below = 0 if last == line else bottom if last == line + 1 else height(line + 1)
    above = height(line) - top
    return line + (above < height(line) / 2 and below > above)
