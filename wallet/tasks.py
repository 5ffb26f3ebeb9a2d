from datetime import timedelta

from mindsoccer.celery import periodic
from wallet.books import audit
from wallet.payments import following


@periodic(timedelta(days=1))
def check_ledger() -> None:
    audit.alert_admins()


@periodic(timedelta(minutes=1), aside=True)
def follow_payments() -> None:
    following.follow_due()
