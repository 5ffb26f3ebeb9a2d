import pytest
from django.db import transaction

from games.questions.bundle import load_bundle


@pytest.fixture(scope="module")
def bundled_bank(django_db_setup, django_db_blocker):
    """The bundled questions, loaded once for a module's tests and then rolled back."""
    with django_db_blocker.unblock():
        atomic = transaction.atomic()
        atomic.__enter__()
        load_bundle()
    yield
    with django_db_blocker.unblock():
        transaction.set_rollback(True)
        atomic.__exit__(None, None, None)
