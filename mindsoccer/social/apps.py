from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SocialConfig(AppConfig):
    name = "mindsoccer.social"
    verbose_name = _("Community")

    def ready(self) -> None:
        from mindsoccer.accounts.personal_data import register
        from mindsoccer.social import account_mail, direct, directory, fillings, moderation, personal_data  # noqa: F401

        fillings.fill()
        register("social", export=personal_data.export, erase=personal_data.erase)
