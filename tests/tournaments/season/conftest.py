import pytest

from games.questions.models import Theme
from mindsoccer.live.runtime import heartbeat
from tests.games.questions.support import make_themes
from tests.games.support import add_questions


@pytest.fixture(autouse=True)
def _a_new_process(monkeypatch, no_outage):
    monkeypatch.setattr(heartbeat, "known", heartbeat.LastBeat())


@pytest.fixture
def bank(db):
    make_themes()
    Theme.objects.get(slug="langues").questions.add(*add_questions(30))
