from datetime import timedelta

from mindsoccer.celery import periodic
from mindsoccer.social import mail


@periodic(timedelta(seconds=30))
def deliver_mail() -> None:
    mail.deliver_due()
