"""All that this app plugs into others."""

from django.db.models.signals import post_delete

from games.packs import importing, notices, sharing, writing
from games.packs.personal_data import erase, export
from games.packs.web import panels
from games.questions.models import Upload
from games.questions.signals import pack_questions_changing
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.plugging import slots
from mindsoccer.social.notifications import inbox
from mindsoccer.social.signals import blocked


def install() -> None:
    inbox.add(notices.CO_AUTHOR, notices.TO_REVIEW, notices.REMOVED)
    personal_data.register("packs", export=export, erase=erase)

    blocked.connect(sharing.end_co_authorship)
    pack_questions_changing.connect(writing.on_questions_changing)
    post_delete.connect(importing.on_upload_deleted, sender=Upload)

    slots.fill("room-over", "packs/slots/room_over.html", panels.still_there)
