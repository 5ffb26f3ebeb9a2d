"""The site's colours, font and brand, for Pillow."""

import unicodedata
from functools import lru_cache

import fontpkg_noto_sans
from PIL import ImageDraw, ImageFont

# As in site.css.
NIGHT, PITCH, PITCH_2 = "#071422", "#0b3d2c", "#0e4a35"
CHALK, ACCENT = "#f3f7f1", "#d4ff3f"

# Noto Sans has the letters of French, and those of Fon, Ewe, Yoruba and Wolof names.
FONT_FILE = fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf"
# Emoji and what joins them, which the font lacks.
FIRST_SYMBOL, VARIATIONS = "\u2190", "\ufe0e\ufe0f\u20e3"


@lru_cache(maxsize=32)
def font(size: int, weight: str = "Regular") -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(FONT_FILE, size)
    face.set_variation_by_name(weight)
    return face


def drawable(text: str) -> str:
    def is_kept(character: str) -> bool:
        category = unicodedata.category(character)
        is_emoji = category in ("So", "Sk") and character >= FIRST_SYMBOL
        return not is_emoji and category != "Cf" and character not in VARIATIONS

    return " ".join("".join(filter(is_kept, unicodedata.normalize("NFC", text))).split())


def clipped(text: str, face: ImageFont.FreeTypeFont, width: float) -> str:
    """One line, which ends with an ellipsis if it had to be cut."""
    text = drawable(text)
    if (length := face.getlength(text)) <= width:
        return text
    text = text[: int(len(text) * width / length) + 1]
    while text and face.getlength(text + "…") > width:
        text = text[:-1]
    return text.rstrip() + "…"


def wrapped(text: str, face: ImageFont.FreeTypeFont, width: float, most: int) -> list[str]:
    lines: list[str] = []
    for word in drawable(text).split():
        if lines and (len(lines) == most or face.getlength(f"{lines[-1]} {word}") <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [clipped(line, face, width) for line in lines]


def brand(
    pen: ImageDraw.ImageDraw,
    left: float,
    middle: float,
    size: int,
    inks: tuple[str | int, ...] = (CHALK, ACCENT, NIGHT),
) -> None:
    light, accent, dark = inks
    radius, face = size * 0.6, font(size, "ExtraBold")
    pen.circle((left + radius, middle), radius, fill=accent)
    pen.regular_polygon((left + radius, middle, radius * 0.5), 5, fill=dark)
    left += radius * 2.5
    pen.text((left, middle), "Mind", light, face, "lm")
    pen.text((left + face.getlength("Mind"), middle), "Soccer", accent, face, "lm")
