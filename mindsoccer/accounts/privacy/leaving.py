"""Taking one's data away, and deleting one's account."""

import base64
from typing import Any

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _
from knox.models import AuthToken

from mindsoccer import clock
from mindsoccer.accounts import roles
from mindsoccer.accounts.guarding import audit, factors
from mindsoccer.accounts.models import ADMINISTRATORS, Action, AuditEntry, User
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.accounts.profile import badges, editing
from mindsoccer.errors import Refused
from mindsoccer.inputs.throttle import Limit

DOWNLOADS = Limit("data-download", 5, 600)


def export_data(user: User) -> dict[str, Any]:
    DOWNLOADS.spend(user.pk)
    plain = ["id", "name", "email", "language", "time_zone", "is_guest", "date_joined", "last_login", "last_seen_at"]
    plain += ["email_verified_at", "vouched_at", "adult_confirmed_at", "terms_accepted_at"]
    account = {
        **{field: getattr(user, field) for field in plain},
        "country": str(user.country),
        "badges": list(user.badges.values("kind", "granted_at")),
        "groups": list(user.groups.values_list("name", flat=True)),
        "has_second_factor": factors.has_one(user),
        "browsers": list(user.browsers.values("agent", "address", "logged_in_at")),
        "changes": list(AuditEntry.objects.filter(user=user).order_by("pk").values("at", "action", "old", "new")),
        "photo": _photo_as_text(user),
    }
    return {"account": account, **personal_data.export(user)}


def obstacles(user: User) -> list[str]:
    """Why this account cannot be deleted just now."""
    return [roles.last_admin_message()] * roles.is_last_admin(user) + personal_data.vetoes(user)


@transaction.atomic
def delete_account(user: User) -> None:
    """The row stays, blank, because games and the ledger hold its id."""
    roles.check_not_last_admin(user)
    user = User.objects.lock(user.pk)[user.pk]
    if reasons := obstacles(user):
        raise Refused(" ".join(reasons), code="vetoed")
    if user.is_admin:
        roles.set_role(user, ADMINISTRATORS, held=False, by=user)
    if user.has_account:
        audit.record(Action.DELETED, user, user, False, True)
    personal_data.erase(user)
    audit.erase(user)
    factors.erase(user)
    user.browsers.update(agent="", address="")
    for badge in user.badges.all():
        badges.revoke_badge(user, badge.kind, by=user)
    editing.remove_photo(user)
    user.groups.clear()
    user.user_permissions.clear()
    AuthToken.objects.filter(user=user).delete()
    with translation.override(settings.LANGUAGE_CODE):
        user.name = _("Former player")
    user.email, user.country, user.time_zone, user.last_login = None, "", "", None
    user.is_active, user.deleted_at = False, clock.now()
    user.set_unusable_password()
    user.save()
    about_user = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk))
    about_user.update(object_repr=user.name)


def _photo_as_text(user: User) -> str | None:
    if not user.photo or not user.photo.storage.exists(user.photo.name):
        return None
    with user.photo.open("rb") as file:
        return "data:image/jpeg;base64," + base64.b64encode(file.read()).decode()
