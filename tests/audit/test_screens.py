"""Five against five with the longest names: the projector holds every state, and a phone keeps its controls low."""

import contextlib

import pytest
from playwright.sync_api import expect

from games.engine.state import deadline, waiting
from games.modes import MODES
from tests.e2e.pages import screenshot
from tests.e2e.quiz import Client, create_game, hurry_until, start_game, state_of
from tests.e2e.test_entries import make_team
from tests.e2e.test_media import stocked  # noqa: F401
from tests.e2e.test_weak_line import word_game

pytestmark = pytest.mark.usefixtures("held_clock")

SCREENS = [(1280, 720), (1920, 1080)]
LONGEST_NAME = 40
FIRST_NAMES = "Marie-Madeleine Mohammed Emmanuella Wenceslas Maïmouna Guillaume Bénédicte Abdoulaye Roukayatou Mawuéna"
NAMES = [f"{name} Houngbédji-Adjovi de Souza Gomez"[:LONGEST_NAME] for name in FIRST_NAMES.split()]
TEAMS = ["Collège Notre-Dame des Apôtres Cotonou 1", "Lycée Technique Commercial de Porto-Novo"]
# `projector.js` would make anything fit, so type that it had to shrink by more than this is a fault too.
LEAST_FIT = 0.8
MISFITS = """(least) => {
  const faults = [], root = document.documentElement, fit = root.style.getPropertyValue("--fit");
  if (root.scrollHeight > innerHeight || root.scrollWidth > innerWidth) faults.push("it scrolls");
  if (fit < least) faults.push(`type shrunk to ${fit}`);
  for (const element of document.querySelectorAll("#room :not(svg *, .visually-hidden)")) {
    const box = element.getBoundingClientRect(), style = getComputedStyle(element);
    const name = element.cloneNode().outerHTML;
    const isOff = box.top < 0 || box.left < 0 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1;
    if (isOff) faults.push(`${name} is off`);
    if (style.overflowY === "auto" && element.scrollHeight > element.clientHeight) faults.push(`${name} scrolls`);
  }
  return faults.slice(0, 3);
}"""
IS_ON_TOP = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const spots = [left + 9, (left + right) / 2, right - 9].flatMap((x) => [[x, top + 4], [x, bottom - 4]]);
  return spots.every((spot) => !document.elementFromPoint(...spot)?.closest(".chat-dock"));
}"""


class Hall:
    """A room of ten, with both captains' phones and a projector of each size. The last player has not come."""

    def __init__(self, server, open_page, variant, *, teams=False, **options):
        self.server, self.faults, self.sockets = server, [], contextlib.ExitStack()
        accounts = [server.register(name) for name in NAMES]
        self.host = accounts[0]
        self.code = code = create_game(server, self.host, variant, *([] if teams else accounts[1:]), **options)
        for name, (captain, *players) in zip(TEAMS, (accounts[::2], accounts[1::2]), strict=True) if teams else ():
            make_team(server, name, captain, *players)
            server.run(f"""
                from mindsoccer.accounts.models import User
                from mindsoccer.live.people.team_games import bring_team
                captain = User.objects.get(pk={captain["id"]})
                bring_team({code!r}, captain, captain.captained_teams.get().pk)
            """)
        for account in accounts[2 : None if teams else -1]:
            self.sockets.enter_context(Client(server, account, code))
        self.phones = {account["id"]: open_page(account) for account in accounts[:2]}
        for phone in self.phones.values():
            phone.goto(f"/r/{code}")
        self.projectors = [open_page(desktop=True) for _ in SCREENS]
        for projector, (width, height) in zip(self.projectors, SCREENS, strict=True):
            projector.set_viewport_size({"width": width, "height": height})
            projector.goto(f"/r/{code}/projector")

    def look(self, name, sign):
        for projector, (_, height) in zip(self.projectors, SCREENS, strict=True):
            expect(projector.locator(sign).first).to_be_attached()
            self.faults += [f"{name}, {height}: {fault}" for fault in projector.evaluate(MISFITS, LEAST_FIT)]
            screenshot(projector, f"{height}-{name}")

    def look_at_prompt(self, name, prompt, mover):
        self.look(name, sign := f"#clock[data-deadline='{deadline(prompt)}']")
        phone = self.phones.get(mover) or self.phones[self.host["id"]]
        expect(phone.locator(sign)).to_be_attached()
        screenshot(phone, f"phone-{name}")
        for control in phone.locator("#buzzer, #continue, #answer-form:not(.idle) #answer").all():
            box, height = control.bounding_box(), phone.viewport_size["height"]
            if not (height / 2 < box["y"] and box["y"] + box["height"] <= height):
                self.faults.append(f"{name}, phone: {control.get_attribute('id')} is not under the thumb")

    def move(self, state, prompt, *, right):
        request, card = prompt["request"], state["shown"] and state["cards"][state["shown"]["slot"]]["card"]
        match request["kind"]:
            case "ask":
                misses = [choice for choice in card["choices"] if choice != card["answer"]] or ["Je ne sais plus"]
                move = "ANSWER_SUBMIT", {"answer": card["answer"] if right else misses[0]}
            case "buzz":
                move = "PLAYER_BUZZ", {}
            case "choose":
                move = "CHOICE_SUBMIT", {"choices": list(range(request["count"]))}
            case "bid":
                move = "BID_SUBMIT", {"amount": min(request["most"], 20 + prompt["id"] % 2)}
            case _:
                move = "TEXT_SUBMIT", {"text": "Zzz, je pense"}
        self.server.run(f"""
            from mindsoccer.accounts.models import User
            from mindsoccer.live.rooms.moves import move
            skip(170)
            move({self.code!r}, User.objects.get(pk={prompt["players"][0]}), *{move}, prompt_id={prompt["id"]})
        """)

    def play(self, label, *, answers=4, silent=False):
        """In each round a few answers are right or wrong, and the rest run out. Returns what was looked at."""
        start_game(self.server, self.host, self.code)
        seen, given, verdict = [], {}, ""
        while not (state := state_of(self.server, self.code))["ending"]:
            prompt, index = waiting(state)[0], state["round"]
            kind, topic = prompt["request"]["kind"], prompt["request"]["topic"]
            moment = (state["setup"]["rounds"][index]["mode"], topic, verdict if state["shown"] else "")
            if moment not in seen:
                seen.append(moment)
                self.look_at_prompt(
                    "-".join([label, f"{len(seen):03}", *filter(None, moment)]), prompt, prompt["players"][0]
                )
            if silent or kind == "pause" or given.get(index, 0) >= answers:
                done = (
                    f"state['round'] > {index}"
                    if given.get(index, 0) >= answers
                    else f"prompt['id'] > {state['prompts_opened']}"
                )
                hurry_until(self.server, self.code, done, pauses=True)
                verdict = ""
                continue
            right = given.get(index, 0) in (0, 3)
            self.move(state, prompt, right=right)
            if kind == "ask":
                given[index], verdict = given.get(index, 0) + 1, "right" if right else "wrong"
        self.look(f"{label}-result", "#result")
        for number, phone in enumerate(self.phones.values()):
            expect(phone.locator("#result")).to_be_visible()
            screenshot(phone, f"phone-{label}-result-{number}")
        return seen


@pytest.fixture
def open_hall(server, open_page):
    halls = []
    yield lambda *terms, **options: halls.append(Hall(server, open_page, *terms, **options)) or halls[-1]
    for hall in halls:
        hall.sockets.close()
    assert not (faults := [fault for hall in halls for fault in hall.faults]), "\n".join(faults)


@pytest.mark.timeout(900)
def test_a_full_match(open_hall):
    hall = open_hall("full_match")
    hall.look("full-lobby", "#team-B .seat:nth-child(5)")
    seen = hall.play("full")
    assert {mode for mode, topic, _ in seen if topic == "reveal"} >= set(MODES)
    assert "half_time" in {topic for _, topic, _ in seen}


def test_a_short_match_between_two_crests(open_hall):
    hall = open_hall("short_match", teams=True)
    hall.look("short-lobby", "#team-B .seat:nth-child(5)")
    assert "half_time" in {topic for _, topic, _ in hall.play("short", answers=1)}


def test_the_buzzer_stays_on_screen_under_the_longest_choices(server, open_hall):
    server.run("""
        from django.db.models.functions import Length
        from games.questions.models import Category, Question
        qcms = Question.objects.filter(type="QCM", language="FR", status="published", themes__slug="langues")
        longest = qcms.order_by(-Length("text") - Length("choices"))[:12]
        Category.objects.get_or_create(slug="longest", name="Longest")[0].questions.set(longest)
    """)
    hall = open_hall("custom_match", teams=True, modes=["duel"], category="longest")
    start_game(server, hall.host, hall.code)
    # Each captain names themselves, and the commentary says so above the first question's buzzer.
    while (prompt := waiting(state := hurry_until(server, hall.code, "True"))[0])["request"]["kind"] == "choose":
        hall.move(state, prompt, right=True)
    hall.look_at_prompt("longest-choices", prompt, hall.host["id"])
    expect(hall.phones[hall.host["id"]].locator("#buzzer")).to_be_in_viewport(ratio=1)


def test_the_answer_field_stays_on_screen_under_the_longest_clues(server, open_hall):
    server.run("""
        from games.questions.content import store
        from games.questions.models import Category, Question
        riddles = store.read(Question.objects.filter(type="INDICES", language="FR", status="published"))
        longest = sorted(riddles, key=lambda pk: -len(str(riddles[pk].clues[-3:])))[:12]
        Category.objects.get_or_create(slug="longest-clues", name="Longest clues")[0].questions.set(longest)
    """)
    hall = open_hall("jackpot", category="longest-clues")
    start_game(server, hall.host, hall.code)
    # After two bids, the higher bidder misses, and the rivals get all three clues.
    for _ in range(3):
        state = hurry_until(server, hall.code, "True")
        hall.move(state, waiting(state)[0], right=False)
    prompt = waiting(state_of(server, hall.code))[0]
    hall.look_at_prompt("longest-clues", prompt, prompt["players"][0])
    phone = hall.phones[prompt["players"][0]]
    expect(phone.locator(".clues li")).to_have_count(3)
    expect(phone.locator("#answer")).to_be_in_viewport(ratio=1)


def test_silence_then_sudden_death_and_a_draw(open_hall):
    seen = open_hall("custom_match", modes=["panier"]).play("silent", silent=True)
    assert {("panier", "reveal", ""), ("sudden_death", "reveal", "")} <= set(seen)


@pytest.mark.usefixtures("stocked")
@pytest.mark.parametrize("category", ["drapeaux", "hymnes"])
def test_pictures_and_sounds(open_hall, category):
    hall = open_hall("smash_b", category=category, turns=1)
    # Or the phones would end the wait for the file while it is being looked at.
    for phone in hall.phones.values():
        phone.route("**/media/*", lambda route: route.abort())
    assert ("smash_b", "reveal", "right") in hall.play(category, answers=2)


def test_the_word_game(server, open_page):
    cleo, code = word_game(server)
    phone, projector = open_page(cleo), open_page(desktop=True)
    projector.set_viewport_size({"width": 1280, "height": 720})
    projector.goto(f"/r/{code}/projector")
    phone.goto(f"/r/{code}")
    phone.keyboard.press("Escape")
    phone.keyboard.type("jaspent")
    phone.locator("#play").click()
    phone.on("dialog", lambda dialog: dialog.accept())
    for name, sign in (("play", ".recent .word-tile"), ("result", "#result")):
        expect(projector.locator(sign).first).to_be_visible()
        screenshot(projector, f"720-words-{name}")
        assert projector.evaluate(MISFITS, LEAST_FIT) == []
        if name == "play":
            phone.get_by_role("button", name="Abandonner").click()


def test_ready_and_start_are_never_behind_the_chats(open_hall):
    hall = open_hall("full_match")
    for phone, button in zip(hall.phones.values(), ("#start", "#ready"), strict=True):
        expect(phone.locator(".chat:visible")).to_have_count(2)
        expect(phone.locator(button)).to_be_in_viewport(ratio=1)
        screenshot(phone, f"phone-lobby-{button[1:]}")
        # Inside the bar, they cover nothing of the page.
        assert phone.locator(".chat-dock").bounding_box()["y"] >= phone.locator(".lobby-action").bounding_box()["y"]
        for width, height in ((360, 640), (412, 915), (1280, 720), (740, 360)):
            phone.set_viewport_size({"width": width, "height": height})
            for top in range(0, phone.evaluate("document.documentElement.scrollHeight"), 40):
                phone.evaluate("(top) => scrollTo(0, top)", top)
                assert phone.locator(button).evaluate(IS_ON_TOP), (button, width, top)


def test_the_check_sees_what_does_not_fit(server, open_page):
    code, projector = create_game(server, server.register("Awa"), "duel"), open_page(desktop=True)
    projector.goto(f"/r/{code}/projector")
    assert projector.evaluate(MISFITS, LEAST_FIT) == []
    for height, fault in (("40rem", "type shrunk"), ("200vh", "it scrolls")):
        projector.locator("#team-A").evaluate("(team, height) => (team.style.height = height)", height)
        projector.evaluate("dispatchEvent(new Event('resize'))")
        assert projector.evaluate(MISFITS, LEAST_FIT)[0].startswith(fault)
