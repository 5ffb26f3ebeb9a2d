from django.apps import AppConfig

from mindsoccer.hosting.catalogues import compile_catalogues


class PlatformConfig(AppConfig):
    name = "mindsoccer"

    def ready(self) -> None:
        compile_catalogues()
        # Shared tasks bind to the Celery app that exists when they are first used.
        import mindsoccer.celery  # noqa: F401
