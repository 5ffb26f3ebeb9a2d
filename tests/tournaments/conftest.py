from datetime import UTC, datetime

import pytest

from tests.support import make_admin
from tests.tournaments.support import make_organiser


@pytest.fixture(autouse=True)
def _english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture(autouse=True)
def _a_known_day(time_machine):
    time_machine.move_to(datetime(2031, 3, 2, tzinfo=UTC))


@pytest.fixture
def organiser(db):
    return make_organiser()


@pytest.fixture
def boss(db):
    return make_admin()
