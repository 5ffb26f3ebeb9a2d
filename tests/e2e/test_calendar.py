"""A cup that starts half empty, seen by its organiser and by a player in another time zone."""

from playwright.sync_api import expect

from tests.e2e.pages import assert_usable


def test_a_half_empty_cup_keeps_its_final_and_tells_a_player_in_their_own_time(server, open_page, held_clock):
    olga, awa, *others = map(server.register, ["Olga", "Awa", "Koffi", "Zoé", "Yann"])
    cup = server.run(f"""
        from datetime import timedelta
        from mindsoccer import clock
        from mindsoccer.accounts.models import User
        from mindsoccer.accounts.profile.badges import grant_badge
        from tests.games.packs.support import make_pack
        from tournaments.lifecycle import entries, organising
        from tournaments.season import arranging, layout
        User.objects.filter(pk={awa["id"]}).update(time_zone="America/Panama")
        olga, opening = User.objects.get(pk={olga["id"]}), clock.now() + timedelta(days=8, hours=6)
        grant_badge(olga, "verified")
        terms = dict(game_type="quiz", quiz_mode="duel", format="single_elimination", max_participants=8)
        cup = organising.create(olga, name="Coupe du Littoral", start_date=opening, **terms)
        for player in User.objects.filter(pk__in={[each["id"] for each in (awa, *others)]}):
            entries.register(cup, player)
        layout.lay_out(cup, olga, layout.Pattern(opening, venues=["Palais des congrès", "Salle 12"]))
        arranging.arrange_round(cup, olga, 3, pack_id=make_pack(olga, 25, "Quiz de la finale").pk)
        result = cup.pk
    """)
    desk = open_page(olga)
    desk.goto(f"/admin/tournaments/tournament/{cup}/start/")
    expect(desk.get_by_label("Laisser la finale à sa date")).to_be_checked()
    assert_usable(desk, "start-half-empty")
    desk.get_by_role("button", name="Lancer le tournoi").click()
    desk.goto(f"/admin/tournaments/tournament/{cup}/calendar/")
    expect(desk.get_by_text("Quiz de la finale")).to_be_visible()

    page = open_page(awa)
    with page.expect_websocket() as line:
        page.goto("/words")
    line.value.wait_for_event("framereceived")
    her_match = f"""
        from datetime import timedelta
        from mindsoccer import clock
        from tournaments.models import Match
        from tournaments.season import arranging
        match = next(each for each in Match.objects.filter(tournament={cup}) if {awa["id"]} in each.players)
        olga = match.tournament.organizer
    """
    server.run(her_match + "    arranging.arrange_match(match, olga, starts_at=match.starts_at + timedelta(hours=1))")
    expect(page.locator(".toast", has_text="(EST)")).to_be_visible()

    code = server.run(
        her_match
        + """    arranging.arrange_match(match, olga, starts_at=clock.now() + timedelta(minutes=5), ask_captains=True)
        for captain in (match.player1, match.player2):
            arranging.answer_proposal(match, captain, True)
        result = Match.objects.get(pk=match.pk).room.code
    """
    )
    page.goto(f"/r/{code}")
    expect(page.locator("#part-lobby [data-deadline]")).to_have_text("8 jours")
    assert_usable(page, "lobby-for-days")
