from types import ModuleType

from django.apps import AppConfig
from django.core.checks import register

from mindsoccer.hosting.catalogues import compile_catalogues


class PlatformConfig(AppConfig):
    name = "mindsoccer"

    def __init__(self, app_name: str, app_module: ModuleType | None) -> None:
        super().__init__(app_name, app_module)
        # `ready` is too late: Django reads the French catalogue, for good, while it imports the models.
        compile_catalogues()

    def ready(self) -> None:
        # Shared tasks bind to the Celery app that exists when they are first used.
        import mindsoccer.celery  # noqa: F401
        from mindsoccer import hooks
        from mindsoccer.hosting.internals import dates
        from mindsoccer.plugging import checks

        dates.install()
        hooks.install()
        register(checks.check_registries)
        register(checks.check_slots)
