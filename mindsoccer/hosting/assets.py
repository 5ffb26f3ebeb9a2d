"""Static files: hashed and compressed into the data folder, again only when they change."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

from mindsoccer.hosting.data_folder import writing

# Large, and no page uses them.
UNUSED = ["redoc*", "*.map", "htmax*", "rest_framework", "flags"]


class AssetStorage(CompressedManifestStaticFilesStorage):
    # Rewrites `url()` in CSS and `from "./x.js"` in modules, and leaves source map comments alone.
    patterns = (
        ("*.css", (r"""(?P<matched>url\(['"]{0,1}\s*(?P<url>.*?)["']{0,1}\))""",)),
        ("*.js", ((r"""(?P<matched> from "(?P<url>\.\.?/[\w/.-]+\.js)";)""", ' from "%(url)s";'),)),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A page asks for dozens, and a name's hash holds for as long as the process.
        self.url = cache(super().url)


def collect_assets() -> None:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            digest.update(f"{name} {storage.size(name)} {storage.get_modified_time(name)}".encode())
    stamp = Path(settings.STATIC_ROOT).with_suffix(".digest")
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        with writing(settings.CACHE_DIR):
            call_command("collectstatic", interactive=False, verbosity=0, clear=True, ignore_patterns=UNUSED)
            stamp.write_text(digest.hexdigest())
