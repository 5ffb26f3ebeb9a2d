from datetime import timedelta

from games.selfpaced import tasks
from mindsoccer.social.notifications import inbox
from tests.games.selfpaced.support import play_daily
from tests.mindsoccer.social.support import phone_of, pushed_to
from tests.support import make_user

WAITING = "Today's quiz is waiting for you."


def test_whoever_asked_and_has_not_played_is_reminded_once_in_their_own_evening(bank, awa, ben, time, push_service):
    in_haiti, done = make_user(language="en", time_zone="America/Port-au-Prince"), make_user(language="en")
    phones = [phone_of(user, push_service, daily="on") for user in (awa, in_haiti, done)]
    phones.append(phone_of(ben, push_service))
    play_daily(done, time)
    for hours, counts in [(5, [0, 0, 0, 0]), (1, [1, 0, 0, 0]), (1, [1, 0, 0, 0]), (4, [1, 1, 0, 0])]:
        time.shift(timedelta(hours=hours))
        tasks.remind_of_daily_quiz()
        assert [pushed_to(phone) for phone in phones] == [[WAITING] * count for count in counts]
    time.shift(timedelta(hours=19))
    tasks.remind_of_daily_quiz()
    assert (pushed_to(phones[2]), phones[2].messages[0]["title"]) == ([WAITING], "Your streak: 1 day")
    assert inbox.entries_of(awa).filter(kind="daily-reminder").count() == 1


def test_a_reminder_is_not_pushed_once_the_quiz_is_played(bank, awa, time, push_service):
    phone = phone_of(awa, push_service, daily="on")
    time.shift(timedelta(hours=6))
    tasks.remind_of_daily_quiz()
    reminders = inbox.entries_of(awa).filter(kind="daily-reminder")
    assert reminders.count() == 1
    play_daily(awa, time)
    assert pushed_to(phone) == []
    tasks.remind_of_daily_quiz()
    assert reminders.count() == 0
