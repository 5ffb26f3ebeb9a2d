"""A team's name and crest."""

import secrets

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.accounts.profile.editing import PHOTO_MEGABYTES, PHOTO_SIDE
from mindsoccer.errors import Invalid
from mindsoccer.inputs.images import clean_image
from mindsoccer.inputs.text import one_line
from mindsoccer.inputs.throttle import Limit
from mindsoccer.teams.models import CREST_FOLDER, MAX_NAME_LENGTH, Team
from mindsoccer.teams.people import access

CRESTS = Limit("crest", 30, 600)


def clean_name(name: str) -> str:
    name = one_line(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise Invalid(_("Give a name of 1 to %(limit)d characters.") % {"limit": MAX_NAME_LENGTH}, field="name")
    return name


def rename(team_id: int, user: User, name: str) -> None:
    with access.as_manager(team_id, user) as team:
        team.name = clean_name(name)
        team.save(update_fields=["name"])


def set_crest(team_id: int, user: User, upload: File[bytes]) -> None:
    access.require_manager(access.find_team(team_id), user)
    CRESTS.spend(user.pk)
    picture = clean_image(upload, field="crest", max_megabytes=PHOTO_MEGABYTES, longest_side=PHOTO_SIDE)
    with access.as_manager(team_id, user) as team:
        name = f"{CREST_FOLDER}/{secrets.token_hex(12)}.{picture.extension}"
        replace_crest(team, default_storage.save(name, ContentFile(picture.data)))


def remove_crest(team_id: int, user: User) -> None:
    with access.as_manager(team_id, user) as team:
        replace_crest(team, "")


def replace_crest(team: Team, name: str) -> None:
    former, team.crest = team.crest.name, name
    team.save(update_fields=["crest"])
    if former:
        transaction.on_commit(lambda: default_storage.delete(former), robust=True)
