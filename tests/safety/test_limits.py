"""Each limit in docs/limits.md, at its figure and one over."""

import io
import json
import re
import struct
import zipfile
import zlib
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from games.engine.state import waiting
from games.forms import OptionsForm
from games.questions import feedback, rules
from games.questions.editing import settle_report
from games.questions.exchange import grids, items, json_text
from games.questions.exchange.importing import Plan
from games.questions.exchange.reading import read_file
from games.questions.records import Hint, Record
from games.services import create_game
from games.variants import VARIANTS
from mindsoccer import clock
from mindsoccer.accounts import editing, leaving
from mindsoccer.errors import Refused, Throttled, TooLarge
from mindsoccer.images import clean_image
from mindsoccer.live import challenges, lobby, play
from mindsoccer.live.quick import searching
from mindsoccer.realtime.socket import FrameBudget
from mindsoccer.social import chat, directory, friends, moderation
from mindsoccer.social.models import Sanction
from mindsoccer.throttle import Limit
from tests.games import rooms
from tests.games.questions.support import plan, workbook
from tests.mindsoccer.social.support import befriend
from tests.safety.documented import RATES, SIZES
from tests.safety.wire import talk
from tests.safety.world import undone
from tests.support import PASSWORD, make_user
from tests.tournaments import support as cups
from tournaments import entries, evidence, game_accounts, reports, results
from tournaments.chat import MATCH_CHAT
from tournaments.models import BadgeApplication
from wallet import adjustments, amounts, funding, referrals
from wallet.api import PurchaseSerializer
from wordgame import curation, games, word_files
from wordgame.fivedays import entering

APPS = [app for app in settings.INSTALLED_APPS if (settings.ASSETS_DIR / app / "__init__.py").exists()]


def ask(world, path, body=None, *, role="insider", as_json=True, **query):
    """A request whose refusal is raised, as a service's would be."""
    client = world.client(role)
    if body is None:
        response = client.get(path, query)
    else:
        response = client.post(path, body, **({"content_type": "application/json"} if as_json else {}))
    if response.status_code >= 400:
        raise (Throttled if response.status_code == 429 else Refused)(response.text[:300])


def auth(verb, **fields):
    return lambda w: ask(w, f"/api/auth/{verb}", fields, role="visitor")


wrong_password = auth("login", email="awa@example.org", password="wrong")
USES = {
    "sign-up": auth("register", name="Awa", email="awa@example.org", password=PASSWORD),
    "guest": auth("guest", name="Awa"),
    "login": wrong_password,
    "password": wrong_password,
    "password-anywhere": wrong_password,
    "reset": auth("password-reset", email="awa@example.org"),
    "reset-mail": auth("password-reset", email="awa@example.org"),
    "confirmation": lambda w: editing.confirm_password(w.insider, "wrong"),
    "email-change": lambda w: editing.change_email(w.insider, email=w.insider.email, current_password=PASSWORD),
    "photo": lambda w: editing.set_photo(w.insider, io.BytesIO(b"no picture")),
    "data-download": lambda w: leaving.export_data(w.people["stranger"]),
    "chat": lambda w: chat.post(w.values["key"], w.insider, "Salut"),
    "message-report": lambda w: moderation.report(w.insider, w.values["key"], w.values["message_id"]),
    "player-search": lambda w: directory.search(w.insider, "riv"),
    "friend-request": lambda w: friends.send_request(w.insider, w.people["stranger"]),
    "friend-request-to": lambda w: friends.send_request(w.insider, w.people["stranger"]),
    "invitation": lambda w: challenges.invite(w.lobby, w.insider, w.rival),
    "invitation-to": lambda w: challenges.invite(w.lobby, w.insider, w.rival),
    "new-room": lambda w: games.invite_by_link(w.insider),
    "room-act": lambda w: ask(w, f"/r/{w.lobby}/do/leave", {}, as_json=False),
    "quick-search": lambda w: searching.begin_search(w.insider, "wordgame", "classic"),
    "quick-renewal": lambda w: searching.renew_search(w.insider, w.values["search_id"]),
    "question-reports": lambda w: feedback.report(w.insider, w.questions[1].pk, kind="mistake"),
    "word-move": lambda w: ask(w, f"/api/wordgame/games/{w.words}/moves", {"type": "PASS", "promptId": 1}),
    "word-look-up": lambda w: ask(w, "/api/wordgame/words", start="ja"),
    "word-proposal": lambda w: curation.propose(w.insider, "wesh"),
    "five-day-invitations": lambda w: entering.invite(w.insider, w.values["tournament_id"], [w.rival]),
    "referral": lambda w: referrals.redeem(w.insider, "nobody"),
    "funding": lambda w: funding.ask(w.insider, "top_up", 200, "MoMo 2"),
    "statement": lambda w: ask(w, "/wallet/statement.csv"),
    "new-tournament": lambda w: cups.make_tournament(w.people["organiser"], draft=True),
    "tournament-entry": lambda w: entries.register(w.open_cup, w.insider),
    "evidence": lambda w: evidence.upload(w.match, w.insider, SimpleUploadedFile("a.png", b"no picture"), "result"),
    "score-report": lambda w: reports.report_score(w.match, w.insider, 1, 0),
}


def require(condition):
    if not condition:
        raise Refused("over")


def frames_admitted(*moments):
    budget = FrameBudget(0)
    require(all(map(budget.admits, moments)))


def flood(world, dropped):
    admits, frames = FrameBudget.admits, ["{}"] * (SIZES["A burst on one socket"] + dropped)
    with pytest.MonkeyPatch.context() as patch:
        # They all arrive at the same instant.
        patch.setattr(FrameBudget, "admits", lambda budget, now: admits(budget, budget.counted_at))
        require(talk("/ws/me", world.client("insider"), frames).closed_with is None)


def follow(world, count, size=0):
    frames = [json.dumps({"type": "FOLLOW", "key": f"direct:1-{n + 2}"}).ljust(size) for n in range(count)]
    require(not talk("/ws/me", world.client("insider"), frames).errors)


def guest(world, extra="0", size=0):
    ask(world, "/api/auth/guest", f'{{"name": "Awa", "extra": {extra}}}'.ljust(size), role="visitor")


def only_size(read):
    """For content of the right size, that is then refused for being nonsense."""
    try:
        read()
    except Refused as refusal:
        require(not isinstance(refusal, TooLarge))


def png_header(millions):
    png = cups.picture().read()
    header = b"IHDR" + struct.pack(">II", 1000, millions * 1000) + b"\x01\x00\0\0\0"
    return io.BytesIO(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:45])


def unpacking_to(size):
    """The archive's directory says how large each member is."""
    content = io.BytesIO(workbook(["Question", "Answer"], ["Qui ?", "Lui"]))
    with zipfile.ZipFile(content, "a") as archive:
        archive.writestr("padding", "")
        archive.getinfo("padding").file_size = size - sum(member.file_size for member in archive.infolist())
    return content.getvalue()


def padded_picture(size):
    return SimpleUploadedFile("a.png", cups.picture().read().ljust(size, b"\0"))


def question(**fields):
    rules.check(replace(Record("Qui ?", "Lui"), **fields))


def clues(*texts):
    question(type="INDICES", clues=tuple(Hint(text, 10) for text in texts))


def answer(world, typed):
    play.move(world.marathon, world.insider, "ANSWER_SUBMIT", {"answer": typed})


def write(world, text):
    code = rooms.started("smash_a", world.insider, world.rival)
    people = {user.pk: user for user in (world.insider, world.rival)}
    for _ in range(5):
        prompt = waiting(rooms.state_of(code))[0]
        player = people[prompt["players"][0]]
        if prompt["request"]["kind"] == "write":
            return play.move(code, player, "TEXT_SUBMIT", {"text": text, "answer": "Lui"})
        if prompt["request"]["kind"] == "choose":
            options = prompt["request"]["options"]
            choice = next((n for n, option in enumerate(options) if "write" in str(option)), 0)
            play.move(code, player, "CHOICE_SUBMIT", {"choices": [choice]})
        else:
            play.move(code, player, "ACTION_SUBMIT", {"action": "continue"})
    raise AssertionError(prompt)


def times(count, action):
    for number in range(count):
        action(number)


def submit(world, path, **fields):
    """A form that is taken redirects, and one that is not shows again."""
    require(world.client("insider").post(path, fields).status_code == 302)


def form_of(world, size):
    body = "name=Awa&extra=".ljust(size, "x")
    require(
        world.client("visitor").post("/api/auth/guest", body, "application/x-www-form-urlencoded").status_code == 201
    )


def with_files(world, count):
    ask(
        world, "/api/auth/guest", {"name": "Awa", "extra": [pdf() for _ in range(count)]}, role="visitor", as_json=False
    )


def quiz(world, mode, **options):
    """Only the options are judged: whether the bank can supply the game is another matter."""
    require(OptionsForm(options, variant=VARIANTS[mode]).is_valid())


def team_of(world, count):
    code = create_game(world.insider, VARIANTS["sprint_final"], {}).code
    times(count - 1, lambda _: lobby.join(code, make_user(), "A"))


def adjust(world, points=1, reason="Fair play"):
    code = create_game(world.insider, VARIANTS["duel"], {}).code
    lobby.name_referee(code, world.insider, world.insider.pk)
    for player in (world.rival, world.people["stranger"]):
        lobby.join(code, player)
    lobby.start(code, world.insider)
    play.move(code, world.insider, "REFEREE_SUBMIT", {"act": "adjust", "side": "A", "points": points, "reason": reason})


def sheet_of(cells):
    """One row that claims to be that wide, since a real one would take half a minute to write and to read."""

    class Row(tuple):
        def __len__(self):
            return cells - 1

    list(grids._sheet_rows(SimpleNamespace(reset_dimensions=lambda: None, iter_rows=lambda: [Row()])))


def imported(content):
    reading = read_file(content.encode(), items.Options())
    require(not reading.obstacle and [step.outcome for step in Plan(reading, items.Options()).steps] == ["added"])


def tag(world, model, name="Neuf", slug="new"):
    submit(world, f"/admin/questions/{model}/add/", name=name, name_fr=name, slug=slug)


def five_days(world, players):
    guests = [make_user() for _ in range(players - 1)]
    for each in guests:
        befriend(world.rival, each)
    entering.create(world.rival, "easy", guests)


def answer_application(world, reply):
    application = BadgeApplication.objects.create(user=world.rival, motivation="Un club")
    submit(world, f"/admin/tournaments/badgeapplication/{application.pk}/change/", badge="none", reply=reply)


def cup(world, **terms):
    usual = {"name": "Cup", "game_type": "fc_mobile", "format": "swiss", "max_participants": 4, "draft": True}
    ask(world, "/api/tournaments", usual | {"start_date": clock.now().isoformat()} | terms, role="organiser")


def shares(places):
    return {"1": round(100 - 0.01 * (places - 1), 2)} | dict.fromkeys(range(2, places + 1), 0.01)


def rule(world, verb, **fields):
    ask(world, f"/api/tournaments/{world.cup.pk}/{verb}", fields, role="organiser")


def pdf(size=9):
    return SimpleUploadedFile("a.pdf", b"%PDF-".ljust(size))


# Each does something of size `n`, and raises `Refused` if that is too much.
TRIALS = {
    "A JSON request": lambda w, n: guest(w, size=n),
    "Nesting of JSON": lambda w, n: guest(w, "[" * (n - 1) + "]" * (n - 1)),
    "A number in JSON": lambda w, n: guest(w, n),
    "Fields in a query or a form": lambda w, n: ask(w, "/api/questions/themes", **{f"a{i}": 1 for i in range(n)}),
    "A form, without its files": form_of,
    "Files in a form": with_files,
    "A page's number in the API": lambda w, n: [
        ask(w, path, page=n) for path in ("/api/tournaments", "/api/wallet/statement")
    ],
    "A socket frame": lambda w, n: follow(w, 1, size=n),
    "A burst on one socket": lambda w, n: frames_admitted(*[0] * n),
    "Each second after a burst": lambda w, n: frames_admitted(*[0] * SIZES["A burst on one socket"], *[1] * n),
    "Dropped before a socket is closed": flood,
    "A socket's since": lambda w, n: require(
        not talk(f"/ws/games/{w.words}/events?since={n}", w.client("rival")).errors
    ),
    "Conversations that a page follows": follow,
    "A player's name": lambda w, n: auth("guest", name="é" * n)(w),
    "A search for a player": lambda w, n: directory.search(w.insider, "é" * n),
    "An e-mail address": lambda w, n: auth(
        "register", name="Awa", email="@example.org".rjust(n, "a"), password=PASSWORD
    )(w),
    "A password": lambda w, n: auth("register", name="Awa", email="awa@example.org", password="é" * n)(w),
    "A photo": lambda w, n: editing.set_photo(w.rival, padded_picture(n)),
    "Any picture": lambda w, n: only_size(lambda: clean_image(png_header(n), field="file", max_megabytes=1)),
    "A chat message": lambda w, n: chat.post(w.values["key"], w.insider, "é" * n),
    "A sanction's reason": lambda w, n: submit(
        w, "/admin/social/sanction/add/", user=w.rival.pk, kind=Sanction.Kind.values[0], reason="é" * n
    ),
    "Pages of a leaderboard": lambda w, n: ask(w, "/api/leaderboard", page=n),
    "Players in a team": team_of,
    "A team's name": lambda w, n: lobby.name_team(w.lobby, w.insider, "A", "é" * n),
    "Rounds in a match": lambda w, n: quiz(w, "custom_match", modes=["duel"] * n),
    "Questions in a Duel, before sudden death": lambda w, n: quiz(w, "duel", rounds=n),
    "Riddles in Identification": lambda w, n: quiz(w, "identification", rounds=n),
    "Attacks in SMASH": lambda w, n: quiz(w, "smash_b", turns=n),
    "A referee's adjustment": lambda w, n: adjust(w, points=-n),
    "A referee's reason": lambda w, n: adjust(w, reason="é" * n),
    "A player's answer": lambda w, n: answer(w, "é" * n),
    "A question or clue that a player writes": lambda w, n: write(w, "é" * n),
    "A comment on a reported question": lambda w, n: feedback.report(
        w.rival, w.questions[0].pk, kind="mistake", comment="é" * n
    ),
    "An editor's reply to a report": lambda w, n: settle_report(
        w.people["editor"], w.questions[0].reports.get(), accept=False, reply="é" * n
    ),
    "A file of questions": lambda w, n: only_size(lambda: read_file(b"%PDF".ljust(n), items.Options())),
    "A workbook, unpacked": lambda w, n: read_file(unpacking_to(n), items.Options()),
    "Cells in a sheet, empty ones and row ends included": lambda w, n: sheet_of(n),
    "Lines above a sheet's header": lambda w, n: imported("Quiz\n" * n + "Answer,Question\nLui,Qui ?\n"),
    "JSON with comments or bare keys": lambda w, n: json_text.parse("[{text: 'Qui ?'}] //".ljust(n, "x")),
    "Objects in a JSON file": lambda w, n: json_text.parse(f"[{','.join(['{}'] * n)}]"),
    "Questions in a file": lambda w, n: items.check_rows(n),
    "Columns in a file": lambda w, n: plan(f"Question,Answer{',x' * (n - 2)}\nQui ?,Lui{',y' * (n - 2)}\n"),
    "New themes and categories in a file": lambda w, n: plan(
        "Question,Answer,Category\n" + "".join(f"Q{i} ?,Lui,c{i}\n" for i in range(n))
    ),
    "An import's name": lambda w, n: submit(
        w, "/admin/questions/upload/", name="é" * n, file=SimpleUploadedFile("a.csv", b"question,answer\nQui ?,Lui\n")
    ),
    "A theme's name": lambda w, n: tag(w, "theme", name="é" * n),
    "A theme's identifier": lambda w, n: tag(w, "theme", slug="a" * n),
    "A category's name": lambda w, n: tag(w, "category", name="é" * n),
    "A category's identifier": lambda w, n: tag(w, "category", slug="a" * n),
    "A question's identifier": lambda w, n: question(key="a" * n),
    "A question's metadata": lambda w, n: imported(
        json.dumps([{"text": "Qui ?", "answer": "Lui", "metadata": {"a": "x" * (n - len('{"a": ""}'))}}])
    ),
    "A question in the bank": lambda w, n: question(text="é" * n),
    "A clue in the bank": lambda w, n: clues("Un", "é" * n),
    "An answer in the bank": lambda w, n: question(answer="é" * n),
    "A choice": lambda w, n: question(type="QCM", choices=("Lui", "é" * n)),
    "A variant": lambda w, n: question(accepted=("é" * n,)),
    "An explanation": lambda w, n: question(explanation="é" * n),
    "A source": lambda w, n: question(source="é" * n),
    "Variants of an answer": lambda w, n: question(accepted=tuple(map(str, range(n)))),
    "Choices of a question": lambda w, n: question(type="QCM", choices=("Lui", *map(str, range(n - 1)))),
    "Clues of a riddle": lambda w, n: clues(*map(str, range(n))),
    "A clue's worth": lambda w, n: question(type="INDICES", clues=(Hint("Un", n), Hint("Deux", 10))),
    "A list of words": lambda w, n: only_size(lambda: word_files.read_words(b"\0" * n)),
    "A list's name": lambda w, n: submit(
        w, "/admin/wordgame/wordlist/add/", name="é" * n, file=SimpleUploadedFile("a.txt", b"chat\nchien\n")
    ),
    "Players in a five-day tournament": five_days,
    "Five-day tournaments among friends": lambda w, n: times(n, lambda _: entering.create(w.rival, "easy")),
    "An amount": lambda w, n: amounts.parse_amount(str(n)),
    "An amount, as typed": lambda w, n: amounts.parse_amount("1".zfill(n)),
    "A payment's reference": lambda w, n: funding.ask(w.rival, "top_up", 100, "é" * n),
    "An administrator's reply to a payment": lambda w, n: funding.settle(
        funding.ask(w.rival, "top_up", 100, "MoMo 2"), w.insider, approve=False, reply="é" * n
    ),
    "The reason for a credit or a debit": lambda w, n: adjustments.adjust([w.rival], 100, "é" * n, token="once"),
    "Payment instructions": lambda w, n: submit(
        w, "/admin/wallet/instructions/add/", direction="top_up", language="fr", text="é" * n
    ),
    "A purchase's token": lambda w, n: require(PurchaseSerializer(data={"stars": 1, "token": "a" * n}).is_valid()),
    "Waiting top-ups and withdrawals": lambda w, n: times(n, lambda i: funding.ask(w.rival, "top_up", 100, f"M{i}")),
    "Lines in a page of the statement's API": lambda w, n: ask(w, "/api/wallet/statement", per_page=n),
    "Lines in a page of the tournaments API": lambda w, n: ask(w, "/api/tournaments", per_page=n),
    "An application to organise": lambda w, n: ask(w, "/api/badge-applications", {"motivation": "é" * n}, role="rival"),
    "The reply to an application": lambda w, n: answer_application(w, "é" * n),
    "A tournament's name": lambda w, n: cup(w, name="é" * n),
    "A tournament's description": lambda w, n: cup(w, description="é" * n),
    "A tournament's rules": lambda w, n: cup(w, rules="é" * n),
    "Paid places": lambda w, n: cup(w, prize_distribution=shares(n)),
    "Time to play a match": lambda w, n: cup(w, round_hours=n),
    "Time to join a match's room": lambda w, n: cup(w, no_show_minutes=n),
    "Players in a tournament": lambda w, n: cup(w, max_participants=n),
    "Players in a round robin": lambda w, n: cup(w, max_participants=n, format="round_robin"),
    "A match's score": lambda w, n: results.enter_score(w.match, w.people["organiser"], n, 0),
    "A message in a match's chat": lambda w, n: chat.post(MATCH_CHAT.key(w.match.pk), w.rival, "é" * n),
    "A dispute's reason": lambda w, n: ask(w, f"/api/matches/{w.match.pk}/disputes", {"reason": "é" * n}, role="rival"),
    "A decision on a dispute": lambda w, n: rule(w, f"disputes/{w.values['dispute_id']}/settle", decision="é" * n),
    "A disqualification's reason": lambda w, n: rule(w, "disqualify", user_id=w.rival.pk, reason="é" * n),
    "A file of evidence": lambda w, n: evidence.upload(w.match, w.rival, pdf(n), "result"),
    "A comment on evidence": lambda w, n: ask(
        w, f"/api/matches/{w.match.pk}/evidence", {"file": pdf(), "description": "é" * n}, as_json=False
    ),
    "Files of evidence": lambda w, n: times(n, lambda _: evidence.upload(w.match, w.rival, pdf(), "result")),
    "Game accounts": lambda w, n: times(n, lambda i: game_accounts.add(w.people["stranger"], "fc_mobile", f"g{i}")),
    "A game account's name": lambda w, n: ask(
        w, "/api/game-accounts", {"game_type": "fc_mobile", "game_username": "é" * n}
    ),
}


def test_the_docs_list_every_rate_limit_in_the_code():
    sources = "".join(path.read_text("utf-8") for app in APPS for path in (settings.ASSETS_DIR / app).rglob("*.py"))
    names = re.findall(r"\bLimit\(\s*(?:name=)?([^,]+),", sources)
    assert {name.strip('"') for name in names} == RATES.keys() == USES.keys(), "Add it to docs/limits.md, and to USES"
    assert SIZES.keys() == TRIALS.keys()


@pytest.mark.parametrize("name", RATES)
def test_a_rate_allows_its_last_use_and_no_more(world, name, monkeypatch):
    spent, spend = {}, Limit.spend

    def watch(limit, key):
        spent[limit.name] = limit, key
        spend(limit, key)

    def is_throttled():
        try:
            with undone():
                USES[name](world)
        except Refused as refusal:
            return isinstance(refusal, Throttled)
        return False

    monkeypatch.setattr(Limit, "spend", watch)
    assert not is_throttled()
    limit, key = spent[name]
    assert (limit.count, limit.seconds) == RATES[name]
    times(limit.count - 2, lambda _: limit.spend(key))
    assert [is_throttled(), is_throttled()] == [False, True]


@pytest.mark.parametrize("what", SIZES)
def test_a_size_is_taken_at_its_limit_and_refused_one_over(world, sockets, what):
    with undone():
        TRIALS[what](world, SIZES[what])
    with pytest.raises(Refused):
        TRIALS[what](world, SIZES[what] + 1)
