"""A league's Saturday: the organiser's calendar, then a refereed fixture on a sealed pack."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.e2e.pages import assert_usable
from tests.e2e.quiz import answer, card_shown, code_of, hurry_until
from tests.e2e.test_entries import make_team

NAMES = ["Olga", "Rita Agbodjan", "Awa Diop", "Koffi", "Zoé", "Marie-Ève Tchibozo", "Yann"]
LEAGUE = "Championnat des lycées du Littoral"
HOME, AWAY = "Lycée Béhanzin", "Collège Notre-Dame des Apôtres"
ASKS_HOME = "prompt['request']['kind'] == 'ask' and {} in prompt['players']"


def open_league(server, olga, *captains):
    """Its matches have six rounds, and so a half-time."""
    return server.run(f"""
        from mindsoccer import clock
        from mindsoccer.accounts.models import User
        from mindsoccer.accounts.profile.badges import grant_badge
        from tests.games.packs.support import make_pack
        from tournaments.lifecycle import entries, organising
        User.objects.filter(pk={olga["id"]}).update(time_zone="Africa/Porto-Novo")
        olga = User.objects.get(pk={olga["id"]})
        grant_badge(olga, "verified")
        make_pack(olga, 130, "Journée 1")
        terms = dict(game_type="quiz", quiz_mode="custom_match", quiz_rounds=["sprint_final"] * 6, team_size=2)
        terms.update(format="round_robin", legs=2, max_participants=2, start_date=clock.now())
        league = organising.create(olga, name={LEAGUE!r}, **terms)
        for captain in User.objects.filter(pk__in={[each["id"] for each in captains]}):
            entries.register(league, captain, team_id=captain.captained_teams.get().pk)
        result = league.pk
    """)


def answer_rightly(server, code, page, player, referee):
    hurry_until(server, code, ASKS_HOME.format(player["id"]))
    card = card_shown(server, code)
    expect(page.get_by_text(card["text"])).to_be_visible()
    answer(page, card)
    expect(referee.locator("#expected")).to_have_text(card["answer"])
    referee.locator("#confirm").click()
    expect(referee.locator("#confirm")).to_have_count(0)
    return card


def test_two_teams_play_a_refereed_fixture_on_a_sealed_pack(server, open_page, held_clock):
    olga, rita, awa, koffi, zoe, marie, yann = map(server.register, NAMES)
    make_team(server, HOME, awa, koffi, zoe)
    make_team(server, AWAY, marie, yann)
    league = open_league(server, olga, awa, marie)

    desk = open_page(olga, desktop=True)
    desk.goto(f"/admin/tournaments/tournament/{league}/change/")
    desk.get_by_role("link", name="Calendrier").click()
    day = datetime.now(UTC) + timedelta(days=2, milliseconds=server.skipped_ms)
    desk.get_by_label("Date du premier tour").fill(f"{day:%Y-%m-%d}T10:00")
    desk.get_by_label("Lieux").fill("Salle polyvalente de Cotonou")
    desk.get_by_label("Arbitres").fill(rita["email"])
    assert_usable(desk, "season-layout")
    desk.get_by_role("button", name="Établir le calendrier").click()
    desk.get_by_role("link", name="Modifier le tour").first.click()
    desk.get_by_label("Quiz scellé").select_option(label="Journée 1")
    assert_usable(desk, "season-round")
    desk.get_by_role("button", name="Enregistrer").click()
    assert server.api("POST", f"/api/tournaments/{league}/start", {}, olga["token"])[0] == 200
    desk.reload()
    assert_usable(desk, "season-desk")

    visitor, referee = open_page(), open_page(rita)
    visitor.goto(f"/tournaments/{league}")
    visitor.get_by_role("link", name="Calendrier").click()
    expect(visitor.get_by_text("Salle polyvalente de Cotonou")).to_have_count(2)
    assert_usable(visitor, "season-calendar")
    server.run(f"""
        from mindsoccer import clock
        from tournaments import tasks
        from tournaments.models import Matchday
        skip(clock.to_ms(Matchday.objects.filter(tournament={league})[0].starts_at) - clock.now_ms() - 600_000)
        tasks.keep_calendars()
    """)
    referee.goto("/tournaments")
    referee.get_by_role("link", name="Mes matchs").click()
    assert_usable(referee, "season-my-matches")
    referee.get_by_role("link", name="Ouvrir la table d’arbitrage").click()
    code, wall = code_of(referee), open_page(desktop=True)
    wall.set_viewport_size({"width": 1280, "height": 720})
    wall.goto(referee.request.get(referee.get_by_role("link", name="Projecteur").get_attribute("href")).url)
    assert_usable(referee, "season-lobby")

    captain, mate, substitute, rival, rivals_mate = pages = [open_page(each) for each in (awa, koffi, zoe, marie, yann)]
    for page in pages:
        page.goto("/")
        page.get_by_role("link", name="Rejoindre la salle").click()
        expect(page.locator("#sync")).to_be_attached()
    expect(captain.get_by_text("Dans la salle")).to_have_count(5)
    captain.locator(".squad .button--primary").click()
    expect(referee.locator("#referee")).to_be_visible()
    first = answer_rightly(server, code, mate, koffi, referee)
    expect(wall.get_by_text(first["text"])).to_be_visible()
    expect(wall.locator("#occasion")).to_contain_text(f"{LEAGUE} · ")
    assert wall.evaluate("document.documentElement.scrollHeight") <= 720
    assert_usable(wall, "season-projector")
    visitor.goto(f"/r/{code}")
    expect(visitor.get_by_text("Les questions de ce match sont scellées")).to_be_visible()
    assert_usable(visitor, "season-sealed")

    hurry_until(server, code, "prompt['request']['topic'] == 'half_time'", pauses=True)
    captain.locator("[name=replaced]").select_option(label="Koffi")
    captain.locator(".substitution button").click()
    expect(captain.locator(".substitution [name=player]")).to_contain_text("Koffi")
    for _ in range(2):
        answer_rightly(server, code, substitute, zoe, referee)
    visitor.goto(f"/tournaments/{league}/standings")
    hurry_until(server, code, "False")

    expect(rival.locator("#result")).to_contain_text(HOME)
    expect(visitor.locator(".standings tbody tr").first).to_contain_text(HOME)
    expect(visitor.locator(".standings tbody tr").first.locator("b").last).to_have_text("3")
    scorers = server.api("GET", f"/api/tournaments/{league}/scorers")[1]["data"]
    assert [(row["user"]["name"], row["right_answers"]) for row in scorers[:2]] == [("Zoé", 2), ("Koffi", 1)]
    visitor.goto(f"/tournaments/{league}/scorers")
    expect(visitor.locator("tbody tr").first).to_contain_text("Zoé")
    visitor.goto(f"/r/{code}/summary")
    expect(visitor.get_by_text(first["text"])).to_be_attached()
    rivals_mate.goto(f"/tournaments/{league}/calendar")
    rivals_mate.locator("#round-2 a").click()
    assert_usable(rivals_mate, "season-match")
