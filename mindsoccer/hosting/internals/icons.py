"""Lucide's drawings. Its own tag opens the archive again for each icon, which made a process's first pages slow."""

import re
from functools import cache
from importlib.resources import files
from zipfile import ZipFile


@cache
def _archive() -> ZipFile:
    return ZipFile(str(files("lucide") / "lucide.zip"))


def svg_of(name: str) -> str:
    """On one line, and ready to go inside HTML."""
    drawing = " ".join(_archive().read(f"{name}.svg").decode().split())
    return re.sub(r' xmlns="[^"]*"| (?=[<>])', "", drawing)
