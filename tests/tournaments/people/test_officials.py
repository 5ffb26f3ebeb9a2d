"""Co-organisers, referees, and messages to all entrants."""

import pytest

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.social.people import friends
from tests.support import api_of, browser_of
from tests.tournaments import support as s
from tournaments.lifecycle import organising
from tournaments.models import Dispute, Match, Official
from tournaments.people import announcements, officials
from tournaments.scoring import disputes, results
from tournaments.season import arranging, dismissing

HELPER, REFEREE = Official.Role.CO_ORGANISER, Official.Role.REFEREE
FREE = {"entry_fee": 0, "prize_pool": 0}


def helper_of(tournament, name="Coco"):
    helper = s.make_player(name)
    officials.appoint(tournament, tournament.organizer, helper, HELPER)
    return User.objects.get(pk=helper.pk)


def test_a_co_organiser_is_named_on_a_page_and_gets_that_tournaments_desk_and_no_other(organiser):
    tournament, other, coco = s.make_tournament(organiser), s.make_tournament(organiser), s.make_player("Coco")
    desk = "/admin/tournaments/tournament"
    page, boss, browser = f"{desk}/{tournament.pk}/officials/", browser_of(organiser), browser_of(coco)
    assert "No account matches" in boss.post(page, {"person": "nobody@example.org", "role": HELPER}).text
    boss.post(page, {"person": coco.email, "role": HELPER})
    assert s.told(coco) == ["You are now a co-organiser of this tournament."]
    paths = [f"{desk}/{tournament.pk}/change/", f"{desk}/{other.pk}/change/", f"{desk}/add/"]
    assert [browser.get(path).status_code for path in paths] == [200, 404, 403]
    assert api_of(coco).get("/api/tournaments/my/tournaments").json()["total"] == 1
    boss.post(page, {"remove": tournament.officials.get().pk})
    assert browser.get(paths[0]).status_code == 302


def test_a_co_organiser_causes_no_charge_and_no_refund_to_the_organiser(organiser):
    draft = s.make_tournament(organiser, draft=True, prize_pool=5000)
    short, full = s.make_tournament(organiser, prize_pool=3000), s.make_tournament(organiser)
    s.fill(short, 2)
    s.fill(full)
    coco, before = helper_of(draft), s.wallets(organiser)
    empty = s.make_tournament(organiser, **FREE)
    for tournament in (short, full, empty):
        officials.appoint(tournament, organiser, coco, HELPER)
    attempts = [
        lambda: organising.publish(draft, coco),
        lambda: organising.edit(draft, coco, entry_fee=1),
        lambda: organising.edit(draft, coco, max_participants=2),
        lambda: organising.edit(empty, coco, prize_pool=100),
        lambda: organising.edit(short, coco, auto_managed=True),
        lambda: organising.start(short, coco),
        lambda: organising.cancel(short, coco),
    ]
    for attempt in attempts:
        with pytest.raises(Forbidden, match="moves the organiser's money"):
            attempt()
    for step in ("publish", "start"):
        page = browser_of(coco).get(
            f"/admin/tournaments/tournament/{(draft if step == 'publish' else short).pk}/{step}/"
        )
        assert page.status_code == 302
    assert organising.edit(short, coco, name="Renamed").name == "Renamed"
    assert organising.edit(empty, coco, max_participants=8).max_participants == 8
    assert organising.start(full, coco).status == "in_progress"
    assert organising.cancel(empty, coco).status == "cancelled"
    assert s.wallets(organiser) == before


@pytest.mark.parametrize("steps_down", [False, True])
def test_a_co_organiser_who_plays_is_under_the_organisers_rules(organiser, boss, time_machine, steps_down):
    tournament = s.make_tournament(organiser, 2, prize_distribution={"1": 100})
    coco, rival, referee = helper_of(tournament), s.make_player(), s.make_player("Rita")
    s.begin(tournament, s.enter(tournament, coco, rival))
    match = tournament.matches.get()
    with pytest.raises(Forbidden, match="Nobody scores their own match"):
        results.enter_score(match, coco, 1, 0)
    if steps_down:
        dismissing.dismiss(tournament, coco, coco, HELPER)
    with pytest.raises(Forbidden, match="only an administrator can enter"):
        results.enter_score(match, organiser, 1, 0)
    with pytest.raises(Invalid, match="An organiser plays in this paid match"):
        arranging.arrange_match(match, organiser, referee_id=referee.pk)
    assert list(Match.objects.of_organiser()) == [match]
    complaint = disputes.open_dispute(match, rival, "Unfair")
    with pytest.raises(Forbidden):
        disputes.settle(complaint, organiser, "Fair")
    disputes.settle(complaint, boss, "Play it")

    time_machine.shift(s.HOUR * 25)
    results.declare_forfeit(match, boss, [rival.pk])
    assert tournament.disputes.open().values_list("kind", "accused").get() == (Dispute.Kind.PRIZE, coco.pk)


def test_a_dispute_over_a_score_that_a_co_organiser_entered_goes_to_an_administrator(organiser):
    tournament, (_, loser) = s.started(organiser, 2)
    match = results.enter_score(tournament.matches.get(), helper_of(tournament), 1, 0)
    assert disputes.open_dispute(match, loser, "Wrong").needs_admin


@pytest.mark.parametrize("way", ["steps down", "deletes their account"])
def test_a_referee_who_leaves_frees_their_matches_and_the_organiser_is_told(organiser, way):
    tournament, _ = s.started(organiser, 2)
    referee = s.make_player("Rita", 0)
    arranging.arrange_match(tournament.matches.get(), organiser, referee_id=referee.pk, starts_at=clock.now() + s.HOUR)
    assert len(personal_data.export(referee)["officiating"]["refereed"]) == 1
    if way == "steps down":
        browser_of(referee).post(f"/tournaments/{tournament.pk}/step-down")
    else:
        personal_data.erase(referee)
    assert (tournament.matches.get().referee, tournament.bookings.get().referee) == (None, None)
    assert s.told(organiser) == ["A referee has stepped down. Name another for their matches."]


def test_nobody_is_named_across_a_block(organiser):
    tournament, person = s.make_tournament(organiser), s.make_player()
    friends.block(person, organiser)
    with pytest.raises(Refused, match="cannot be named"):
        officials.appoint(tournament, organiser, person, REFEREE)


def test_a_message_reaches_every_entrant_as_text_and_nobody_else(organiser):
    tournament = s.make_tournament(organiser)
    with pytest.raises(Refused, match="nobody to write to"):
        announcements.announce(tournament, organiser, "Hello")
    reader, blocker = s.fill(tournament, 2)
    friends.block(blocker, organiser)
    page = f"/admin/tournaments/tournament/{tournament.pk}/announce/"
    browser_of(organiser).post(page, {"text": "Bring <b>pens</b>.\r\nDoors at 9."})
    assert s.letters(reader)[-1].subject == "Message from the organisers: Cup"
    assert "Bring <b>pens</b>.\nDoors at 9." in s.letters(reader)[-1].body
    assert not any("Doors" in each.body for each in s.letters(blocker))
    pages = [browser_of(user).get(tournament.get_absolute_url()).text for user in (reader, blocker, s.make_player())]
    assert ["Bring &lt;b&gt;pens" in page for page in pages] == [True, False, False]
