import pytest

from mindsoccer.teams.people import pupils
from tests.mindsoccer.teams.support import make_team
from tests.support import make_user


@pytest.fixture
def cyr(db):
    return make_user("Cyr", language="en")


@pytest.fixture
def team(awa, ben):
    return make_team(awa, [ben], "Lions")


@pytest.fixture
def place(team, awa):
    return pupils.add_pupils(team.pk, awa, ["Inès K."])[0]
