"""The terms, privacy and contact pages, which the operator writes in the admin."""

import re
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.db import transaction
from django.template import Context
from django.utils.translation import get_language

from mindsoccer.accounts.models import SitePage


def find(kind: str) -> SitePage | None:
    """In the reader's language if it was written in it, else in any."""
    written = {page.language: page for page in SitePage.objects.filter(kind=kind)}
    return written.get(get_language() or "") or next(iter(written.values()), None)


def footer_links(context: Context) -> dict[str, Any]:
    written = set(SitePage.objects.values_list("kind", flat=True))
    return {"site_pages": [SitePage(kind=kind) for kind in SitePage.Kind if kind in written]}


def forget_footer(**kwargs: Any) -> None:
    """Other processes follow within a minute."""
    keys = [make_template_fragment_key("site-pages", [language]) for language, _name in settings.LANGUAGES]
    transaction.on_commit(lambda: caches["template_fragments"].delete_many(keys), robust=True)


def blocks_of(page: SitePage) -> list[tuple[bool, str]]:
    """Each heading or paragraph, and whether it is a heading."""
    blocks = re.split(r"\n\s*\n|^(#.*)$", page.text.replace("\r\n", "\n"), flags=re.MULTILINE)
    return [(block.startswith("#"), text) for block in blocks if block and (text := block.lstrip("#").strip())]
