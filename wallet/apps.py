from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from mindsoccer import slots
from wallet import guards


class WalletConfig(AppConfig):
    name = "wallet"
    verbose_name = _("Wallet")

    def ready(self) -> None:
        from mindsoccer.accounts import personal_data
        from wallet import audit, privacy, rewards, views  # noqa: F401

        post_migrate.connect(guards.install, sender=self)
        personal_data.register("wallet", export=privacy.export, veto=privacy.veto, erase=privacy.erase)
        slots.fill("account-menu", "wallet/menu.html", views.summary, order=20)
        slots.fill("home", "wallet/summary.html", views.summary, order=20)
