from datetime import timedelta

from mindsoccer import clock
from mindsoccer.celery import periodic
from mindsoccer.social.conversations import moderation
from mindsoccer.social.models import Mail, Notification, Push
from mindsoccer.social.notifications import mail
from mindsoccer.social.notifications.webpush import sending, subscriptions

KEPT_FOR = timedelta(days=90)


@periodic(timedelta(seconds=30), aside=True)
def deliver_mail() -> None:
    mail.deliver_due()


@periodic(timedelta(seconds=30), aside=True)
def deliver_pushes() -> None:
    sending.deliver_due()


@periodic(timedelta(minutes=1))
def lift_expired_sanctions() -> None:
    moderation.lift_expired()


@periodic(timedelta(days=1))
def forget_old_news() -> None:
    long_ago = clock.now() - KEPT_FOR
    Notification.objects.filter(created_at__lt=long_ago).delete()
    Mail.objects.filter(due_at__lt=long_ago).delete()
    Push.objects.filter(due_at__lt=long_ago).delete()
    subscriptions.forget_expired()
