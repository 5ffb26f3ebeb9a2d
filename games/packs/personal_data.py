from typing import Any

from django.db.models import Q

from games.packs import writing
from games.packs.models import Pack, PackReport
from games.questions.exchange.exporting import as_json
from games.questions.models import Upload
from mindsoccer.accounts.models import User


def export(user: User) -> dict[str, Any]:
    return {
        "owned": [_whole(pack) for pack in user.packs.all()],
        "co_written": [_whole(pack) for pack in Pack.objects.filter(co_authors=user)],
        "opened_by_link": list(Pack.objects.filter(readers=user).values("id", "name")),
        "reports": list(PackReport.objects.filter(reporter=user).values("reason", "created_at", "settled_at")),
    }


def erase(user: User) -> None:
    """What they wrote in someone else's pack is that pack's, and stays."""
    for pack in user.packs.all():
        writing.delete_pack(pack)
    for link in (Pack.co_authors.through, Pack.former_authors.through, Pack.readers.through):
        link.objects.filter(user=user).delete()
    PackReport.objects.filter(Q(owner=user) | Q(reporter=user)).delete()
    Upload.objects.filter(author=user, pack__isnull=False).defer("content").delete()


def _whole(pack: Pack) -> dict[str, Any]:
    questions = [as_json(record) for record in writing.records_of(pack)]
    return {"id": pack.pk, "name": pack.name, "language": pack.language, "questions": questions}
