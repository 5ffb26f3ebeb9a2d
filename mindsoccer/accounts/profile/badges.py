"""Organisers' badges. `user.badges.all()` lists a player's."""

from django.db import transaction
from django.utils.translation import gettext as _

from mindsoccer.accounts import signals
from mindsoccer.accounts.guarding import audit
from mindsoccer.accounts.models import Action, Badge, User
from mindsoccer.errors import Invalid


@transaction.atomic
def grant_badge(user: User, kind: str, *, by: User | None = None) -> bool:
    """Returns False if they had it already."""
    if kind not in Badge.Kind.values:
        message = _("There is no such badge. Choose from: %(kinds)s.") % {"kinds": ", ".join(Badge.Kind.values)}
        raise Invalid(message, field="kind")
    if not user.has_account:
        raise Invalid(_("Only a player with an account can hold a badge."), field="user")
    is_new = Badge.objects.get_or_create(user=user, kind=kind, defaults={"granted_by": by})[1]
    if is_new:
        audit.record(Action.BADGE, user, by, new=kind)
        signals.badges_changed.send(sender=User, user=user, kind=kind, granted=True)
    return is_new


@transaction.atomic
def revoke_badge(user: User, kind: str, *, by: User | None = None) -> None:
    if Badge.objects.filter(user=user, kind=kind).delete()[0]:
        audit.record(Action.BADGE, user, by, old=kind)
        signals.badges_changed.send(sender=User, user=user, kind=kind, granted=False)
