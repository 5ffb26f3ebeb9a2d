from django.apps import AppConfig


class SelfPacedConfig(AppConfig):
    name = "games.selfpaced"

    def ready(self) -> None:
        from games.selfpaced import hooks

        hooks.install()
