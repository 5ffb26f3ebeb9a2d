from datetime import UTC, date, datetime, timedelta

import pytest

from games.questions.models import Question
from games.questions.play.selection import record_encounters
from games.selfpaced import overview
from games.selfpaced.daily import streaks
from games.selfpaced.daily.selection import todays_quiz
from games.selfpaced.models import Attempt, QuestionList
from games.selfpaced.play import attempts
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.live.rooms import moves
from tests.games.questions.support import make_themes
from tests.games.selfpaced.support import Sitting, play_daily, stock
from tests.mindsoccer.social.support import befriend
from tests.support import PASSWORD, api_of, browser_of, make_user, race

DAY = timedelta(days=1)


def ids_of(quiz):
    return {card["id"] for card in quiz.cards}


def daily(user, method="get"):
    return getattr(api_of(user), method)("/api/daily", headers={"Accept-Language": "en"}).json()["data"]


def test_two_players_get_the_same_questions_whatever_they_have_met(bank, awa, ben, time):
    record_encounters([awa.pk], [question.pk for question in bank[:18]])
    record_encounters([ben.pk], [question.pk for question in bank[18:]])
    hers, his = play_daily(awa, time).cards, play_daily(ben, time).cards
    assert hers == his
    assert [card["difficulty"] for card in hers] == ["EASY"] * 3 + ["MEDIUM"] * 4 + ["HARD"] * 3
    assert {len(card["choices"]) for card in hers} == {3}


def test_each_language_has_its_own_and_none_takes_a_question_without_choices(bank):
    stock(9, language="FR")
    Question.objects.create(text="Sans choix ?", answer="Oui", status="published")
    with pytest.raises(Refused, match="fewer than ten"):
        todays_quiz("FR")
    stock(1, language="FR", first=9)
    assert [{card["language"] for card in todays_quiz(code).cards} for code in ("FR", "EN")] == [{"FR"}, {"EN"}]


def test_no_question_comes_again_while_the_bank_has_others(bank, time):
    days = []
    for _ in range(4):
        days.append(ids_of(todays_quiz("EN")))
        time.shift(DAY)
    assert len(days[0] | days[1] | days[2]) == 30
    assert len(days[0] | days[1] | days[2] | days[3]) == 36
    assert days[3] & (days[1] | days[2]) == set()


def test_a_question_is_kept_out_for_180_days(commits, time):
    stock(20)
    first = ids_of(todays_quiz("EN"))
    time.shift(180 * DAY)
    assert ids_of(todays_quiz("EN")).isdisjoint(first)


def test_the_day_changes_at_the_sites_midnight_whatever_the_players_zone(bank, awa, time, settings):
    settings.TIME_ZONE = "Africa/Porto-Novo"
    User.objects.filter(pk=awa.pk).update(time_zone="Pacific/Auckland")
    phone = browser_of(awa)
    time.move_to(datetime(2027, 2, 10, 11, tzinfo=UTC), tick=False)
    first = phone.post("/daily/play").url
    time.move_to(datetime(2027, 2, 10, 22, 59, 59, tzinfo=UTC), tick=False)
    assert phone.post("/daily/play").url == first == f"/r/{daily(awa, 'post')['code']}"
    assert (daily(awa)["day"], daily(awa)["closes_at"]) == ("2027-02-10", "2027-02-10T23:00:00Z")
    time.shift(timedelta(seconds=1))
    assert phone.post("/daily/play").url != first
    assert daily(awa)["day"] == "2027-02-11"


def test_a_game_that_crosses_midnight_counts_for_the_day_it_began(bank, awa, time):
    time.move_to(datetime(2027, 2, 10, 23, 59, 50, tzinfo=UTC), tick=False)
    play_daily(awa, time)
    assert overview.today(awa)[:2] == ("new", 1)
    page = browser_of(awa).get(QuestionList.objects.get().get_absolute_url()).text
    assert "10000 points" in page
    assert "Play today’s quiz" in page
    play_daily(awa, time)
    assert overview.today(awa) == ("done", 2, 10000, 10, 10)


@pytest.mark.parametrize(
    ("days", "length", "best"),
    [
        ("-", 0, 0),
        ("xxx", 3, 3),
        ("xxx-", 3, 3),
        ("xxx--", 3, 3),
        ("xxx---", 0, 3),
        ("xxx-x", 4, 4),
        ("xxx--x", 1, 3),
        ("x-xxxxx-x", 1, 6),
        ("x-xxxxxx-x", 8, 8),
        ("x-x-x-x", 2, 2),
    ],
)
def test_one_missed_day_in_seven_is_forgiven(days, length, best):
    """The last sign is today."""
    dates = [date(2027, 2, 1) + n * DAY for n in range(len(days))]
    played = {day for day, sign in zip(dates, days, strict=True) if sign == "x"}
    assert streaks.count(played, dates[-1])[:2] == (length, best)


def test_a_streak_survives_a_forgiven_day_and_not_a_second(bank, awa, time):
    play_daily(awa, time)
    time.shift(2 * DAY)
    second = play_daily(awa, time)
    assert daily(awa)["streak"] == 2
    assert "<b>2</b> <span>days in a row" in browser_of(awa).get(f"/r/{second.code}").text
    assert "week-forgiven" in browser_of(awa).get("/daily").text
    time.shift(2 * DAY)
    assert daily(awa)["streak"] == 0


def test_a_second_attempt_is_the_first_and_giving_up_earns_no_streak(bank, awa, time):
    sitting = Sitting.at(todays_quiz("EN"), awa, time)
    sitting.answer()
    assert (overview.today(awa).status, list(overview.players_of_today())) == ("started", [])
    moves.resign(sitting.code, awa)
    again = daily(awa, "post")
    assert (again["code"], again["status"]) == (sitting.code, "finished")
    assert (overview.today(awa)[:3], list(overview.players_of_today())) == (("done", 0, 1000), [awa.pk])


def test_the_tables_and_a_guest_who_signs_up(bank, awa, ben, time):
    guest, cleo = make_user("Gigi", is_guest=True, language="en"), make_user("Cléo")
    befriend(awa, ben)
    for user, misses in ((awa, [0, 1]), (cleo, []), (guest, [0]), (ben, [2, 3])):
        play_daily(user, time, misses)

    def table(user, name):
        return [(row["rank"], row["user"]["name"], row["score"]) for row in daily(user)[name]]

    assert table(awa, "board") == [(1, "Cléo", 10000), (2, "Awa", 8000), (2, "Ben", 8000)]
    assert table(awa, "friends") == [(1, "Awa", 8000), (1, "Ben", 8000)]
    assert "Cléo" not in browser_of(awa).get("/daily?among=friends").text
    phone = browser_of(guest)
    assert "You would be number 2 of 4" in phone.get("/daily").text
    assert phone.post("/signup", {"name": "Gigi", "email": "gigi@example.org", "password": PASSWORD}).status_code == 302
    assert (daily(guest)["streak"], table(awa, "board")[1]) == (1, (2, "Gigi", 9000))


def test_the_result_to_share_spoils_nothing(bank, awa, time):
    sitting = play_daily(awa, time, misses=[1, 9])
    shared = browser_of(awa).get("/daily").context["share_text"]
    assert shared == "MindSoccer, daily quiz of 10 February: 8/10\n🟩❌🟩🟩🟩🟩🟩🟩🟩❌\n8000 pts"
    assert f'data-copy-text="{shared}\nhttp://testserver/daily"' in browser_of(awa).get(f"/r/{sitting.code}").text


def test_looking_at_the_page_starts_nothing(bank, client):
    assert client.get("/daily").status_code == 200
    assert (QuestionList.objects.count(), User.objects.count()) == (0, 0)


def test_players_who_start_at_once_get_one_quiz_and_one_room_each(postgresql, transactional_db):
    make_themes()
    stock(30)
    people = [make_user(), make_user()] * 3
    rooms = race(*(lambda user=user: attempts.room_for(todays_quiz("EN"), user).code for user in people))
    assert rooms == rooms[:2] * 3
    assert (QuestionList.objects.count(), Attempt.objects.count()) == (1, 2)
