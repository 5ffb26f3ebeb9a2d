import gc
import uuid

import pytest
from hypothesis import settings as hypothesis_settings

# The collector would otherwise walk every imported module over and over.
gc.set_threshold(100_000)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _empty_cache(request):
    """A new prefix rather than `clear()`, which would empty a Redis that other tests are using."""
    if request.config.pluginmanager.has_plugin("django"):
        settings = request.getfixturevalue("settings")
        settings.CACHES = {"default": {**settings.CACHES["default"], "KEY_PREFIX": uuid.uuid4().hex}}


@pytest.fixture
def postgresql():
    from django.db import connection

    if connection.vendor != "postgresql":
        pytest.skip("needs DATABASE_URL to name a PostgreSQL server")
