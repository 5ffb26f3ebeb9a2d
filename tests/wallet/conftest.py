import pytest

from tests.support import make_admin, make_user


@pytest.fixture
def awa(db):
    return make_user("Awa", language="en")


@pytest.fixture
def ben(db):
    return make_user("Ben", language="en")


@pytest.fixture
def boss(db):
    boss = make_admin()
    boss.language = "en"
    boss.save()
    return boss


@pytest.fixture(autouse=True)
def _english(settings):
    settings.LANGUAGE_CODE = "en"
