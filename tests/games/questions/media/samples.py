"""Small pictures and sounds, made on the spot. Each `seed` gives another file."""

import io
import math
import random
import struct
import wave

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw


def picture(seed=0, size=(320, 200), format="PNG"):
    dice = random.Random(seed)
    image = Image.new("RGB", size)
    for band in range(3):
        box = (band * size[0] // 3, 0, size[0], size[1])
        ImageDraw.Draw(image).rectangle(box, tuple(dice.randrange(40, 256) for _ in "RGB"))
    content = io.BytesIO()
    image.save(content, format)
    return content.getvalue()


def sound(seed=0, seconds=1.0, rate=8000):
    """A WAV of one note."""
    wave_length = [round(8000 * math.sin(2 * math.pi * step / (20 + seed))) for step in range(20 + seed)]
    period, size = struct.pack(f"<{len(wave_length)}h", *wave_length), 2 * round(seconds * rate)
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((period * (size // len(period) + 1))[:size])
    return content.getvalue()


def upload(content, name="file.png"):
    return SimpleUploadedFile(name, content)
