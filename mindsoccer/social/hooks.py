"""All that this app plugs into others."""

from django.db.models.signals import post_save

from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.accounts.signals import (
    audited,
    email_changed,
    reset_requested,
    session_replaced,
    verification_requested,
)
from mindsoccer.plugging import slots
from mindsoccer.social.conversations import chat, direct, moderation, unread_messages
from mindsoccer.social.notifications import account_mail, inbox, mail, security_notices
from mindsoccer.social.notifications.webpush import subscriptions
from mindsoccer.social.people import directory, friends
from mindsoccer.social.personal_data import erase, export
from mindsoccer.social.signals import conversation_read, message_posted, parted
from mindsoccer.social.web import panels


def install() -> None:
    inbox.add(friends.REQUESTED, friends.ACCEPTED, unread_messages.UNREAD, moderation.TO_REVIEW)
    mail.add(inbox.UNREAD_LETTER, account_mail.RESET, account_mail.EMAIL_CHANGED, moderation.SANCTIONED)
    inbox.add(security_notices.CHANGED, security_notices.ADMIN_ACTED)
    mail.add(account_mail.VERIFY, security_notices.LETTER, security_notices.ADMINS_LETTER)
    chat.register(direct.DIRECT)
    personal_data.register("social", export=export, erase=erase)

    reset_requested.connect(account_mail.send_reset_link)
    email_changed.connect(account_mail.warn_former_address)
    session_replaced.connect(subscriptions.follow_session)
    verification_requested.connect(account_mail.send_verification_link)
    audited.connect(security_notices.tell)
    post_save.connect(directory.keep_listed, sender=User)
    post_save.connect(moderation.expel_inactive, sender=User)
    parted.connect(direct.close_conversation)
    message_posted.connect(unread_messages.announce)
    conversation_read.connect(unread_messages.withdraw)

    slots.fill("head", "social/slots/head.html", panels.for_players)
    slots.fill("nav", "social/slots/nav.html")
    slots.fill("tools", "social/slots/bell.html", panels.bell)
    slots.fill("account-menu", "social/slots/account_menu.html")
    slots.fill("after-game", "social/slots/push_offer.html", panels.for_seated)
    slots.fill("profile-actions", "social/slots/profile_actions.html", panels.relation)
