import re
from collections import defaultdict

import polib
import pytest

from mindsoccer.accounts.models import User
from tests.support import browser_of
from tools import messages, unmarked


@pytest.fixture(scope="module")
def in_source():
    return {message for found in messages.messages_by_app().values() for message in found}


@pytest.fixture(scope="module")
def entries():
    return [entry for path in messages.CATALOGUES.glob("*.po") for entry in polib.pofile(str(path))]


def forms_of(entry):
    """Each English text with its French."""
    if entry.msgid_plural:
        return [(entry.msgid, entry.msgstr_plural.get(0, "")), (entry.msgid_plural, entry.msgstr_plural.get(1, ""))]
    return [(entry.msgid, entry.msgstr)]


def test_every_text_has_its_french(in_source):
    assert in_source - messages.translations().keys() == set(), "run `make messages` and translate these"


def test_no_translation_outlives_its_text(in_source):
    assert messages.translations().keys() - in_source == set(), "run `make messages`"


def test_an_empty_fuzzy_or_partial_translation_is_none(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "CATALOGUES", tmp_path)
    (tmp_path / "app.po").write_text(
        'msgid "Yes"\nmsgstr "Oui"\n\n'
        'msgid "No"\nmsgstr ""\n\n'
        '#, fuzzy\nmsgid "Win"\nmsgstr "Vin"\n\n'
        'msgid "star"\nmsgid_plural "stars"\nmsgstr[0] "astre"\nmsgstr[1] ""\n'
    )
    assert list(messages.translations()) == [(None, "Yes", "")]


def test_no_sentence_is_its_own_translation(entries):
    copied = [english for entry in entries for english, french in forms_of(entry) if english == french]
    assert [text for text in copied if len(re.findall(r"\b[a-zà-ÿ]{2,} ", text, re.IGNORECASE)) > 1] == []


def test_translations_keep_their_placeholders(entries):
    def placeholders(text):
        return set(re.findall(r"%\(\w+\)\w?|\{\w+\}", text))

    for entry in entries:
        (_, singular), (english, french) = forms_of(entry)[0], forms_of(entry)[-1]
        assert placeholders(singular) <= placeholders(french) == placeholders(english), english


def test_catalogues_agree_since_they_are_merged(entries):
    french = defaultdict(set)
    for entry in entries:
        french[entry.msgid_with_context].add(tuple(forms_of(entry)))
    assert {source: texts for source, texts in french.items() if len(texts) > 1} == {}


def test_every_text_is_marked_for_translation():
    assert unmarked.in_project() == {}


@pytest.mark.parametrize(
    ("find", "marked", "bare"),
    [
        (unmarked.in_template, '<p>{% translate "Play" %} {{ name }}</p>{# Why. #}', "<p>Jouer {{ name }}</p>"),
        (unmarked.in_template, "{% blocktranslate %}Hi{% endblocktranslate %}", "{% block title %}Hi{% endblock %}"),
        (unmarked.in_template, '<a class="close" title="{% translate "Close" %}">', '<a title="Close">'),
        (unmarked.in_template, '{% include "a.html" with b=_("Go back") %}', '{% include "a.html" with b="Go back" %}'),
        (unmarked.in_script, 'toast(form.dataset.saved, "success"); // It is saved.', 'toast("Saved");'),
        (unmarked.in_script, "step.textContent = `${done} / ${all}`;", "step.textContent = `${done} of ${all}`;"),
        (unmarked.in_script, 'find("form .field");', 'const why = "Too late for that";'),
        (unmarked.in_python, 'raise Invalid(_("Late"), field="at")', 'raise Invalid("Late", field="at")'),
        (unmarked.in_python, '_("Hello %(name)s") % data', '_(f"Hello {name}")'),
        (unmarked.in_python, 'forms.CharField(label=_("Name"))', 'forms.CharField(label="Name")'),
        (unmarked.in_python, 'logger.info("It is done.")', 'context = {"news": "It is done."}'),
    ],
)
def test_a_text_that_is_not_marked_is_found(find, marked, bare):
    assert (len(find(marked)), len(find(bare))) == (0, 1)


def test_the_admins_titles_need_no_article(boss):
    User.objects.update(language="fr")
    assert "<h1>Modifier\xa0: utilisateur</h1>" in browser_of(boss).get(f"/admin/accounts/user/{boss.pk}/change/").text
