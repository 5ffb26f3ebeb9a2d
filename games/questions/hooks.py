"""All that this app plugs into others."""

from django.apps import apps
from django.db.models.signals import post_delete, post_migrate

from games.questions import bundle
from games.questions.admin import home
from games.questions.content import editing
from games.questions.exchange import uploads
from games.questions.models import Upload
from games.questions.personal_data import erase, export
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.plugging import slots
from mindsoccer.signals import preparing


def install() -> None:
    personal_data.register("questions", export=export, erase=erase)

    preparing.connect(bundle.on_preparing)
    post_delete.connect(uploads.drop_archive, sender=Upload)
    post_migrate.connect(editing.create_editors_group, sender=apps.get_app_config("questions"))

    slots.fill("admin-home", "questions/home.html", home.shortcuts)
