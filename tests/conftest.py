import gc

from hypothesis import settings as hypothesis_settings

# The collector would otherwise walk every imported module over and over.
gc.set_threshold(100_000)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure(config):
    # The end-to-end run has no Django in its process.
    if config.pluginmanager.has_plugin("django"):
        config.pluginmanager.import_plugin("tests.fixtures")
