"""Seeded nonsense, sent to requests, sockets and importers. FUZZ_DEPTH=20 sends twenty times as much."""

import contextlib
import io
import json
import logging
import random
import zipfile
from collections import defaultdict
from urllib.parse import urlencode

import pytest

from games.engine.state import waiting
from games.questions.content.rules import LONGEST
from games.questions.exchange.importing import Plan
from games.questions.exchange.items import Options
from games.questions.exchange.reading import read_file
from games.questions.models import Batch
from mindsoccer.errors import Refused
from mindsoccer.inputs.images import clean_image
from mindsoccer.live.rooms import snapshots
from tests.games import support
from tests.games.questions.support import workbook
from tests.safety.wire import talk
from tests.safety.world import DEPTH, methods_of, routes, undone
from tests.tournaments.support import picture
from wordgame.fivedays import entering
from wordgame.lexicon import curation, word_files
from wordgame.rooms import turns

HUGE = "9" * 30
JUNK = [None, True, 0, 1, -1, 1.5, 2**31, 2**63 - 1, -(2**63) + 1, 10**30, float("inf"), "", " ", "0", HUGE, "²", "٣"]
JUNK += ["a\0", "\ud800", "ß" * 7, "x" * 400, "%(a)s {0}", [], [0], [[]], [-1, 99], ["a"], {}, {"a": {}}]
QUIZ_MOVES = {
    "ANSWER_SUBMIT": {"answer": "Faux"},
    "PLAYER_BUZZ": {},
    "CHOICE_SUBMIT": {"choices": [0]},
    "BID_SUBMIT": {"amount": 10},
    "TEXT_SUBMIT": {"text": "Qui ?", "answer": "Lui"},
    "ACTION_SUBMIT": {"action": "continue"},
    "DUEL_ANSWER": {"answer": "Faux"},
    "PONG": {"id": "1"},
}
WORD_MOVES = {move: {"word": "JASPENT", "jokers": [5], "yellows": [3]} for move in turns.MOVES}
FILES = {
    "csv": "Question;Réponse;A;B;Thème;Difficulté;Variantes\nCapitale du Togo ?;Lomé;Lomé;Kara;sport;2;Lome\n".encode(),
    "json": json.dumps(
        [
            {"text": "Qui ?", "answer": "Lui", "difficulty": 2, "choices": ["Lui", "Elle"], "metadata": {"a": 1}},
            {"text": "Quoi ?", "answer": "Ça", "clues": [{"text": "Un", "pointsValue": 10}, {"text": "Deux"}]},
        ]
    ).encode(),
    "trivia": b'{"results": [{"question": "Who?", "correct_answer": "He", "incorrect_answers": ["She"], "type": "x"}]}',
    "gift": b"$CATEGORY: sport\n\n::T::Qui ? {=Lui ~%50%Elle #non}\n\nCombien ? {#3:1}\n\nVrai ? {T}\n",
    "aiken": b"Qui ?\nA. Lui\nB. Elle\nANSWER: A\n",
}
SPLINTERS = [b"\0", b"\\u0000", b"\\ud800", b"\xed\xa0\x80", b"\xff", HUGE.encode(), b"1e999", b"NaN", b"-1", b"null"]
SPLINTERS += [b"[" * 2000, b"x" * (max(LONGEST.values()) + 1), *(bytes([mark]) for mark in b'\n";{}[]=~#%<&')]


@pytest.fixture(autouse=True)
def _nothing_crashes(caplog):
    yield
    crashes = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not crashes, "\n".join(map(logging.Formatter().format, crashes[:3]))


def spoil(value, dice):
    """Replaces or drops about one value in five."""
    if dice.random() < 0.15:
        return dice.choice(JUNK)
    if isinstance(value, dict):
        return {name: spoil(inner, dice) for name, inner in value.items() if dice.random() > 0.05}
    return [spoil(inner, dice) for inner in value] if isinstance(value, list) else value


def damage(content, dice):
    for _ in range(dice.randint(1, 3)):
        start = dice.randrange(len(content) + 1)
        content = content[:start] + dice.choice(SPLINTERS) + content[start + dice.choice([0, 0, 1, 8]) :]
    return content


def damage_a_member(archive, dice):
    spoilt = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(spoilt, "w") as target:
        victim = dice.choice([name for name in source.namelist() if name.startswith("xl/") and "theme" not in name])
        for name in source.namelist():
            target.writestr(name, damage(source.read(name), dice) if name == victim else source.read(name))
    return spoilt.getvalue()


@pytest.mark.parametrize("bad", ["%00", HUGE])
def test_no_path_takes_a_nul_or_a_huge_number(world, bad):
    # A model's admin pages are all Django's, so one of them stands for the rest.
    for route, view in routes():
        if "{" in route and (DEPTH > 1 or "{object_id}" not in route or route.endswith("user/{object_id}/change/")):
            path = "/" + route.format_map(defaultdict(lambda: bad))
            assert 400 <= world.client("insider").generic(methods_of(view)[0], path).status_code < 500, path


@pytest.mark.parametrize(
    ("method", "path", "body", "content_type"),
    [
        ("GET", "/leaderboard?kind=%00", "", ""),
        ("GET", "/api/tournaments?%00=1", "", ""),
        ("GET", "/admin/accounts/user/?q=%00", "", ""),
        ("GET", "/friends?q=%2B2AA-", "", "text/plain; charset=utf-7"),
        ("POST", "/guest", "name=a%00", "application/x-www-form-urlencoded"),
        ("POST", "/api/wordgame/proposals", "word=ab&unused=%00", "application/x-www-form-urlencoded"),
        (
            "POST",
            "/api/games",
            '--b\r\nContent-Disposition: form-data; name="\0"\r\n\r\n\r\n--b--',
            "multipart/form-data; boundary=b",
        ),
        *(
            ("POST", "/api/games", f'{{"mode": "duel", "unused": [{bad}]}}', "application/json")
            for bad in ['"\\u0000"', '"\\ud800"', '{"\\udfff": 1}', HUGE, f"-{HUGE}", "1e999", "NaN", "9" * 5000]
        ),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_what_a_database_could_not_keep_is_refused_even_where_it_is_not_used(world, method, path, body, content_type):
    response = world.client("insider").generic(method, path, body, CONTENT_TYPE=content_type)
    assert response.status_code == 422


def test_a_nul_in_a_session_cookie_or_a_sockets_path_is_refused(world, sockets):
    client = world.client("visitor")
    client.cookies["sessionid"] = ""
    # As it travels, since newer Pythons make no cookie of a control character.
    client.cookies["sessionid"].set("sessionid", "", r'"abcdefgh\000"')
    assert (client.get("/").status_code, talk("/ws/me", client).closed_with) == (422, 4401)
    for path in ("/ws/games/\0/page", "/ws/tournaments/\0", f"/ws/tournaments/{HUGE}"):
        assert talk(path, world.client("insider")).closed_with in (4404, 4422)


@pytest.mark.parametrize("bad", [HUGE, str(2**63 - 1), "-1", "²", "9" * 5000][:DEPTH], ids=lambda bad: bad[:31])
def test_huge_numbers_in_queries_and_forms_crash_no_page(world, bad):
    names = "page before season player friend friends id p q amount stars count account game_account fee player1_score"
    fields = dict.fromkeys(names.split(), bad)
    # With no sweeper running, /healthz rightly answers 503.
    pages = [
        route for route, view in routes() if not (hasattr(view, "cls") or "{object_id}" in route or route == "healthz")
    ]
    for route in pages if DEPTH > 1 else random.Random(1).sample(pages, 10):
        with undone():
            client, path = world.client("insider"), world.path(route)
            answers = [client.get(f"{path}?{urlencode(fields)}"), client.post(path, fields)]
        assert max(answer.status_code for answer in answers) < 500, route


def test_a_huge_id_among_a_forms_choices_is_that_fields_error(world):
    client, path = world.client("insider"), "/words/tournaments/new"
    assert list(client.post(path, {"level": "easy", "friends": HUGE}).context["form"].errors) == ["friends"]
    assert client.post(path, {"level": "easy", "friends": world.rival.pk}).status_code == 302
    assert entering.entries_of(world.rival).exists()


@pytest.mark.parametrize("socket", ["page", "events"])
@pytest.mark.parametrize("game", ["quiz", "words"])
def test_no_frame_crashes_a_room(world, sockets, game, socket):
    dice, refusals = random.Random(socket), set()
    for _ in range(DEPTH):
        with undone():
            if game == "words":
                code, moves = world.words, WORD_MOVES
                prompt = snapshots.snapshot(code).state["prompt"]
            else:
                code, moves = world.marathon, QUIZ_MOVES
                prompt = waiting(support.state_of(code))[0]["id"]
            sent = [
                {"type": type_, "promptId": prompt + dice.choice([0, 0, 1, 2]), "payload": moves[type_]}
                for type_ in dice.choices(list(moves), k=40)
            ]
            frames = [json.dumps(spoil(frame, dice)) for frame in sent]
            said = talk(f"/ws/games/{code}/{socket}", world.client("insider"), [*frames, b"\0", "{"])
        assert (said.closed_with, said.errors[-2:]) == (None, ["malformed", "malformed"])
        refusals |= set(said.errors)
    assert "failed" not in refusals
    assert len(refusals) > 2, "the frames must get as far as the rules"


def test_no_frame_crashes_the_personal_socket(world, sockets):
    dice, key = random.Random(1), world.values["key"]
    keys = [key, key, key, f"room:{world.lobby}", f"team:{world.lobby}", "match:x", f"match:{'9' * 18}", "direct:1"]
    for _ in range(DEPTH):
        sent = [{"type": dice.choice(["FOLLOW", "READ"]), "key": dice.choice(keys), "upTo": 1} for _ in range(50)]
        said = talk("/ws/me", world.client("insider"), [json.dumps(spoil(frame, dice)) for frame in sent])
        assert (said.closed_with, "failed" in said.errors) == (None, False)
        assert any('"CHAT"' in frame for frame in said.frames)


@pytest.mark.parametrize("kind", [*FILES, "xlsx"])
def test_no_damaged_file_crashes_the_question_importer(world, kind):
    dice, batch = random.Random(kind), Batch.objects.create(name="Damaged")
    sound = FILES.get(kind) or workbook(["Question", "Réponse", "Difficulté"], ["Qui ?", "Lui", 2])

    def imported(content):
        reading = read_file(content, Options())
        with undone():
            plan = Plan(reading, Options())
            plan.carry_out(batch, None, lambda done, total: None)
        return plan.counts

    assert imported(sound)["added"]
    for _ in range(8 * DEPTH):
        if kind == "xlsx":
            content = dice.choice([damage, damage_a_member, damage_a_member])(sound, dice)
        elif kind in ("json", "trivia") and dice.random() < 0.5:
            content = json.dumps(spoil(json.loads(sound), dice)).encode()
        else:
            content = damage(sound, dice)
        with contextlib.suppress(Refused):
            imported(content)


def test_no_damaged_file_crashes_the_word_importer(world):
    dice, loaded = random.Random(1), 0
    for _ in range(20 * DEPTH):
        sound = 'mot;sens\nchat;"un, félin"\ncœur;organe\nbeau;joli\n'.encode(
            dice.choice(["utf-8", "utf-16", "cp1252"])
        )
        with contextlib.suppress(Refused), undone():
            curation.load_list("Damaged", word_files.read_words(damage(sound, dice)), replaces=False)
            loaded += 1
    assert 0 < loaded < 20 * DEPTH


@pytest.mark.parametrize("format_", ["PNG", "JPEG", "WEBP"])
def test_no_damaged_picture_crashes_the_decoder(format_):
    dice, sound, refused = random.Random(1), picture(format_).read(), 0
    for _ in range(10 * DEPTH):
        try:
            clean_image(io.BytesIO(damage(sound, dice)), field="photo", max_megabytes=1)
        except Refused:
            refused += 1
    assert refused
