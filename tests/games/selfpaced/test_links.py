"""Challenges and homework."""

import json
from datetime import timedelta

import pytest

from games.packs import reporting, writing
from games.questions.media import files
from games.questions.media.models import MediaFile
from games.selfpaced import overview
from games.selfpaced.links import challenges, homework
from games.selfpaced.models import Attempt, Memory, QuestionList
from games.selfpaced.play import attempts
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy import leaving
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import moves
from mindsoccer.social.people import friends
from tests.games.packs.support import make_pack
from tests.games.questions.media import samples
from tests.games.selfpaced.support import Sitting, play_daily
from tests.mindsoccer.sharing.support import tags_of
from tests.mindsoccer.social.support import phone_of, pushed_to
from tests.support import api_of, browser_of, cards_of, make_user

QUESTIONS = [
    {"text": "Capital of Mali?", "answer": "Bamako", "wrong_choices": ["Gao", "Mopti"], "seconds": 10},
    {"text": "River of Niamey?", "answer": "Niger"},
]


@pytest.fixture
def pack(commits, time, awa):
    return make_pack(awa, QUESTIONS, "Geography")


class TestChallenge:
    def test_through_the_api(self, bank, awa, ben, time):
        made = api_of(awa).post("/api/self-paced", {"language": "en", "pack": None}, format="json")
        assert made.status_code == 201
        address, asked = f"/api/self-paced/{made.json()['data']['key']}", []
        for user, misses in ((awa, [0]), (ben, [])):
            code = api_of(user).post(f"{address}/play").json()["data"]["code"]
            asked.append(Sitting(Room.objects.get(code=code), user, time).finish(misses))
        assert (len(asked[0]), asked[0][0]["choices"]) == (7, [])
        assert asked[0] == asked[1]
        board = api_of(awa).get(address).json()["data"]["board"]
        assert [(row["user"]["id"], row["score"], row["rank"]) for row in board] == [
            (ben.pk, 7000, 1),
            (awa.pk, 6000, 2),
        ]

    def test_a_form_sent_twice_makes_one_challenge(self, bank, awa, time):
        def send():
            return browser_of(awa).post("/challenges", {"tap_to_answer": "True"}).url

        assert (first := send()) == send()
        Sitting(Room.objects.get(), awa, time)
        assert send() != first

    def test_its_maker_is_told_in_one_entry(self, bank, awa, ben, time):
        challenge = challenges.create(awa, "EN")
        Sitting.at(challenge, awa, time).finish([0])
        Sitting.at(challenge, ben, time).finish()

        def told():
            return [(card.text, card.detail) for card in cards_of(awa) if card.icon == "swords"]

        assert told() == [("Ben beat you on your challenge: 7000 to 6000.", "")]
        Sitting.at(challenge, make_user("Cléo"), time).finish([0, 1])
        assert told() == [("You beat Cléo on your challenge: 6000 to 5000.", "2 people have taken it up.")]

    def test_its_maker_is_told_on_their_phone(self, bank, awa, ben, time, push_service):
        phone = phone_of(awa, push_service)
        Sitting.at(challenges.create(awa, "EN"), ben, time).finish()
        assert pushed_to(phone) == ["Ben scored 7000 on your challenge."]

    def test_someone_blocked_is_neither_announced_nor_named(self, bank, awa, ben, time):
        challenge = challenges.create(awa, "EN")
        friends.block(awa, ben)
        for user in (awa, ben):
            Sitting.at(challenge, user, time).finish()
        assert [card for card in cards_of(awa) if card.icon == "swords"] == []
        page = browser_of(awa).get(challenge.get_absolute_url()).text
        assert "Blocked player" in page
        assert ">Ben<" not in page

    def test_its_link_shows_the_score_to_beat_and_starts_nothing(self, bank, awa, client, time):
        challenge = challenges.create(awa, "EN")
        Sitting.at(challenge, awa, time).finish([0])
        assert tags_of(client.get(challenge.get_absolute_url()).text)["og:title"] == "Awa lance un défi · 6000"
        assert (Attempt.objects.count(), User.objects.count()) == (1, 1)

    def test_a_visitor_cannot_take_a_players_name(self, bank, awa, client, time):
        challenge = challenges.create(awa, "EN")
        attempts.room_for(challenge, awa)
        client.post(f"{challenge.get_absolute_url()}/play", {"name": "awa "})
        assert User.objects.count() == 1
        assert client.post(f"{challenge.get_absolute_url()}/play", {"name": "Awa K."}).url.startswith("/r/")


class TestHomework:
    def test_it_is_set_from_the_packs_page_and_listed(self, pack, awa, ben):
        phone, address = browser_of(awa), f"/homework/new/{pack.pk}"
        assert address in phone.get(pack.get_absolute_url()).text
        form = {"closes_at": "2027-02-09T18:00", "tap_to_answer": "True", "answers_at_once": "False"}
        assert "Choose a closing date in the future" in phone.post(address, form).text
        report = phone.post(address, form | {"closes_at": "2027-02-12T18:00"}).url
        assert report in phone.get("/packs").text
        made = QuestionList.objects.get()
        assert ([len(card["choices"]) for card in made.cards], made.seconds, made.shows_answers) == (
            [3, 0],
            None,
            False,
        )
        assert api_of(ben).post("/api/self-paced", {"pack": pack.pk}, format="json").status_code == 404

    def test_one_quiz_can_be_set_for_two_classes_by_name(self, pack, awa):
        form = {"closes_at": "2027-02-12T18:00", "tap_to_answer": "True", "answers_at_once": "False"}
        for name in ("Year 8 B", ""):
            browser_of(awa).post(f"/homework/new/{pack.pk}", form | {"name": name})
        assert [each.title for each in QuestionList.objects.order_by("pk")] == ["Year 8 B", pack.name]

    def test_once_begun_home_names_it_and_giving_up_says_what_that_means(self, pack, awa, ben, time):
        sitting = Sitting.at(homework.create(awa, pack.pk, name="Year 8 B"), ben, time)
        sitting.answer(after=5)
        home = browser_of(ben).get("/").text
        assert ("Year 8 B" in home, "To be played by" in home) == (True, True)
        assert "ends your try for good" in browser_of(ben).get(f"/r/{sitting.code}").text

    def test_a_pupils_score_is_on_no_public_page(self, pack, awa, ben, time, client):
        sitting = Sitting.at(homework.create(awa, pack.pk), ben, time)
        sitting.finish()
        score = f"<b>{Attempt.objects.get().score}</b>"
        history, profile = f"/players/{ben.pk}/games", ben.get_absolute_url()
        assert [score in browser_of(ben).get(url).text for url in (history, profile)] == [True, False]
        assert [score in client.get(url).text for url in (history, profile)] == [False, False]
        assert "Réponses aux quiz" not in client.get(profile).text
        assert [len(api_of(user).get(f"/api{history}").json()["data"]["games"]) for user in (ben, awa)] == [1, 0]

    def test_a_deleted_quiz_is_no_longer_offered_for_reporting(self, pack, awa, ben, time):
        sitting = Sitting.at(homework.create(awa, pack.pk), ben, time)
        moves.resign(sitting.code, ben)
        assert "Report this quiz" in browser_of(ben).get(f"/r/{sitting.code}").text
        writing.delete_pack(pack)
        assert "Report this quiz" not in browser_of(ben).get(f"/r/{sitting.code}").text

    def test_a_question_keeps_its_own_time(self, pack, awa, ben, time):
        sitting = Sitting.at(homework.create(awa, pack.pk), ben, time)
        sitting.answer(after=5)
        sitting.answer(after=5)
        sitting.finish()
        assert [answer["points"] for answer in Attempt.objects.get().answers] == [750, 875]

    def test_with_no_clock_a_question_waits_for_days_and_can_be_passed(self, pack, awa, ben, time):
        work = homework.create(awa, pack.pk, seconds=None)
        sitting = Sitting.at(work, ben, time)
        sitting.asked()
        sitting.wait(days=3)
        assert overview.under_way(ben) == [work]
        assert f'href="/r/{sitting.code}"' in browser_of(ben).get("/").text
        sitting.answer()
        sitting.asked()
        moves.move(sitting.code, ben, "ACTION_SUBMIT", {"action": "pass"})
        sitting.finish()
        assert Attempt.objects.values_list("score", "complete").get() == (1000, True)
        assert overview.under_way(ben) == []

    def test_the_report_outlives_the_pack(self, pack, awa, ben, time):
        work = homework.create(awa, pack.pk)
        pack.delete()
        Sitting.at(work, ben, time).finish([1])
        Sitting.at(work, make_user("Ben"), time).finish()
        Sitting.at(work, make_user("Cléo"), time).answer()
        report = homework.report_of(work)
        assert [(line.name, line.score) for line in report.players] == [("Ben (2)", 2000), ("Ben", 1000)]
        assert [line.percent_right for line in report.questions] == [100, 50]
        phone = browser_of(awa)
        assert "not yet handed in: Cléo" in phone.get(f"/q/{work.key}/report").text
        assert "Red herring" in phone.get(f"/q/{work.key}/report.csv").text
        assert Memory.objects.count() == 0

    def test_its_picture_outlives_the_pack(self, pack, awa, ben, time, client, settings, tmp_path):
        settings.MEDIA_ROOT = tmp_path
        pack.questions.update(media=files.keep(samples.picture(), awa))
        work = homework.create(awa, pack.pk)
        pack.delete()
        time.shift(timedelta(days=5))
        assert files.sweep() == 0
        assert client.get(Sitting.at(work, ben, time).asked()["media"]["url"]).status_code == 200
        assert MediaFile.objects.count() == 1

    def test_a_new_date_reaches_games_under_way_and_those_who_never_started(self, pack, awa, ben, time):
        work, cleo = homework.create(awa, pack.pk, seconds=None), make_user("Cléo")
        sitting, unopened = Sitting.at(work, ben, time), attempts.room_for(work, cleo)
        sitting.answer()
        homework.reschedule(work, clock.now() + timedelta(days=20))
        sitting.wait(days=10)
        assert not sitting.room.is_over
        homework.close(work)
        assert [(line.name, line.score) for line in homework.report_of(work).players] == [("Ben", 1000)]
        homework.reschedule(work, clock.now() + timedelta(days=1))
        assert attempts.room_for(work, ben).code == sitting.code
        assert attempts.room_for(work, cleo) != unopened
        assert len(Sitting.at(work, cleo, time).finish()) == 2

    def test_it_goes_with_a_pack_that_an_administrator_deletes(self, pack, awa, ben, boss, time):
        sitting = Sitting.at(homework.create(awa, pack.pk), ben, time)
        assert browser_of(ben).post(f"/r/{sitting.code}/report-quiz", {"reason": "An insult"}).status_code == 302
        reporting.settle(boss, pack.reports.get(), delete=True)
        assert (QuestionList.objects.count(), sitting.room.is_over) == (0, True)

    def test_deleting_it_ends_the_games_under_way(self, pack, awa, ben, time):
        work = homework.create(awa, pack.pk)
        sitting = Sitting.at(work, ben, time)
        sitting.asked()
        assert browser_of(awa).post(f"/q/{work.key}/delete").status_code == 302
        assert "This homework has been deleted." in browser_of(ben).get(f"/r/{sitting.code}").text


def test_a_download_holds_ones_own_play_and_a_deletion_removes_it(bank, pack, awa, ben, time):
    play_daily(awa, time, misses=[0])
    challenge, work = challenges.create(awa, "EN"), homework.create(awa, pack.pk)
    Sitting.at(challenge, ben, time).finish()
    pupil, own = Sitting.at(work, ben, time), Sitting.at(challenge, awa, time)
    own.answer(False)
    data = json.loads(json.dumps(leaving.export_data(awa)["self_paced"], default=str))
    assert (data["streak"], data["played"][0]["score"], len(data["made"]), len(data["revision"])) == (1, 9000, 2, 10)

    leaving.delete_account(awa)
    assert (awa.self_paced_attempts.count(), awa.memories.count()) == (0, 0)
    assert (own.room.is_over, pupil.room.is_over) == (True, True)
    assert list(awa.question_lists.all()) == [challenge]
    assert "7000" in browser_of(ben).get(challenge.get_absolute_url()).text
