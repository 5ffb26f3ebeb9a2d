import subprocess
import sys

import pytest
from django.core import checks
from django.template import Context, Template

from mindsoccer.plugging import slots
from mindsoccer.social.conversations import chat
from mindsoccer.social.notifications import inbox, mail
from wallet import causes


def errors():
    return [error.msg for error in checks.run_checks() if error.id.startswith("mindsoccer.")]


@pytest.fixture
def own_slots(monkeypatch):
    copy = slots._slots.copy()
    copy.update({slot: dict(fillings) for slot, fillings in copy.items()})
    monkeypatch.setattr(slots, "_slots", copy)


def test_importing_adds_nothing_and_the_hooks_forget_nothing():
    script = """
from importlib import import_module
import django
from django.apps import AppConfig
from django.core.management import call_command
from tests.upgrade import offered

names = offered.modules()
hooked = [name.removesuffix(".hooks") for name in names if name.endswith(".hooks")]
for app in hooked:
    (config,) = [each for each in vars(import_module(f"{app}.apps")).values() if each in AppConfig.__subclasses__()]
    del config.ready
django.setup()
modules = {name: import_module(name) for name in names}

signals = [each for name in names if name.endswith(".signals") for each in vars(modules[name]).values()]
assert not any(each.receivers for each in signals if isinstance(each, django.dispatch.Signal))
assert not any(import_module("mindsoccer.plugging.registry").REGISTRIES)
assert not import_module("mindsoccer.plugging.slots").filled()
assert not import_module("mindsoccer.live.kinds").all_kinds()
for app in hooked:
    modules[f"{app}.hooks"].install()
call_command("check")
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("make", "what"),
    [
        (lambda: inbox.EntryKind("lost", inbox.REWARDS, lambda user, data: None), "kind of inbox entry"),
        (lambda: mail.Letter("lost", "lost.txt"), "letter"),
        (lambda: causes.CauseKind("lost", "Lost"), "cause of a transfer"),
        (lambda: chat.GameMessageKind("lost", str), "kind of game message"),
    ],
)
def test_what_no_hook_adds_fails_a_check(make, what):
    made = make()
    assert f"The {what} '{made.slug}' is never added." in errors()


def test_a_misspelt_slot_or_template_fails_a_check(own_slots):
    slots.fill("hoem", "games/nav.html")
    slots.fill("home", "games/nva.html")
    assert [error for error in errors() if "slot" in error] == [
        "No template places the slot 'hoem'.",
        "The slot 'home' names the template 'games/nva.html', which does not exist.",
    ]


def test_a_misspelt_slot_in_a_page_fails_a_check(settings, tmp_path):
    (tmp_path / "page.html").write_text('{% slot "nva" %}')
    engine = settings.TEMPLATES[0]
    settings.TEMPLATES = [{**engine, "DIRS": [*engine["DIRS"], tmp_path]}]
    assert "A template places the slot 'nva', which is neither listed nor filled." in errors()


def test_a_template_from_outside_takes_its_place_by_number(own_slots):
    slots.fill("footer", "games/nav.html", order=15)
    page = Template('{% slot "footer" %}').render(Context())
    assert page.index('href="/rules"') < page.index('href="/quiz"') < page.index('href="/words/rules"')
