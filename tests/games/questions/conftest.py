import pytest
from django.utils import translation


@pytest.fixture
def themes(db):
    from tests.games.questions.support import make_themes

    make_themes()


@pytest.fixture
def english():
    with translation.override("en"):
        yield
