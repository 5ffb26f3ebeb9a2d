from django.apps import AppConfig


class TribuneConfig(AppConfig):
    name = "games.tribune"

    def ready(self) -> None:
        from games.tribune import hooks

        hooks.install()
