"""What a real room sends of a pack's picture, and when."""

import json

import pytest
from django.test import Client

from games.questions.media import files
from games.questions.models import Question
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import moves
from mindsoccer.live.rooms.events import events_of
from tests.games import support
from tests.games.packs.support import make_pack
from tests.games.questions.media.samples import picture, sound, upload
from tests.support import browser_of, make_user

pytestmark = pytest.mark.django_db


def test_nothing_but_the_address_leaves_before_the_answer(time_machine):
    pack = make_pack(awa := make_user("Awa"), [{"text": f"Pays {n} ?", "answer": "Zanzibar"} for n in range(10)])
    telling = {"description": "Une carte de Zanzibar", "credit": "Musée Ocean"}
    file = files.attach(pack.questions[0], upload(picture(), "tanzanie.png"), sender=awa, owner=awa, **telling)
    code, browser = support.started("marathon", awa, pack=pack.pk), browser_of(awa)

    def sent():
        events = [event.payload for event in events_of(Room.objects.get(code=code).pk)]
        pages = [browser.get(path).text for path in (f"/r/{code}", f"/r/{code}/projector", f"/api/games/{code}")]
        return json.dumps(events, ensure_ascii=False) + "".join(pages)

    def view():
        return browser.get(f"/api/games/{code}").json()["data"]["view"]

    assert "<question-media" not in sent()
    support.wait_for_wake(code, time_machine)
    (wait,) = view()["prompts"]
    assert (wait["topic"], "Pays 0" in sent()) == ("get_ready", False)
    moves.move(code, awa, "ACTION_SUBMIT", {"action": "continue"})
    assert view()["question"]["media"] == {"kind": "picture", "url": wait["media"]["url"], "width": 320, "height": 200}
    assert [secret for secret in ("Zanzibar", "Ocean", "tanzanie", file.name[:16]) if secret in sent()] == []

    Question.with_packs.filter(media=file).delete()
    support.answer(code, awa, time_machine)
    assert view()["question"]["media"].items() >= telling.items()
    moves.resign(code, awa)
    assert wait["media"]["url"] in browser.get(f"/r/{code}/replay").text
    assert Client().get(wait["media"]["url"]).content == files.read(file)


def test_keeping_sounds_to_the_projector_is_offered_to_whoever_could_play_one():
    pack = make_pack(awa := make_user("Awa"), 1)
    files.attach(pack.questions[0], upload(sound()), sender=awa, owner=awa)
    assert ["projector_sound" in each.get("/quiz/duel").text for each in (browser_of(awa), Client())] == [True, False]
