from datetime import timedelta

from games.selfpaced.daily import reminders
from mindsoccer.celery import periodic


@periodic(timedelta(minutes=5))
def remind_of_daily_quiz() -> None:
    reminders.remind()
