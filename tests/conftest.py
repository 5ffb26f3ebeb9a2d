import gc
import os

import pytest
from hypothesis import settings as hypothesis_settings

# The collector would otherwise walk every imported module over and over.
gc.set_threshold(100_000)

# The servers that tests start must never reach the caller's own payment provider.
for name in [name for name in os.environ if name.startswith(("FEDAPAY_", "MINDSOCCER_MLM", "MINDSOCCER_MONEY"))]:
    del os.environ[name]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure(config):
    # The end-to-end run has no Django in its process.
    if config.pluginmanager.has_plugin("django"):
        config.pluginmanager.import_plugin("tests.fixtures")
        config.pluginmanager.import_plugin("tests.wallet.provider")


def pytest_collection_finish():
    # Importing the ASGI application sets a server's thresholds, which favour short pauses over little work.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """A worker's first batch is its largest, so only one of them pays for restoring the stored release.

    It comes before pytest-django's own sorting, which keeps this order among tests of one kind.
    """
    items.sort(key=lambda item: not item.nodeid.startswith("tests/upgrade/"))
    return (yield)
