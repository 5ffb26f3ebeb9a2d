from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TeamsConfig(AppConfig):
    name = "mindsoccer.teams"
    verbose_name = _("Teams")

    def ready(self) -> None:
        from mindsoccer.teams import hooks

        hooks.install()
