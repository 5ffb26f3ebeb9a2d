"""The two groups that admins hand out. Other groups follow from something else, such as a badge."""

from datetime import timedelta

from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from mindsoccer.accounts.guarding import audit
from mindsoccer.accounts.models import ADMINISTRATORS, Action, AuditEntry, User
from mindsoccer.errors import Invalid, Refused

ROLES = {
    ADMINISTRATORS: gettext_lazy("Administrator: everything, money included"),
    "Editors": gettext_lazy("Editor: the question bank only"),
}


@transaction.atomic
def set_role(user: User, role: str, *, held: bool, by: User | None = None) -> None:
    group, before = Group.objects.get_or_create(name=role)[0], roles_of(user)
    if held:
        check_may_hold_a_role(user)
        user.groups.add(group)
    else:
        if role == ADMINISTRATORS:
            check_not_last_admin(user)
        user.groups.remove(group)
    user.__dict__.pop("is_admin", None)
    if (after := roles_of(user)) != before:
        audit.record(Action.ROLES, user, by, before, after, detail=role)


def roles_of(user: User) -> list[str]:
    return sorted(user.groups.filter(name__in=ROLES).values_list("name", flat=True))


def removals(within: timedelta) -> QuerySet[AuditEntry]:
    """Of administrators: the role was taken back, or the account was suspended or deleted."""
    lost_role = Q(action=Action.ROLES) & ~Q(new__contains=ADMINISTRATORS)
    entries = audit.recent([Action.ROLES, Action.ACTIVE], within).filter(detail=ADMINISTRATORS)
    return entries.filter(lost_role | Q(action=Action.ACTIVE, new="no"))


@transaction.atomic
def set_active(user: User, *, active: bool, by: User | None) -> None:
    if not active and user.is_admin:
        check_not_last_admin(user)
    user.is_active = active
    if User.objects.filter(pk=user.pk, is_active=not active).exists():
        user.save(update_fields=["is_active"])
        audit.record(Action.ACTIVE, user, by, not active, active, detail=ADMINISTRATORS * user.is_admin)


def check_may_hold_a_role(user: User) -> None:
    if not user.has_account:
        raise Invalid(_("Only a player with an account can be given a role."))


def check_not_last_admin(user: User) -> None:
    """Call it in the transaction that takes the rights away: of two admins who remove each other, one then stays."""
    list(Group.objects.filter(name=ADMINISTRATORS).select_for_update(no_key=True))
    if is_last_admin(user):
        raise Refused(last_admin_message(), code="last_admin")


def is_last_admin(user: User) -> bool:
    return list(User.objects.admins()[:2]) == [user]


def last_admin_message() -> str:
    return _("This is the site's only administrator. Make someone else an administrator first.")
