from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from mindsoccer import slots
from wallet import guards


class WalletConfig(AppConfig):
    name = "wallet"
    verbose_name = _("Wallet")

    def ready(self) -> None:
        from mindsoccer.accounts.personal_data import register
        from wallet import audit, panels, personal_data, referrals, rewards, shop  # noqa: F401

        post_migrate.connect(guards.install, sender=self)
        register("wallet", export=personal_data.export, veto=personal_data.veto, erase=personal_data.erase)
        slots.fill("account-menu", "wallet/menu.html", panels.summary, order=20)
        slots.fill("home", "wallet/summary.html", panels.summary, order=20)
