from datetime import timedelta

from mindsoccer.celery import periodic
from wordgame.fivedays import days


@periodic(timedelta(minutes=1))
def roll_over_five_day_tournaments() -> None:
    days.roll_over_all()
