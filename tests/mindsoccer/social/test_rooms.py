"""Chats, challenges and news in rooms."""

import pytest

from mindsoccer.errors import Forbidden, Invalid, NotFound, Refused, Throttled
from mindsoccer.live.models import Room
from mindsoccer.live.people import challenges
from mindsoccer.live.people.room_chat import ROOM, TEAM
from mindsoccer.live.rooms import lobby, moves, opening, presence
from mindsoccer.live.rooms.changes import announce
from mindsoccer.social.conversations import chat
from mindsoccer.social.notifications import inbox, pushes
from mindsoccer.social.people import friends
from mindsoccer.social.web.socket import ChatFollower
from tests.mindsoccer.social.support import news_of, texts
from tests.support import api_of, browser_of, make_user, mentions


@pytest.fixture
def rivals(db):
    return make_user("Rival 1"), make_user("Rival 2", is_guest=True)


@pytest.fixture
def code(awa, ben, rivals):
    """A lobby with Awa and Ben against two rivals."""
    code = opening.create_room(awa, "huddle", "plain", {}).code
    for user, side in ((ben, "A"), (rivals[0], "B"), (rivals[1], "B")):
        lobby.join(code, user, side)
    return code


def test_a_teams_chat_reaches_no_rival_spectator_or_projector(awa, ben, rivals, code, client):
    key = TEAM.key(code)
    chat.post(key, awa, "Lomé")
    assert "Lomé" in browser_of(ben).get(f"/r/{code}").text
    seen = [client.get(f"/r/{code}").text, browser_of(awa).get(f"/r/{code}/projector").text]
    for outsider in (*rivals, make_user()):
        theirs = browser_of(outsider)
        seen += [theirs.get(path).text for path in (f"/r/{code}", f"/chat/{key}/before/{2**40}", "/inbox")]
        seen += [api_of(outsider).get(f"/api/games/{code}").text, str(ChatFollower(key).catch_up(outsider))]
    assert [text for text in seen if "Lom" in text] == []
    assert "social.js" not in seen[1]


def test_changing_sides_gives_neither_the_new_teams_past_nor_the_old_teams_future(awa, ben, rivals, code):
    key, follower = TEAM.key(code), ChatFollower(TEAM.key(code))
    chat.post(key, awa, "A before")
    chat.post(key, rivals[0], "B before")
    follower.catch_up(ben)
    lobby.join(code, make_user(), "A")
    lobby.join(code, ben, "B")
    chat.post(key, awa, "A after")
    chat.post(key, rivals[0], "B after")
    assert texts(key, ben) == ["B after"]
    frame = follower.catch_up(ben)
    assert (frame["reset"], frame["unread"], len(frame["ids"])) == (True, 1, 1)
    lobby.join(code, ben, "A")
    assert texts(key, ben) == ["A before"]


def test_a_lone_player_has_no_chat_even_with_a_bot(awa):
    code = opening.create_room(awa, "huddle", "plain", {}).code
    lobby.add_bots(code, awa, side="A")
    for policy in (TEAM, ROOM):
        with pytest.raises(NotFound):
            chat.post(policy.key(code), awa, "anyone?")


def test_chats_close_when_the_rules_say_and_only_then_are_pages_nudged(awa, ben, code, monkeypatch):
    nudged = []
    monkeypatch.setattr(pushes, "chat_changed", nudged.append)
    lobby.start(code, awa)
    moves.move(code, awa, "SET", {"other": 1})
    moves.move(code, awa, "SET", {"confer": False})
    assert nudged == [ROOM.key(code), TEAM.key(code)]
    for policy in (TEAM, ROOM):
        with pytest.raises(Forbidden):
            chat.post(policy.key(code), ben, "psst")
    moves.move(code, awa, "SET", {"confer": True})
    chat.post(TEAM.key(code), ben, "your idea?")
    moves.move(code, awa, "END", {"A": 1, "B": 0})
    chat.post(ROOM.key(code), ben, "well played")
    assert texts(TEAM.key(code), awa) + texts(ROOM.key(code), awa) == ["your idea?", "well played"]


def test_in_a_room_a_blocked_players_messages_silently_skip_the_blocker(awa, ben, rivals, code):
    friends.block(awa, rivals[0])
    chat.post(ROOM.key(code), rivals[0], "boo")
    assert [texts(ROOM.key(code), reader) for reader in (awa, ben, rivals[0])] == [[], ["boo"], ["boo"]]


def test_a_challenge_seats_the_friend_opposite_and_ready(awa, friend):
    room_url = browser_of(awa).post(f"/players/{friend.pk}/challenge", {"game": "huddle:plain"}).url
    assert news_of(friend) == ["Awa challenges you: Huddle."]
    assert challenges.challenge(awa, friend, "huddle", "plain") == Room.objects.get()
    for _ in range(2):
        assert browser_of(friend).post(f"{room_url}/invitation/accept").url == room_url
    seat = Room.objects.get(status="lobby").seats.get(user=friend)
    assert (seat.side, seat.ready) == ("B", True)
    assert (news_of(friend), news_of(awa)) == ([], ["Ben accepted your invitation: Huddle."])


def test_the_challengers_lobby_names_whom_it_awaits_until_they_answer(awa, friend, client):
    room = challenges.challenge(awa, friend, "huddle", "plain")
    presence.arrive(room.code, awa.pk, "here:1")
    waiting = "Waiting for an answer from Ben."
    assert waiting in browser_of(awa).get(f"/r/{room.code}").text
    assert not mentions(client.get(f"/r/{room.code}").text, "Ben")
    version = Room.objects.get().version
    challenges.decline(room.code, friend)
    assert Room.objects.get().version > version
    assert waiting not in browser_of(awa).get(f"/r/{room.code}").text


def test_a_declined_challenge_closes_its_empty_room(awa, friend):
    challenges.decline(challenges.challenge(awa, friend, "huddle", "plain").code, friend)
    assert (Room.objects.get().status, news_of(awa)) == ("closed", ["Ben declined your invitation: Huddle."])


def test_an_invitation_ends_with_its_lobby(awa, friend):
    room = challenges.challenge(awa, friend, "huddle", "plain")
    lobby.leave(room.code, awa)
    assert inbox.unread_count(friend) == 0
    with pytest.raises(Refused, match="no longer open"):
        challenges.accept(room.code, friend)


def test_a_blocked_player_can_neither_challenge_nor_invite(awa, friend):
    room = challenges.challenge(friend, awa, "huddle", "plain")
    friends.block(awa, friend)
    with pytest.raises(Forbidden, match="not among your friends"):
        challenges.challenge(friend, awa, "long", "plain")
    with pytest.raises(Forbidden, match="not among your friends"):
        challenges.invite(room.code, friend, awa)
    assert (inbox.unread_count(awa), Room.objects.count()) == (0, 1)


def test_unknown_games_strangers_rooms_and_floods_of_invitations_are_refused(awa, friend):
    for kind, variant in (("chess", "plain"), ("huddle", "other")):
        with pytest.raises(Invalid):
            challenges.challenge(awa, friend, kind, variant)
    with pytest.raises(Forbidden):
        challenges.invite(opening.create_room(make_user(), "huddle", "plain", {}).code, awa, friend)
    for _ in range(challenges.INVITATIONS_TO_ONE_FRIEND.count):
        lobby.leave(challenges.challenge(awa, friend, "huddle", "plain").code, awa)
    with pytest.raises(Throttled):
        challenges.challenge(awa, friend, "huddle", "plain")
    assert not Room.objects.filter(host=awa).exists()


def test_a_long_game_tells_an_absent_player_of_their_turn_messages_and_result(awa, friend, mail_within_an_hour):
    code = challenges.accept(challenges.challenge(awa, friend, "long", "plain").code, friend).code
    presence.arrive(code, awa.pk, "here:1")
    moves.move(code, awa, "SET", {"turn": [friend.pk]})
    assert [sent.subject for sent in mail_within_an_hour()] == ["Your turn against Awa."]
    presence.arrive(code, friend.pk, "here:2")
    assert news_of(friend) == []
    moves.move(code, friend, "SET", {"turn": [awa.pk]})
    presence.depart(code, "here:2")
    chat.post(ROOM.key(code), awa, "nice word")
    moves.move(code, awa, "END", {"A": 3, "B": 1})
    for _ in range(2):
        announce(Room.objects.get())
    assert news_of(friend)[-2:] == ["You lost to Awa.", "Awa sent you 1 message."]
    assert inbox.unread_count(friend) == 3  # With the coins that the game earned.
    assert inbox.entries_of(awa).get(kind="result").read
