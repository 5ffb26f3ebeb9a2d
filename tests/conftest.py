import gc
import os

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
