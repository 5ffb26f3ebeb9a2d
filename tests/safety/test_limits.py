"""Each limit, at the figure that the code holds and one over. The tables are in `limits`."""

import importlib
import pkgutil

import pytest
from django.apps import apps
from django.conf import settings
from django.utils import translation

from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused, Throttled
from mindsoccer.inputs.throttle import Limit
from tests.safety import documented
from tests.safety.limits import (
    bank,
    cups,
    imports,
    media,
    money,
    packs,
    players,
    quiz,
    requests,
    season,
    self_paced,
    teams,
    tribune,
    words,
)
from tests.safety.limits.attempts import Rejected
from tests.safety.limits.rates import USES
from tests.safety.world import undone

OF_THE_QUIZ = (quiz, imports, media, bank, packs, tribune, self_paced)
SIZES = {
    what: size
    for subject in (requests, players, *OF_THE_QUIZ, words, money, cups, season, teams)
    for what, size in subject.SIZES.items()
}


@pytest.fixture(scope="module")
def rates():
    """Every `Limit` that a module of ours holds."""
    ours = [app for app in apps.get_app_configs() if app.path == str(settings.ASSETS_DIR / app.name)]
    names = [module.name for app in ours for module in pkgutil.walk_packages([app.path], f"{app.name}.")]
    held = [value for name in names for value in vars(importlib.import_module(name)).values()]
    return {value for value in held if type(value) is Limit}


@pytest.fixture
def in_english(world, settings):
    settings.LANGUAGE_CODE = "en"
    User.objects.update(language="en")
    with translation.override("en"):
        yield


def test_the_page_gives_the_codes_rates(rates):
    assert documented.rates() == sorted((limit.name, limit.count, limit.seconds) for limit in rates)


def test_the_page_gives_the_codes_sizes():
    assert documented.sizes() == sorted((what, size.most) for what, size in SIZES.items())


def test_every_rate_has_a_name_of_its_own_and_is_tried(rates):
    assert sorted(limit.name for limit in rates) == sorted(USES), "Add it to limits/rates.py"


@pytest.mark.parametrize("name", USES)
def test_a_rate_allows_its_last_use_and_no_more(world, name, monkeypatch):
    spent, exceeded, spend = {}, [], Limit.spend

    def watch(limit, key):
        spent[limit.name] = limit, key
        try:
            spend(limit, key)
        except Throttled:
            exceeded.append(limit.name)
            raise

    def status():
        """Many uses are refused for another reason, as a wrong password is."""
        try:
            with undone():
                USES[name](world)
        except (Refused, Rejected) as refusal:
            return refusal.status
        return None

    monkeypatch.setattr(Limit, "spend", watch)
    usual = status()
    limit, key = spent[name]
    for _ in range(limit.count - 2):
        limit.spend(key)
    assert (status(), exceeded) == (usual, [])
    assert (status(), exceeded) == (429, [name])


@pytest.mark.parametrize("what", SIZES)
def test_a_size_is_taken_at_its_limit_and_refused_one_over(world, sockets, in_english, what):
    most, expected, attempt = SIZES[what]
    with undone():
        attempt(world, most)
    with pytest.raises((Refused, Rejected)) as refusal:
        attempt(world, most + 1)
    assert (refusal.value.status, refusal.value.field) == (expected.how, expected.field)
    assert expected.words.format(most) in str(refusal.value)
