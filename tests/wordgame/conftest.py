import pytest
import time_machine

from mindsoccer import clock
from wordgame import words
from wordgame.rules.lexicon import Lexicon


@pytest.fixture(scope="session")
def lexicon():
    return Lexicon(words.built_in())


@pytest.fixture
def time(db):
    """The clock stands still until a test shifts it."""
    with time_machine.travel(clock.now(), tick=False) as traveller:
        yield traveller
