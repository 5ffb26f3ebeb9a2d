"""`make messages`: brings `locale/fr/*.po` up to date with the source, and lists what is left to translate.

There is one catalogue for each app, covering its package and its templates.
"""

import io
import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import django
import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
CATALOGUES = ROOT / "locale" / "fr"
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
HEADERS = {
    "Language": "fr",
    "Content-Type": "text/plain; charset=UTF-8",
    "Plural-Forms": "nplurals=2; plural=(n > 1);",
}

# Context, singular, plural.
Message = tuple[str | None, str, str]


def messages_by_app() -> dict[str, list[Message]]:
    apps = {path.parent.name for pattern in ("*/apps.py", "*/*/apps.py") for path in ROOT.glob(pattern)}
    found: dict[str, dict[Message, None]] = defaultdict(dict)
    for path in sources():
        owners = [part for part in path.relative_to(ROOT).parts[:3] if part in apps]
        found[owners[-1] if owners else "mindsoccer"].update(dict.fromkeys(_messages_in(path)))
    return {app: list(messages) for app, messages in found.items() if messages}


def translations() -> dict[Message, polib.POEntry]:
    entries = (entry for path in sorted(CATALOGUES.glob("*.po")) for entry in polib.pofile(str(path)))
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in entries if entry.translated()}


def update() -> None:
    known = translations()
    for app, messages in messages_by_app().items():
        catalogue = polib.POFile(wrapwidth=0)
        catalogue.metadata = HEADERS
        for message in sorted(messages, key=lambda message: (message[1], message[0] or "")):
            context, singular, plural = message
            blank = polib.POEntry(msgctxt=context, msgid=singular, msgid_plural=plural)
            blank.msgstr_plural = {0: "", 1: ""} if plural else {}
            catalogue.append(known.get(message, blank))
        catalogue.save(str(CATALOGUES / f"{app}.po"))
        for entry in catalogue.untranslated_entries():
            print(f"{app}.po: to translate: {entry.msgid}")


def sources() -> Iterator[Path]:
    for package in sorted(ROOT.glob("*/__init__.py")):
        if any(package.parent.rglob("apps.py")):
            yield from sorted(package.parent.rglob("*.py"))
    yield from sorted(path for path in (ROOT / "templates").rglob("*") if path.suffix in (".html", ".txt"))


def _messages_in(path: Path) -> Iterator[Message]:
    source = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        source = "\n".join(line.lstrip() for line in templatize(source).splitlines())
    for _, message, _, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
        singular, plural = (message, "") if isinstance(message, str) else message[:2]
        yield context, singular, plural


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    update()
