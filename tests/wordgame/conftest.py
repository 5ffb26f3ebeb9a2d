import pytest

from wordgame import words
from wordgame.rules.lexicon import Lexicon


@pytest.fixture(scope="session")
def lexicon():
    return Lexicon(words.built_in())
