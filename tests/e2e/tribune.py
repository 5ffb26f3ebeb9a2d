"""A Tribune on the running server."""

from tests.e2e.pages import screenshot
from tests.e2e.quiz import create_game

PROJECTORS = [{"width": 1920, "height": 1080}, {"width": 1280, "height": 720}]
# The boxes that overflow, and the controls that are off the screen.
SPILLS = """() => [
    ...document.querySelectorAll("html, body, main, #room, .part, [data-fit], .waiting").values()
        .filter((box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2),
    ...[...document.querySelectorAll("#part-controls .button")]
        .filter((button) => button.checkVisibility() && button.getBoundingClientRect().bottom > innerHeight),
].map((box) => box.outerHTML.slice(0, 80))"""


def assert_fits(page, name):
    for size in PROJECTORS:
        page.set_viewport_size(size)
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        screenshot(page, f"tribune-{name}-{size['width']}")
        assert not (spills := page.evaluate(SPILLS)), (name, size, spills)


def open_tribune(server, host, questions, **options):
    pack = server.run(f"""
        from mindsoccer.accounts.models import User
        from tests.games.packs.support import make_pack
        result = make_pack(User.objects.get(pk={host["id"]}), {questions!r}).pk
    """)
    return create_game(server, host, "tribune", pack=pack, **options)


def seat_guests(server, code, names, tables=("",)):
    """Each has an id and a token."""
    return server.run(f"""
        from django.db import transaction
        from mindsoccer.accounts.models import User
        from mindsoccer.accounts.signing_in.services import issue_token
        from mindsoccer.live.rooms import lobby
        result = []
        with transaction.atomic():
            for number, name in enumerate({list(names)!r}):
                guest = User.objects.create(name=name, is_guest=True)
                lobby.join({code!r}, guest, {list(tables)!r}[number % {len(tables)}])
                result.append({{"id": guest.pk, "token": issue_token(guest)}})
    """)


def answer_for(server, code, answers):
    """`answers` are the text of each, by user id. Each comes a little later than the last."""
    server.run(f"""
        from games.tribune.rooms.answering import AnswerBox, Sent
        from games.tribune.rooms.scene import read_scene
        asked = read_scene({code!r}).round
        batch = []
        for place, (user, text) in enumerate({answers!r}.items()):
            batch.append(Sent(asked.pk, user, text, asked.opened_at + 1000 + 30 * place))
        assert not any(AnswerBox({code!r}).store(batch))
    """)


def join_by_phone(page, code, name, table=None):
    page.goto(f"/r/{code}")
    page.get_by_label("Votre nom ou pseudo").fill(name)
    if table:
        page.get_by_label("Votre table").fill(table)
    page.locator("#enter button").click()
    return page
