"""What players and administrators are told about top-ups and withdrawals."""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.social.notifications import inbox
from wallet.models import Funding


def tell_admins(kind: inbox.EntryKind, funding: Funding) -> None:
    for admin in User.objects.admins():
        inbox.notify(admin.pk, kind, str(funding.pk), {"funding": funding.pk}, renew=True)


def tell_player(funding: Funding) -> None:
    inbox.notify(funding.user_id, SETTLED, str(funding.pk), {"funding": funding.pk}, renew=True)


def _admin_url(funding: Funding) -> str:
    return reverse("admin:wallet_funding_change", args=[funding.pk])


def _asked_card(admin: User, data: inbox.Data) -> inbox.EntryCard | None:
    funding = Funding.objects.select_related("user").filter(pk=data["funding"]).first()
    if funding is None or not funding.is_pending or not admin.is_admin:
        return None
    if funding.is_withdrawal:
        text = _("%(name)s asks to withdraw %(amount)s.")
    else:
        text = _("%(name)s asks for a top-up of %(amount)s.")
    words = {"name": funding.user.name, "amount": funding.sum}
    return inbox.EntryCard(text % words, _admin_url(funding), "wallet")


def _settled_card(user: User, data: inbox.Data) -> inbox.EntryCard | None:
    if not settings.MONEY:
        return None
    funding = Funding.objects.get(pk=data["funding"])
    if funding.status == Funding.Status.FAILED:
        text = _("Your withdrawal of %(amount)s could not be sent. The money is back in your wallet.")
    elif funding.status != Funding.Status.APPROVED:
        text = _("Your request for %(amount)s was declined.")
    elif funding.is_withdrawal:
        text = _("Your withdrawal of %(amount)s has been paid.")
    else:
        text = _("Your top-up of %(amount)s is in your wallet.")
    text %= {"amount": funding.sum}
    return inbox.EntryCard(text, funding.get_absolute_url(), "wallet", funding.reply)


def _flagged_card(admin: User, data: inbox.Data) -> inbox.EntryCard | None:
    funding = Funding.objects.to_check().filter(pk=data["funding"]).first()
    if funding is None or not admin.is_admin:
        return None
    text = _("%(request)s needs your attention.") % {"request": funding}
    return inbox.EntryCard(text, _admin_url(funding), "circle-alert", funding.get_problem_display())


ASKED = inbox.EntryKind("funding-asked", inbox.REPLIES, _asked_card)
SETTLED = inbox.EntryKind("funding-settled", inbox.REPLIES, _settled_card)
FLAGGED = inbox.EntryKind("funding-flagged", inbox.REPLIES, _flagged_card)
