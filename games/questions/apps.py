from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from mindsoccer import slots
from mindsoccer.signals import preparing


class QuestionsConfig(AppConfig):
    name = "games.questions"
    verbose_name = _("Question bank")

    def ready(self) -> None:
        from games.questions import bundle, editing, personal
        from games.questions.admin import home
        from mindsoccer.accounts import personal_data

        personal_data.register("questions", export=personal.export, erase=personal.erase)
        preparing.connect(bundle.on_preparing)
        post_migrate.connect(editing.create_editors_group, sender=self)
        slots.fill("admin-home", "questions/home.html", home.shortcuts, order=10)
