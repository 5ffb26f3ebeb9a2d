"""Before a Tribune's question closes, nothing that can be asked for tells its answer, a verdict, or the next."""

import json
import re

from games.questions.media import addresses, files
from games.tribune.rooms import hosting
from games.tribune.rooms.opening import open_tribune
from mindsoccer.live.rooms import lobby
from tests.games.packs.support import make_pack
from tests.games.questions.media import samples
from tests.safety.wire import talk

QUESTIONS = [
    {"text": "Premier énoncé ?", "answer": "Zanzibar", "accepted": ["Unguja"], "explanation": "Archipel"},
    {"text": "Second problème ?", "answer": "Kilimandjaro"},
]
ROLES = ("visitor", "guest", "stranger", "editor", "insider", "rival")


def all_that_is_told(world, code, role):
    pages = ["", "/projector", "/report", "/report/csv", "/replay", "/summary"]
    pages += ["/tribune/answers", "/tribune/players", "/tribune/mine"]
    paths = [*(f"/r/{code}{page}" for page in pages), f"/api/games/{code}", f"/api/games/{code}/report"]
    told = [world.client(role).get(path).content.decode() for path in paths]
    for socket in ("page", "page?projector=1", "events"):
        told += talk(f"/ws/games/{code}/{socket}", world.client(role)).frames
    return "\n".join(told)


def test_a_tribune_keeps_its_secrets(world, sockets):
    host = world.insider
    code = open_tribune(host, {"pack": make_pack(host, QUESTIONS).pk}).code
    for role in ("guest", "stranger", "rival"):
        lobby.join(code, world.people[role])

    def leaks(*secrets, roles=ROLES):
        told = {role: all_that_is_told(world, code, role) for role in roles}
        return {(role, secret) for role in roles for secret in secrets if re.search(secret, told[role])}

    later = ("Second probl", "Kilimandjaro")
    lobby.start(code, host)
    assert leaks("Premier", "Zanzibar", *later) == set()

    hosting.act(code, host, {"action": "next"})
    for role, typed in (("guest", "zanzibar"), ("stranger", "pemba")):
        move = json.dumps({"type": "ANSWER_SUBMIT", "payload": {"answer": typed}})
        assert "ANSWER_RECEIVED" in talk(f"/ws/games/{code}/events", world.client(role), [move]).frames[-1]
    verdicts = ("data-verdict=", '"correct"', 'data-score="[1-9]', r'"score": ?[1-9]')
    typed = leaks("Zanzibar", "Unguja", "Archipel", "zanzibar", "pemba", *verdicts, *later)
    assert typed == {("guest", "zanzibar"), ("stranger", "pemba")}

    hosting.act(code, host, {"action": "next"})
    assert leaks("Archipel", *verdicts[:3], *later, roles=["guest"]) == {
        ("guest", each) for each in ("Archipel", *verdicts[:3])
    }


def test_a_file_is_told_at_its_turn_and_its_words_at_the_close(world, sockets):
    host = world.insider
    pack = make_pack(host, QUESTIONS)
    sent = [samples.upload(samples.picture(15), "stonetown.png"), samples.upload(samples.sound(15), "uhuru.wav")]
    words = {"description": "Une plage de Zanzibar", "credit": "Studio Forodhani"}
    stored = [
        files.attach(question, file, sender=host, owner=host, **words).name
        for question, file in zip(pack.questions, sent, strict=True)
    ]
    code = open_tribune(host, {"pack": pack.pk, "paced": "host"}).code
    lobby.join(code, world.people["guest"])
    picture, sound = (addresses.room_url(code, name) for name in stored)
    secrets = [picture, sound, *stored, "stonetown", "uhuru", "Une plage", "Forodhani", "Premier"]

    def told():
        text = "".join(all_that_is_told(world, code, role) for role in ("visitor", "guest", "insider"))
        return [secret for secret in secrets if secret in text]

    assert told() == []
    lobby.start(code, host)
    assert told() == [picture]
    hosting.act(code, host, {"action": "next"})
    assert told() == [picture, "Premier"]
    served = world.client("visitor").get(picture)
    assert (served.status_code, [secret for secret in secrets if secret in str(served.headers)]) == (200, [])
    hosting.act(code, host, {"action": "next"})
    assert told() == [picture, "Une plage", "Forodhani", "Premier"]
