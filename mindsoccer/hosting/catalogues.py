"""Compiles the translations at start, so that nobody needs gettext and no `.mo` file has to be shipped."""

import hashlib
import os
from pathlib import Path

import polib
from django.conf import settings

from mindsoccer.hosting.data_folder import writing


def compile_catalogues() -> None:
    for folder in (settings.ASSETS_DIR / "locale").iterdir():
        if sources := sorted(folder.glob("*.po")):
            with writing(settings.CACHE_DIR):
                _compile(sources, Path(settings.LOCALE_PATHS[0]) / folder.name / "LC_MESSAGES")


def _compile(sources: list[Path], target: Path) -> None:
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    stamp = target / "digest"
    if stamp.exists() and stamp.read_text() == digest:
        return
    merged = polib.POFile()
    entries: dict[str, polib.POEntry] = {}
    for source in sources:
        catalogue = polib.pofile(str(source))
        merged.metadata = catalogue.metadata
        entries |= {entry.msgid_with_context: entry for entry in catalogue.translated_entries()}
    merged.extend(entries.values())
    target.mkdir(parents=True, exist_ok=True)
    draft = target / f"{os.getpid()}.tmp"
    merged.save_as_mofile(str(draft))
    draft.replace(target / "django.mo")
    stamp.write_text(digest)
