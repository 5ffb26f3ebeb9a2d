"""A large picture under the site's banner, at one byte a pixel: a bracket of 256 has some 30 million.

Its palette is two ramps. Text is smoothed along a ramp, so write `CHALK` and `MUTED` on `NIGHT` or `CARD`, and `ACCENT`
on `PITCH`.
"""

import io

from PIL import Image, ImageColor, ImageDraw

from mindsoccer.sharing import drawing

NIGHT, CARD, LINE, MUTED, CHALK = 0, 10, 44, 92, 127
PITCH, ACCENT = 128, 255
BANNER, MARGIN, LEAST_WIDTH = 130, 30, 760


def _ramp(first: str, last: str) -> list[int]:
    ends = list(zip(ImageColor.getrgb(first), ImageColor.getrgb(last), strict=True))
    return [low + (high - low) * step // 127 for step in range(128) for low, high in ends]


class Poster:
    """`width` and `height` are those of the content, which starts at (`MARGIN`, `BANNER` + `MARGIN`)."""

    def __init__(self, width: int, height: int, title: str, subtitle: str) -> None:
        width = max(LEAST_WIDTH, width + 2 * MARGIN)
        self.image = Image.new("L", (width, BANNER + height + 2 * MARGIN), NIGHT)
        self.pen = ImageDraw.Draw(self.image)
        self.pen.rectangle((0, 0, width, BANNER), PITCH)
        self.write(MARGIN, 48, title, width - 2 * MARGIN, size=38, ink=ACCENT, bold=True)
        self.write(MARGIN, 98, subtitle, width - 2 * MARGIN - 200, size=22, ink=ACCENT)
        drawing.brand(self.pen, width - MARGIN - 178, 98, 24, inks=(ACCENT, ACCENT, PITCH))

    def write(
        self,
        x: float,
        middle: float,
        text: str,
        width: float,
        *,
        size: int = 18,
        ink: int = CHALK,
        bold: bool = False,
        anchor: str = "lm",
    ) -> None:
        face = drawing.font(size, "Bold" if bold else "Regular")
        self.pen.text((x, middle), drawing.clipped(text, face, width), ink, face, anchor)

    def png(self) -> bytes:
        self.image.putpalette(_ramp(drawing.NIGHT, drawing.CHALK) + _ramp(drawing.PITCH_2, drawing.ACCENT))
        file = io.BytesIO()
        self.image.save(file, "PNG")
        return file.getvalue()
