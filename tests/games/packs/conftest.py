import pytest

from tests.games.packs.support import make_pack
from tests.support import browser_of


@pytest.fixture
def pack(awa):
    return make_pack(awa, 3)


@pytest.fixture
def author(awa):
    return browser_of(awa)
