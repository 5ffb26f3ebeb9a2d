import re
from collections import defaultdict

import polib

from tools.messages import CATALOGUES, messages_by_app, translations


def entries():
    return [entry for path in CATALOGUES.glob("*.po") for entry in polib.pofile(str(path)).translated_entries()]


def test_every_text_has_its_french():
    known = translations()
    missing = [message[1] for messages in messages_by_app().values() for message in messages if message not in known]
    assert missing == [], "run `make messages` and translate these"


def test_translations_keep_their_placeholders():
    def placeholders(text):
        return set(re.findall(r"%\(\w+\)|\{\w+\}", text))

    for entry in entries():
        source, french = (
            (entry.msgid_plural, entry.msgstr_plural[1]) if entry.msgid_plural else (entry.msgid, entry.msgstr)
        )
        assert placeholders(french) == placeholders(source), source


def test_catalogues_agree_since_they_are_merged():
    french = defaultdict(set)
    for entry in entries():
        french[entry.msgid_with_context].add(entry.msgstr or entry.msgstr_plural[0])
    assert {source: texts for source, texts in french.items() if len(texts) > 1} == {}
