"""A move is played once, whatever becomes of the line as it is sent."""

import pytest
from playwright.sync_api import expect

from games.engine.state import waiting
from tests.e2e.line import Line
from tests.e2e.pages import assert_usable
from tests.e2e.quiz import answer, card_shown, create_game, hurry, hurry_until, reply, start_game, state_of
from tests.e2e.server import wait_for
from tests.e2e.test_duel import typed_questions_only
from tests.e2e.test_wordgame import rig, row, stars

pytestmark = pytest.mark.usefixtures("held_clock")

# What the line drops before it is cut: the move itself, or the push that follows it.
either_loss = pytest.mark.parametrize("lost", ["up", "down"])


@pytest.fixture
def line(server):
    line = Line(server)
    yield line
    line.close()


def enter(page, line, code):
    """Opens the room over the line, and waits for the socket's first push."""
    page.add_init_script("addEventListener('htmx:wsAfterMessage', () => (window.pushed = true))")
    page.goto(f"{line.url}/r/{code}")
    wait_for(lambda: page.evaluate("window.pushed"), "the socket")
    return page


def events(server, code, type_):
    return server.run(f"""
        from mindsoccer.live.rooms import events, snapshots
        result = [each.payload for each in events.events_of(snapshots.find_room({code!r}).pk) if each.type == {type_!r}]
    """)


def verdicts(server, code):
    """On Awa's answers. Lots may have given her rival a turn before hers."""
    return [result for result in events(server, code, "ANSWER_RESULT") if result["side"] == "A"]


def cut_and_mend(line, page):
    line.cut()
    expect(page.locator("#offline")).to_be_visible()
    line.mend()
    expect(page.locator("#offline")).to_be_hidden()


def asked(server, open_page, line, mode, **options):
    """Awa's page at her first question."""
    awa = server.register("Awa")
    code = create_game(server, awa, mode, **options)
    if mode == "identification":
        assert server.api("POST", f"/api/games/{code}/join", {}, server.register("Koffi")["token"])[0] == 200
    page = enter(open_page(awa), line, code)
    start_game(server, awa, code)
    hurry_until(server, code, f"prompt['request']['kind'] == 'ask' and {awa['id']} in prompt['players']")
    expect(page.locator("#answer")).to_be_focused()
    return page, code


@either_loss
def test_an_answer_sent_as_the_line_is_cut_counts_once(server, open_page, line, lost):
    page, code = asked(server, open_page, line, "cime", **typed_questions_only(server))
    line.drop(lost)
    answer(page, card_shown(server, code))
    if lost == "down":
        wait_for(lambda: verdicts(server, code), "the answer")
    line.cut()
    expect(page.locator("#offline")).to_be_visible()
    assert len(verdicts(server, code)) == (lost == "down")
    line.mend()
    expect(page.locator("#score-A")).to_have_text("10")
    page.locator("#continue").click()
    expect(page.locator("#turn[data-kind=ask]")).to_be_attached()
    assert len(verdicts(server, code)) == 1
    expect(page.locator(".toast")).to_have_count(0, timeout=1)


def test_an_answer_gets_through_a_line_that_drops_it_without_closing(server, open_page, line):
    page, code = asked(server, open_page, line, "cime", **typed_questions_only(server))
    line.drop("up")
    answer(page, card_shown(server, code))
    expect(page.get_by_text("Votre coup sera renvoyé")).to_be_visible()
    assert_usable(page, "move-waiting")
    line.mend()
    expect(page.locator("#score-A")).to_have_text("10")


def test_a_lost_try_at_a_riddle_is_not_played_on_the_next_clue(server, open_page, line):
    page, code = asked(server, open_page, line, "identification")
    line.drop("up")
    answer(page, card_shown(server, code), right=False)
    hurry(server, code)
    cut_and_mend(line, page)
    expect(page.locator("#toasts")).to_contain_text("Trop tard")
    answer(page, card := card_shown(server, code))
    expect(page.locator("#solution")).to_be_visible()
    assert [result["answer"] for result in verdicts(server, code)] == ["", card["answer"]]


def test_a_try_that_arrived_unseen_leaves_the_next_clue_open(server, open_page, line):
    page, code = asked(server, open_page, line, "identification")
    line.drop("down")
    answer(page, card := card_shown(server, code), right=False)
    wait_for(lambda: verdicts(server, code), "the try")
    cut_and_mend(line, page)
    expect(page.locator(".clues li")).to_have_count(2)
    answer(page, card)
    expect(page.locator("#solution")).to_be_visible()
    assert [result["correct"] for result in verdicts(server, code)] == [False, True]


@pytest.mark.parametrize(
    ("mode", "kind"), [("duel", "buzz"), ("panier", "choose"), ("jackpot", "bid"), ("tirs_au_but", "write")]
)
def test_any_move_made_while_the_line_is_down_is_played_when_it_is_back(server, open_page, line, mode, kind):
    awa = server.register("Awa")
    code = create_game(server, awa, mode, server.register("Koffi"))
    page = enter(open_page(awa), line, code)
    start_game(server, awa, code)
    hurry_until(server, code, f"prompt['request']['kind'] == {kind!r} and {awa['id']} in prompt['players']")
    expect(page.locator(f"#turn[data-kind={kind}]")).to_be_attached()
    line.cut()
    expect(page.locator("#offline")).to_be_visible()
    # The line comes back once the move is made. `reply` then waits for the prompt to close.
    page.expose_function("mend", line.mend)
    page.evaluate("addEventListener('submit', () => mend())")
    state = state_of(server, code)
    reply(page, next(prompt for prompt in waiting(state) if awa["id"] in prompt["players"]), state)


def refereed(server, open_page, line):
    host = server.register("Arbitre")
    code = create_game(server, host, "panier")
    page = enter(open_page(host), line, code)
    page.get_by_role("button", name="Arbitrer").click()
    expect(page.locator("#team-A")).to_contain_text("Place libre")
    for name in ("Awa", "Koffi"):
        assert server.api("POST", f"/api/games/{code}/join", {}, server.register(name)["token"])[0] == 200
    start_game(server, host, code)
    page.locator("#adjusting summary").click()
    page.locator("#adjust-reason").fill("Fair-play")
    return page, code


@either_loss
def test_an_adjustment_counts_once(server, open_page, line, lost):
    page, code = refereed(server, open_page, line)
    page.locator("#adjust-points").fill("7")
    line.drop(lost)
    page.keyboard.press("Enter")
    if lost == "down":
        wait_for(lambda: events(server, code, "REFEREE_ACT"), "the adjustment")
    page.keyboard.press("Enter")
    expect(page.locator("#adjust-reason")).to_have_value("Fair-play")
    cut_and_mend(line, page)
    expect(page.locator("#adjust-reason")).to_have_value("")
    page.locator("#pause").click()
    expect(page.locator("#resume")).to_be_visible()
    expect(page.locator("#score-A")).to_have_text("7")


@either_loss
def test_a_referees_act_is_not_sent_again_after_a_long_cut(server, open_page, line, lost):
    page, code = refereed(server, open_page, line)
    page.locator("#pause").click()
    expect(page.locator("#resume")).to_be_visible()
    line.drop(lost)
    page.locator("#resume").click()
    if lost == "down":
        wait_for(lambda: not state_of(server, code)["paused_at"], "the act")
    server.run("skip(40_000)")
    cut_and_mend(line, page)
    if lost == "up":
        expect(page.locator("#toasts")).to_contain_text("trop longtemps")
        assert state_of(server, code)["paused_at"]
        page.locator("#resume").click()
    expect(page.locator("#pause")).to_be_visible()
    expect(page.locator(".toast")).to_have_count(int(lost == "up"), timeout=1)


def test_a_refused_adjustment_keeps_what_was_typed(server, open_page, line):
    page, _ = refereed(server, open_page, line)
    page.locator("#adjust-points").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator("#adjusting [data-refusal]")).to_contain_text("1000")
    expect(page.locator("#adjust-reason")).to_have_value("Fair-play")
    page.locator("#adjust-points").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#score-A")).to_have_text("3")
    expect(page.locator("#adjusting [data-refusal]")).to_be_hidden()


@either_loss
def test_a_chat_message_is_posted_once(server, open_page, line, lost):
    awa = server.register("Awa")
    code = create_game(server, awa, "duel", server.register("Koffi"))
    page = enter(open_page(awa), line, code)
    chat = page.locator(".chat:visible").first
    chat.locator("summary").click()
    field = chat.get_by_role("textbox")
    field.fill("Bonjour")
    field.press("Enter")
    expect(field).to_have_value("")
    messages = f"Message.objects.filter(author={awa['id']}).values_list('text', flat=True).order_by('pk')"

    def posted():
        return server.run(f"from mindsoccer.social.models import Message; result = list({messages})")

    field.fill("On commence ?")
    line.drop(lost)
    field.press("Enter")
    if lost == "down":
        wait_for(lambda: len(posted()) == 2, "the message")
    cut_and_mend(line, page)
    expect(field).to_have_value("")
    assert posted() == ["Bonjour", "On commence ?"]


def word_game(server):
    cleo = server.register("Cléo")
    code = server.api("POST", "/api/wordgame/games", {"level": "easy"}, cleo["token"])[1]["data"]["code"]
    rig(server, code, A=("WETSJA?", "PS"))
    return cleo, code


@either_loss
def test_a_hint_costs_one_star(server, open_page, line, lost):
    cleo, code = word_game(server)
    page = enter(open_page(cleo), line, code)
    page.keyboard.press("Escape")
    before, prompt = stars(page), state_of(server, code)["prompt"]
    line.drop(lost)
    page.tap("#power-hint")
    if lost == "down":
        wait_for(lambda: state_of(server, code)["prompt"] > prompt, "the hint")
    page.tap("#power-hint")
    cut_and_mend(line, page)
    expect(row(page)).to_have_count(1)
    page.tap("#power-peek")
    expect(page.locator("#rival-rack")).to_be_visible()
    assert stars(page) == before - 2
