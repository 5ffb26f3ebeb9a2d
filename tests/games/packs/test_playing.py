"""A pack in the quiz's rooms."""

import re
from string import ascii_uppercase

import pytest
from django.test import Client

from games.packs import sharing, writing
from games.packs.models import Deck
from games.questions.media import files
from games.questions.models import Encounter, Miss, Question
from games.rooms import services, supply
from games.rooms.variants import VARIANTS
from mindsoccer.errors import NotFound, Refused
from mindsoccer.live.rooms import lobby, moves, opening, snapshots
from mindsoccer.live.rooms.events import events_of
from tests.games import support
from tests.games.packs.support import make_pack
from tests.games.questions.media import samples
from tests.games.questions.support import make_themes
from tests.support import api_of, browser_of, make_user

pytestmark = pytest.mark.usefixtures("no_outage")


def plain(count, **fields):
    return [{"text": f"Simple {rank} ?", "answer": str(1000 + rank), **fields} for rank in range(count)]


def riddles(count):
    return [{"text": f"Énigme {rank} ?", "answer": str(2000 + rank), "clues": list("abcd")} for rank in range(count)]


def letters():
    return [
        {"text": f"Lettre {letter}{rank} ?", "answer": f"{letter}xy", "type": "ALPHABETIQUE", "target_letter": letter}
        for letter in ascii_uppercase
        for rank in (1, 2)
    ]


def dealt_to_the_end(code, time):
    """Nobody moves, so each clock runs out. Returns the texts in the order of the deal."""
    texts = {}
    while not (room := snapshots.snapshot(code)).is_over:
        texts |= {dealt["card"]["id"]: dealt["card"]["text"] for dealt in room.state["cards"]}
        support.wait_for_wake(code, time)
    return list(texts.values())


@pytest.mark.parametrize("slug", [slug for slug in VARIANTS if slug not in ("custom_match", "short_match")])
def test_every_mode_deals_a_pack_in_its_order_with_an_empty_bank(slug, awa, ben, time):
    questions = [*plain(170), *riddles(20), *letters()]
    pack = make_pack(awa, questions)
    code = support.started(slug, awa, *([] if VARIANTS[slug].solo else [ben]), pack=pack.pk)

    texts = dealt_to_the_end(code, time)

    assert texts
    assert "bank_exhausted" not in [event.payload.get("note") for event in events_of(snapshots.snapshot(code).id)]
    for kind in ("Simple", "Énigme"):
        dealt = [text for text in texts if text.startswith(kind)]
        assert dealt == [each["text"] for each in questions if each["text"].startswith(kind)][: len(dealt)]
    assert not Deck.objects.exists()


@pytest.mark.parametrize("slug", [slug for slug in VARIANTS if not slug.endswith("_match")])
def test_every_mode_shows_a_picture_with_its_question_and_replays_it_once_the_pack_is_gone(slug, awa, time):
    picture = {"media": files.keep(samples.picture(), awa).name, "media_description": "Trois bandes"}
    pack = make_pack(awa, [each | picture for each in (*plain(24), *riddles(20), *letters())])
    code = support.started(slug, awa, bot_level="" if VARIANTS[slug].solo else "easy", pack=pack.pk)
    writing.delete_pack(pack)

    def addresses_on(client, page=""):
        return set(re.findall(r'src="(/media/\w+)"[^>]*alt="Trois bandes"', client.get(f"/r/{code}{page}").text))

    while not support.state_of(code)["shown"]:
        support.wait_for_wake(code, time)
    (address,) = addresses_on(browser_of(awa))
    assert addresses_on(Client(), "/projector") == {address}
    moves.resign(code, awa)
    time.shift(files.GRACE * 2)
    files.sweep()
    assert addresses_on(browser_of(awa), "/replay") == {address}
    assert Client().get(address)["Content-Type"] == "image/png"


def test_two_questions_with_one_answer_keep_their_places(awa, time):
    questions = [{**each, "answer": "Vrai" if rank < 3 else "Faux"} for rank, each in enumerate(plain(10))]
    code = support.started("marathon", awa, pack=make_pack(awa, questions).pk)
    assert [support.answer(code, awa, time)["text"] for _ in questions] == [each["text"] for each in questions]


def test_a_difficulty_is_a_preference(awa, time):
    questions = plain(10)
    questions[5]["difficulty"] = "EASY"
    code = support.started("cime", awa, pack=make_pack(awa, questions).pk)
    assert [support.answer(code, awa, time)["text"] for _ in range(3)] == ["Simple 5 ?", "Simple 0 ?", "Simple 1 ?"]


def test_panier_offers_the_themes_that_the_pack_can_supply(awa, ben, time):
    make_themes()
    pack = make_pack(awa, [*plain(3, themes=["art"]), *plain(4, themes=["sport"]), *plain(4, themes=["histoire"])])
    code = support.started("panier", awa, ben, pack=pack.pk)
    assert support.next_prompt(code, time)["request"]["options"] == [{"theme": "sport"}, {"theme": "histoire"}]


def test_a_short_pack_is_refused_and_fill_takes_the_rest_from_the_bank(awa, time):
    support.add_questions(20)
    pack, api = make_pack(awa, plain(3)), api_of(awa)

    refused = api.post("/api/games", {"mode": "marathon", "options": {"pack": pack.pk}}, format="json")
    assert refused.status_code == 409
    assert "10 questions" in refused.json()["message"]
    assert "trouve 3" in refused.json()["message"]

    code = support.started("marathon", awa, pack=pack.pk, fill=True)
    texts = [support.answer(code, awa, time)["text"] for _ in range(10)]
    assert [text.split()[0] for text in texts] == ["Simple"] * 3 + ["Question"] * 7


def test_the_lobby_says_how_many_come_from_the_bank(awa):
    support.add_questions(20)
    pack, browser = make_pack(awa, plain(3)), browser_of(awa)
    room = browser.post("/quiz/duel", {"pack": pack.pk, "fill": "on", "rounds": 10}).url
    assert "7 questions come from the bank" in browser.get(room).text
    writing.remove_question(pack, pack.questions[0].pk)
    assert "8 questions come from the bank" in browser.get(room).text


def test_editing_or_deleting_a_pack_changes_nothing_in_its_game(awa, time):
    pack = make_pack(awa, plain(10))
    code = support.started("marathon", awa, pack=pack.pk)
    texts = [support.answer(code, awa, time)["text"]]
    pack.questions.update(text="Autre ?")
    writing.move_question(pack, pack.questions.last().pk, 1)
    texts.append(support.answer(code, awa, time)["text"])
    writing.delete_pack(pack)
    texts += [support.answer(code, awa, time)["text"] for _ in range(8)]
    assert texts == [each["text"] for each in plain(10)]


def test_a_lobby_whose_pack_is_deleted_says_so(awa, ben):
    pack = make_pack(awa, 10)
    code = services.create_game(awa, VARIANTS["duel"], {"pack": pack.pk, "rounds": 3}).code
    lobby.join(code, ben)
    writing.delete_pack(pack)
    assert "The quiz of this game has been deleted." in browser_of(ben).get(f"/r/{code}").text
    with pytest.raises(Refused, match="supprimé"):
        lobby.start(code, awa)


def test_only_those_who_have_the_pack_open_a_rematch(awa, ben):
    code = support.started("duel", awa, ben, pack=make_pack(awa, 10).pk, rounds=3)
    moves.resign(code, ben)
    with pytest.raises(Refused, match="quiz privé"):
        opening.rematch(code, ben)
    assert opening.rematch(code, awa) == opening.rematch(code, ben)


def test_a_player_who_inherits_the_lobby_cannot_start_it(awa, ben):
    code = services.create_game(awa, VARIANTS["duel"], {"pack": make_pack(awa, 10).pk, "rounds": 3}).code
    lobby.join(code, ben)
    lobby.leave(code, awa)
    lobby.add_bots(code, ben, "easy")
    with pytest.raises(Refused, match="quiz privé"):
        lobby.start(code, ben)


def test_closing_the_link_stops_a_lobby_that_a_reader_opened(awa, ben):
    pack = make_pack(awa, 10)
    sharing.open_link(pack)
    pack.refresh_from_db()
    sharing.follow_link(ben, pack.link)
    opened = api_of(ben).post("/api/games", {"mode": "marathon", "options": {"pack": pack.pk}}, format="json")
    sharing.close_link(pack)
    with pytest.raises(Refused, match="quiz privé"):
        lobby.start(opened.json()["data"]["code"], ben)


def test_the_bank_learns_nothing_from_a_pack_s_game(awa, time):
    code = support.started("marathon", awa, pack=make_pack(awa, 10).pk)
    support.answer(code, awa, time, "Faux")
    assert "refusedAnswers" not in api_of(awa).get(f"/api/games/{code}").text
    with pytest.raises(NotFound):
        services.report_question(code, awa, 1, kind="right")
    moves.resign(code, awa)
    assert not Encounter.objects.exists()
    assert not Miss.objects.exists()
    assert not Question.with_packs.filter(times_asked__gt=0).exists()


def test_sealed_rooms_get_the_same_questions_whoever_plays(awa, time):
    support.add_questions(60, country="FRA")
    support.add_questions(20, country="BEN")
    options = {"pack": make_pack(awa, plain(3)).pk, "fill": True, "sealed": True}
    supply.require(VARIANTS["saut_patriotique"], options)
    deals = []
    for country in ("BJ", "FR"):
        sides = {side: [make_user(side, country=country)] for side in "AB"}
        room = opening.open_room(country, "quiz", "saut_patriotique", options, sides, start_now=True)
        deals.append(dealt_to_the_end(room.code, time))
    assert deals[0] == deals[1]
    assert len(deals[0]) == 10
