from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from mindsoccer import slots


class SocialConfig(AppConfig):
    name = "mindsoccer.social"
    verbose_name = _("Community")

    def ready(self) -> None:
        from mindsoccer.accounts.personal_data import register
        from mindsoccer.social import account_mail, direct, directory, moderation, panels, personal_data  # noqa: F401

        slots.fill("head", "social/slots/head.html", panels.for_players)
        slots.fill("nav", "social/slots/nav.html", order=50)
        slots.fill("tools", "social/slots/bell.html", panels.bell)
        slots.fill("account-menu", "social/slots/account_menu.html")
        slots.fill("profile-actions", "social/slots/profile_actions.html", panels.relation, order=10)
        register("social", export=personal_data.export, erase=personal_data.erase)
