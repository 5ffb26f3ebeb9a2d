import pytest
from django.db import transaction
from django.utils import translation

from tests.games.questions.support import make_themes
from tests.games.selfpaced.support import stock


@pytest.fixture(autouse=True)
def _in_english_with_no_outage(no_outage):
    with translation.override("en"):
        yield


@pytest.fixture
def commits(db, monkeypatch):
    """What waits for a commit runs when the outermost block of the code under test ends."""
    connection = transaction.get_connection()
    depth, leave = len(connection.atomic_blocks), transaction.Atomic.__exit__

    def leave_and_run(self, *error):
        leave(self, *error)
        while len(connection.atomic_blocks) == depth and connection.run_on_commit:
            connection.run_on_commit.pop(0)[1]()

    monkeypatch.setattr(transaction.Atomic, "__exit__", leave_and_run)


@pytest.fixture
def bank(commits, time):
    make_themes()
    return stock(36, "sciences")
