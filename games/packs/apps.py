from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PacksConfig(AppConfig):
    name = "games.packs"
    verbose_name = _("Players’ quizzes")

    def ready(self) -> None:
        from games.packs import hooks

        hooks.install()
