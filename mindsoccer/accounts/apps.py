from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "mindsoccer.accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from mindsoccer.accounts import hooks

        hooks.install()
