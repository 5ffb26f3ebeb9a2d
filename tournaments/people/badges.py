"""Who may organise: badges, applying for one, and the admin pages that one opens."""

from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.accounts.profile import badges
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.social.notifications import inbox
from tournaments.models import BadgeApplication
from tournaments.people import access

GROUP = "Organisers"
PERMISSIONS = ["add_tournament", "change_tournament", "change_match", "change_dispute", "view_deed"]


def is_organiser(visitor: object) -> bool:
    return isinstance(visitor, User) and (visitor.is_admin or visitor.badges.exists())


def require_organiser(user: User) -> None:
    if not is_organiser(user):
        raise Forbidden(_("This takes an organiser's badge. You can apply for one on the tournaments page."))


def keep_group_in_step(user: User, **_: Any) -> None:
    group = Group.objects.get_or_create(name=GROUP)[0]
    group.permissions.add(*Permission.objects.filter(content_type__app_label="tournaments", codename__in=PERMISSIONS))
    if user.badges.exists() or access.organised_by(user).exclude(organizer=user).exists():
        user.groups.add(group)
    else:
        user.groups.remove(group)


@transaction.atomic
def apply(user: User, motivation: str) -> BadgeApplication:
    access.require_account(user)
    if user.badges.exists():
        raise Refused(_("You already have an organiser's badge."))
    application, is_new = BadgeApplication.objects.get_or_create(
        user=user, status=BadgeApplication.Status.PENDING, defaults={"motivation": motivation}
    )
    if not is_new:
        raise Refused(_("Your application is already waiting for an answer."))
    for admin in User.objects.admins():
        inbox.notify(admin.pk, APPLIED, str(application.pk), {"application": application.pk})
    return application


@transaction.atomic
def answer(application: BadgeApplication, admin: User, badge: str, reply: str) -> None:
    """With no `badge`, declines."""
    if not admin.is_admin:
        raise Forbidden(_("Only an administrator can grant a badge."))
    status = BadgeApplication.Status.GRANTED if badge else BadgeApplication.Status.DECLINED
    pending = BadgeApplication.objects.filter(pk=application.pk, status=BadgeApplication.Status.PENDING)
    if not pending.update(status=status, reply=reply):
        raise Refused(_("This application has already been answered."))
    if badge:
        badges.grant_badge(application.user, badge, by=admin)
    inbox.withdraw(APPLIED, str(application.pk))
    data = {"granted": bool(badge), "application": application.pk}
    inbox.notify(application.user_id, ANSWERED, str(application.pk), data)


def _applied(admin: User, data: inbox.Data) -> inbox.EntryCard:
    url = reverse("admin:tournaments_badgeapplication_change", args=[data["application"]])
    return inbox.EntryCard(_("A player has applied for an organiser's badge."), url=url, icon="badge-check")


def _answered(user: User, data: inbox.Data) -> inbox.EntryCard:
    text = _("You are now an organiser.") if data["granted"] else _("Your application for a badge was declined.")
    reply = BadgeApplication.objects.filter(pk=data.get("application", 0)).values_list("reply", flat=True).first()
    return inbox.EntryCard(text, url=reverse("tournaments:organise"), icon="badge-check", detail=reply or "")


APPLIED = inbox.EntryKind("badge_applied", inbox.TOURNAMENTS, _applied)
ANSWERED = inbox.EntryKind("badge_answered", inbox.REPLIES, _answered)
