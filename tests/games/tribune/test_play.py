import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.marking import points
from games.questions.media import files
from games.tribune.models import Answer
from games.tribune.rooms import answering, hosting
from games.tribune.rooms.answering import AnswerBox, Sent
from mindsoccer import clock
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.live.models import Outage
from mindsoccer.live.rooms import lobby
from mindsoccer.live.runtime import heartbeat
from tests.games.questions.media import samples
from tests.support import browser_of, race


@pytest.mark.parametrize(
    ("ms", "limit", "worth"), [(0, 20_000, 1000), (10_000, 20_000, 750), (20_000, 20_000, 500), (19_000, None, 1000)]
)
def test_points_fall_evenly(ms, limit, worth):
    assert points.points_for(ms, limit) == worth


def test_a_question_closes_when_everyone_has_answered_and_ties_share_a_rank(hall):
    ama, bio, coco = hall.players
    hall.answer(ama, "porto novo", after=4)
    hall.answer(bio, "Porto-Novo")
    assert (hall.scene.phase, hall.scores()["Ama"]) == ("ask", (0, 1))
    hall.answer(coco, "Cotonou")
    assert (hall.scene.phase, hall.scores()) == ("reveal", {"Ama": (900, 1), "Bio": (900, 1), "Coco": (0, 3)})
    hall.wait()
    hall.answer(coco, "10 000")
    hall.wait()
    assert [(line.name, line.rank, line.move) for line in hall.scene.standings.values()] == [
        ("Coco", 1, 2),
        ("Ama", 2, -1),
        ("Bio", 2, -1),
    ]
    hall.wait()
    assert hall.scene.state["until"] - clock.now_ms() == 5000
    hall.wait()
    hall.wait()
    assert hall.scene.room.status == "finished"


def test_lag_is_credited_up_to_a_cap(hall):
    for player, lag_ms in zip(hall.players, (0, 120, 900), strict=True):
        hall.answer(player, "Porto-Novo", after=2 * (not lag_ms), lag_ms=lag_ms)
    assert hall.scores() == {"Ama": (950, 3), "Bio": (953, 2), "Coco": (955, 1)}


def test_speed_can_be_made_not_to_count(open_hall):
    hall = open_hall(["Ama"], flat=True).start()
    hall.answer(hall.players[0], "Porto-Novo", after=19)
    assert hall.scores() == {"Ama": (1000, 1)}


def test_a_second_or_late_answer_changes_nothing(hall):
    ama, bio, coco = hall.players
    assert [hall.answer(ama, "Cotonou"), hall.answer(ama, "Porto-Novo")] == [None, "repeated"]
    twice = [Sent(hall.scene.round.pk, bio.pk, text, clock.now_ms()) for text in ("Lomé", "Porto-Novo")]
    assert [refusal and refusal.code for refusal in AnswerBox(hall.code).store(twice)] == [None, "repeated"]
    assert hall.answer(coco, "Porto-Novo", after=20.01) == "late"
    hall.wait()
    assert hall.answer(coco, "Porto-Novo", after=-5) == "late"
    assert {score for score, _ in hall.scores().values()} == {0}


def test_only_those_connected_at_the_opening_are_awaited_and_late_comers_play(open_hall):
    hall = open_hall()
    ama, bio, _coco = hall.players
    hall.connect(ama, bio)
    hall.start()
    hall.answer(hall.join("Dina"), "Porto-Novo")
    hall.answer(ama, "Lomé")
    assert hall.scene.phase == "ask"
    hall.act("remove", player=bio.pk)
    assert (hall.scene.phase, hall.scores()) == ("reveal", {"Dina": (1000, 1), "Ama": (0, 2), "Coco": (0, 2)})


def test_an_outage_gives_the_question_its_whole_time_again(hall, monkeypatch):
    ama, bio, coco = hall.players
    hall.answer(ama, "Porto-Novo", after=10)
    asked, began = hall.scene.round.pk, clock.now()
    hall.time.shift(120)
    Outage.objects.create(began_at=began, ended_at=clock.now())
    monkeypatch.setattr(heartbeat, "known", heartbeat.LastBeat())
    assert AnswerBox(hall.code).store([Sent(asked, bio.pk, "Porto-Novo", clock.now_ms())]) == [None]
    assert hall.answer(coco, "Porto-Novo", after=20) is None
    assert hall.scores() == {"Bio": (1000, 1), "Ama": (750, 2), "Coco": (500, 3)}


def test_a_pause_stops_the_clock_and_takes_no_answer(hall):
    ama = hall.players[0]
    hall.time.shift(4)
    hall.act("pause")
    assert hall.answer(ama, "Porto-Novo", after=600) == "late"
    hall.act("resume")
    hall.answer(ama, "Porto-Novo")
    assert hall.scene.state["until"] - clock.now_ms() == 16_000
    hall.wait()
    assert hall.scores()["Ama"] == (900, 1)


def test_the_host_accepts_a_wording_for_all_who_gave_it_until_the_next_question(hall):
    for player, typed in zip(hall.players, ("Hogbonou", "hogbonou", "Lomé"), strict=True):
        with pytest.raises(Refused):
            hall.act("accept", answer="Hogbonou")
        hall.answer(player, typed, after=2)
    for _twice in range(2):
        hall.act("accept", answer="HOGBONOU")
    assert hall.scores() == {"Ama": (950, 1), "Bio": (900, 2), "Coco": (0, 3)}
    hall.act("accept", answer="Lomé")
    hall.act("refuse", answer="Lomé")
    assert hall.scene.tally == [("Hogbonou", 2, True), ("Lomé", 1, False)]
    hall.act("next")
    with pytest.raises(Refused):
        hall.act("accept", answer="Lomé", number=1)
    assert hall.scores()["Coco"] == (0, 3)


def test_wordings_that_differ_by_a_hyphen_or_a_full_stop_are_one_but_a_sign_counts(open_hall):
    typed = ["Grand-Popo", "grand popo.", "-5", "5"]
    hall = open_hall(["Ama", "Bio", "Coco", "Dina"]).start()
    for player, text in zip(hall.players, typed, strict=True):
        hall.answer(player, text)
    assert hall.scene.tally == [("Grand-Popo", 2, False), ("-5", 1, False), ("5", 1, False)]


def test_a_voided_question_counts_for_nobody(hall):
    hall.answer(hall.players[0], "Porto-Novo")
    hall.act("next")
    hall.act("next")
    hall.answer(hall.players[1], "10 000")
    hall.act("void")
    assert hall.scores() == {"Ama": (1000, 1), "Bio": (0, 2), "Coco": (0, 2)}


def test_a_void_can_be_taken_back_until_the_next_question(hall):
    hall.answer(hall.players[0], "Porto-Novo")
    hall.act("void")
    assert 'value="restore"' in browser_of(hall.host).get(f"/r/{hall.code}").text
    for _twice in range(2):
        hall.act("restore", number=1)
    assert hall.scores() == {"Ama": (1000, 1), "Bio": (0, 2), "Coco": (0, 2)}
    hall.act("void")
    hall.act("next")
    with pytest.raises(Refused, match="suite"):
        hall.act("restore", number=1)
    hall.act("restore")
    assert (hall.scene.phase, hall.scores()["Ama"]) == ("ask", (0, 1))


def test_a_host_paces_the_game_and_a_double_tap_skips_nothing(open_hall):
    hall = open_hall(paced="host").start()
    hall.wait()
    assert hall.scene.state["until"] is None
    hall.act("next", number=1, phase="reveal")
    with pytest.raises(Refused, match="suite"):
        hall.act("next", number=1, phase="reveal")
    assert (hall.scene.phase, hall.scene.number) == ("ask", 2)
    hall.wait()
    hall.wait()
    assert (hall.scene.room.status, hall.scene.state["closed"]) == ("finished", 2)


def test_only_the_host_leads(hall):
    with pytest.raises(Forbidden):
        hosting.act(hall.code, hall.players[0], {"action": "next"})
    with pytest.raises(Invalid):
        hall.act("dance")


def test_a_pack_counts_as_it_stood_at_the_start(open_hall):
    hall = open_hall(["Ama"])
    hall.pack.questions.filter(answer="Porto-Novo").update(answer="Hogbonou")
    hall.start()
    hall.pack.questions.update(answer="Autre")
    hall.answer(hall.players[0], "Hogbonou")
    hall.pack.delete()
    hall.wait()
    hall.answer(hall.players[0], "10 000")
    assert hall.scores() == {"Ama": (2000, 1)}


def test_a_pack_deleted_while_people_come_in_is_still_played(open_hall):
    hall = open_hall()
    hall.pack.delete()
    assert hall.start().scene.state["question"]["text"] == "Capitale du Bénin ?"


def test_a_tables_score_is_its_players_mean(open_hall):
    hall = open_hall([], tables=True)
    seated = [hall.join(*each) for each in [("Ama", "Les Lions"), ("Bio", "les  lions"), ("Coco", "7"), ("Dina", "")]]
    hall.start()
    for player, typed in zip(seated, ("Porto-Novo", "Lomé", "Porto-Novo", "Lomé"), strict=True):
        hall.answer(player, typed)
    assert [(line.name, line.score) for line in hall.scene.tables.values()] == [
        ("7", 1000),
        ("Les Lions", 500),
        ("Dina", 0),
    ]


def test_a_question_costs_the_same_statements_whatever_the_crowd(open_hall):
    def statements(size):
        hall = open_hall([f"Joueur {number}" for number in range(size)]).start()
        batch = [Sent(hall.scene.round.pk, user.pk, "Porto-Novo", clock.now_ms()) for user in hall.players]
        with CaptureQueriesContext(connection) as captured:
            AnswerBox(hall.code).store(batch)
            assert hall.scene.phase == "reveal"
        return len(captured)

    assert statements(2) == statements(40)


def test_the_clock_starts_once_every_phone_has_the_picture(open_hall):
    hall = open_hall()
    second = hall.pack.questions.all()[1]
    files.attach(second, samples.upload(samples.picture(1), "a.png"), sender=hall.host, owner=hall.host)
    hall.start().wait()
    hall.wait()
    assert (hall.scene.phase, hall.scene.state["question"]) == ("ready", None)
    answering.note_ready(hall.code, 2, [user.pk for user in hall.players[:2]])
    assert (hall.scene.phase, hall.scene.state["until"] - clock.now_ms()) == ("ready", 5000)
    answering.note_ready(hall.code, 2, [hall.players[2].pk])
    assert hall.scene.state["question"]["media"]["kind"] == "picture"


def test_an_answer_that_races_the_close_either_counts_or_is_refused(postgresql, transactional_db, open_hall):
    hall = open_hall([f"Joueur {number}" for number in range(8)]).start()
    sent = [Sent(hall.scene.round.pk, user.pk, "Porto-Novo", clock.now_ms()) for user in hall.players[1:] * 2]
    storing = [lambda one=one: AnswerBox(hall.code).store([one]) for one in sent]
    _closed, *replies = race(lambda: hall.act("next"), *storing)
    assert all(isinstance(reply, list) for reply in replies)
    stored = replies.count([None])
    assert (Answer.objects.count(), sum(score for score, _ in hall.scores().values())) == (stored, 1000 * stored)


def test_nobody_starts_an_empty_hall_or_seats_a_bot(open_hall):
    hall = open_hall([])
    for attempt in (lobby.start, lobby.add_bots, lobby.join):
        with pytest.raises(Refused):
            attempt(hall.code, hall.host)
