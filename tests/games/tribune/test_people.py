from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client

from games.tribune.rooms import roster
from mindsoccer import tasks
from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy import leaving
from mindsoccer.accounts.signing_in import services
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.live.rooms import lobby
from mindsoccer.social.people import friends
from tests.support import browser_of, race


def names(hall):
    return [person.name for person in hall.scene.players.values()]


def test_names_are_told_apart(open_hall):
    hall = open_hall(["Ama", "AMA", "Âma"])
    assert names(hall) == ["Ama", "AMA (2)", "Âma (3)"]
    guests, visitor = User.objects.count(), Client()
    refused = visitor.post(f"/r/{hall.code}/tribune/join", {"name": "a m a"})
    assert (refused.context["form"].has_error("name"), User.objects.count()) == (True, guests)
    assert 'data-name="Ama K."' in visitor.post(f"/r/{hall.code}/tribune/join", {"name": "Ama K."}, follow=True).text
    with pytest.raises(Invalid):
        hall.act("rename", player=hall.players[1].pk, name="ama k")
    hall.act("rename", player=hall.players[1].pk, name="Bio")
    assert names(hall)[1] == "Bio"


def test_the_host_lets_a_guest_back_in_from_another_browser(hall):
    ama, bio, coco = hall.players
    hall.answer(ama, "Porto-Novo")
    hall.act("next")
    hall.act("next")
    hall.connect(bio, coco)
    door, new_phone, third = f"/r/{hall.code}/tribune/join", Client(), Client()
    assert "demandez" in new_phone.post(door, {"name": "Ama"}).text
    hall.act("lock")
    assert "readmit" in browser_of(hall.host).get(f"/r/{hall.code}/tribune/players").text
    hall.act("readmit", player=ama.pk)
    assert 'id="enter"' in new_phone.get(f"/r/{hall.code}").text
    assert third.post(door, {"name": "Dina"}).status_code == 200
    assert 'data-name="Ama" data-score="1000"' in new_phone.post(door, {"name": "ama"}, follow=True).text
    assert third.post(door, {"name": "Ama"}).status_code == 200

    assert 'data-verdict="moved"' in browser_of(ama).get(f"/r/{hall.code}").text
    with pytest.raises(Refused, match="autre téléphone"):
        roster.join(hall.code, ama, name="Ama")
    for player in (bio, coco, User.objects.get(pk=new_phone.session["_auth_user_id"])):
        assert hall.scene.phase == "ask"
        hall.answer(player, "10 000")
    assert hall.scores() == {"Ama": (2000, 1), "Bio": (1000, 2), "Coco": (1000, 2)}


def test_a_guest_who_is_let_back_in_and_then_removed_is_told_of_the_removal(hall):
    for action in ("readmit", "remove"):
        hall.act(action, player=hall.players[0].pk)
    assert 'data-verdict="removed"' in browser_of(hall.players[0]).get(f"/r/{hall.code}").text


def test_nobody_takes_the_place_of_an_account_or_of_a_guest_who_is_back(hall):
    ama, bio, _coco = hall.players
    User.objects.filter(pk=bio.pk).update(is_guest=False)
    with pytest.raises(Refused, match="compte"):
        hall.act("readmit", player=bio.pk)
    hall.act("readmit", player=ama.pk)
    assert Client().post(f"/r/{hall.code}/tribune/join", {"name": "Ama"}).context["form"].has_error("name")


def test_a_name_that_is_refused_does_not_use_up_the_halls_guests(open_hall, monkeypatch):
    monkeypatch.setattr(services, "GUESTS", replace(services.GUESTS, count=2))
    hall = open_hall(["Ama"])
    for name in ("Ama", "Ama", "Ama", "Bio", "Bio", "Coco", "Dina"):
        Client().post(f"/r/{hall.code}/tribune/join", {"name": name})
    assert names(hall) == ["Ama", "Bio", "Coco"]


def test_the_count_of_answers_leaves_out_a_removed_player(hall):
    for player in hall.players[:2]:
        hall.answer(player, "Lomé")
    hall.act("remove", player=hall.players[0].pk)
    assert "<b>1</b> / 2" in browser_of(hall.host).get(f"/r/{hall.code}").text


def test_a_ruling_leaves_a_newcomer_out_of_the_question_that_they_missed(hall):
    hall.answer(hall.players[0], "Hogbonou")
    hall.act("next")
    late = hall.join("Dina")
    hall.act("accept", answer="Hogbonou")
    assert 'data-verdict="newcomer"' in browser_of(late).get(f"/r/{hall.code}").text
    assert hall.scores() == {"Ama": (1000, 1), "Bio": (0, 2), "Coco": (0, 2), "Dina": (0, 2)}


def test_former_players_can_be_moved_to_another_table(open_hall):
    hall = open_hall(["Ama", "Bio"], tables=True)
    for player in hall.players:
        leaving.delete_account(player)
        hall.act("rename", player=player.pk, name="Ancien joueur", table="Partis")
    assert list(hall.scene.tables) == ["Partis"]


def test_a_locked_room_lets_back_only_its_own_and_a_removed_player_stays_out(hall):
    ama, bio, _coco = hall.players
    hall.act("lock")
    lobby.join(hall.code, ama)
    with pytest.raises(Refused, match="verrouillé"):
        hall.join("Dina")
    assert "verrouillé" in Client().get(f"/r/{hall.code}").text
    hall.act("unlock")
    hall.act("remove", player=bio.pk)
    with pytest.raises(Forbidden):
        lobby.join(hall.code, bio)
    hall.join("Bio")
    assert names(hall) == ["Ama", "Coco", "Bio"]


def test_two_who_race_for_the_last_place_do_not_both_get_it(postgresql, transactional_db, open_hall, monkeypatch):
    monkeypatch.setattr(roster, "MOST_PLAYERS", 4)
    hall = open_hall()
    race(*[lambda: hall.join("Dina")] * 4)
    assert names(hall) == ["Ama", "Bio", "Coco", "Dina"]


def test_the_home_page_leads_back_to_the_game(hall):
    for user in (hall.host, hall.players[0]):
        assert f'href="/r/{hall.code}"' in browser_of(user).get("/").text


def test_a_block_leaves_the_game_as_it_is(hall):
    friends.block(hall.host, hall.players[0])
    hall.answer(hall.players[0], "Porto-Novo")
    hall.wait()
    assert hall.scores()["Ama"] == (1000, 1)


def test_a_deleted_player_leaves_points_and_no_word(hall, django_capture_on_commit_callbacks):
    ama, bio, coco = hall.players
    hall.answer(ama, "Porto-Novo")
    hall.answer(bio, "Lomé")
    [played] = leaving.export_data(ama)["tribunes"]["played"]
    assert played["answers"] == [{"question": 1, "answer": "Porto-Novo", "ms": 0}]
    with django_capture_on_commit_callbacks(execute=True):
        leaving.delete_account(ama)
        leaving.delete_account(coco)
    assert [(line.name, line.score) for line in hall.scene.standings.values()] == [
        ("Ancien joueur", 1000),
        ("Bio", 0),
        ("Ancien joueur", 0),
    ]
    assert hall.scene.tally == [("Lomé", 1, False)]


@pytest.mark.parametrize(("started", "status"), [(False, "closed"), (True, "finished")])
def test_a_game_ends_with_its_hosts_account(open_hall, django_capture_on_commit_callbacks, started, status):
    hall = open_hall().start() if started else open_hall()
    with django_capture_on_commit_callbacks(execute=True):
        leaving.delete_account(hall.host)
    assert f'data-status="{status}"' in browser_of(hall.players[0]).get(f"/r/{hall.code}").text
    assert Client().get(f"/r/{hall.code}").status_code == 200


def test_old_guests_are_blanked_and_the_report_keeps_their_lines(hall):
    hall.answer(hall.players[0], "Porto-Novo")
    hall.act("end")
    hall.time.shift(tasks.GUEST_GONE_AFTER + timedelta(days=1))
    tasks.clear_old_guests()
    assert names(hall) == ["Ancien joueur"] * 3
    assert [line.score for line in hall.scene.standings.values()] == [1000, 0, 0]
