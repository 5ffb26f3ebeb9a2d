"""All that this app plugs into others."""

from django.apps import apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy

from mindsoccer.accounts.guarding import asking_again, factors
from mindsoccer.accounts.guarding.audit import WORDS
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.accounts.signals import registered
from mindsoccer.live.signals import room_finished
from mindsoccer.plugging import slots
from mindsoccer.signals import preparing
from mindsoccer.social.notifications import inbox, mail
from wallet import causes
from wallet.books import audit, triggers
from wallet.models import Funding
from wallet.payments import adjustments, funding, notices, providers, valuation
from wallet.personal_data import erase, export, veto
from wallet.rewards import earning, referrals, shop
from wallet.web import panels


def install() -> None:
    causes.add(funding.TOPPED_UP, funding.SET_ASIDE, funding.PAID_OUT, funding.RETURNED)
    causes.add(adjustments.CREDITED, adjustments.DEBITED, adjustments.REVERSED)
    causes.add(earning.WELCOME, earning.GAME_PLAYED, referrals.ENTERED, referrals.SHARED, shop.BOUGHT)
    inbox.add(notices.ASKED, notices.SETTLED, notices.FLAGGED)
    inbox.add(adjustments.ADJUSTED, earning.WELCOMED, earning.EARNED, referrals.USED)
    mail.add(audit.ALERT)
    personal_data.register("wallet", export=export, veto=veto, erase=erase)
    asking_again.PAGES.append("wallet:withdraw")
    asking_again.ADMINS_PAGES.append("admin:wallet_*")
    factors.REQUIRED_OF_ADMINS_IF.append(providers.is_set)
    WORDS.update([*Funding.Status.choices, *Funding.Problem.choices, ("checked", gettext_lazy("Checked"))])

    post_migrate.connect(triggers.install, sender=apps.get_app_config("wallet"))
    preparing.connect(valuation.check_settings)
    registered.connect(earning.welcome)
    room_finished.connect(earning.reward_players)

    slots.fill("menu", "wallet/summary.html", panels.summary)
    slots.fill("room-gains", "wallet/room_gains.html", panels.room_gains)
    slots.fill("friends", "wallet/invite_friend.html")
    slots.fill("account-menu", "wallet/menu.html", panels.summary)
    slots.fill("admin-home", "wallet/admin/home.html", panels.desk)
