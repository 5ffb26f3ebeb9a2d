import csv
import io
import re

import pytest
from django.test import Client

from mindsoccer.accounts.models import User
from mindsoccer.social.notifications import inbox
from tests.support import browser_of, make_user
from tests.tournaments import support as s
from tests.tournaments.people.test_permissions import FORM
from tournaments.formats import FORMATS
from tournaments.lifecycle import entries, organising
from tournaments.models import BadgeApplication, Tournament
from tournaments.scoring import disputes, player_reports, results


def text(response):
    assert response.status_code == 200
    return response.content.decode().replace("\u00a0", " ")


def test_the_register_button_says_what_is_missing_and_never_charges_more_than_it_showed(organiser):
    tournament, player = s.make_tournament(organiser), s.make_player(cents=350)
    client, url = browser_of(player), tournament.get_absolute_url()
    assert "You need 1.50 MLM more" in text(client.get(url))
    s.fund(player, 1000)
    organising.edit(tournament, organiser, entry_fee=900)
    assert "fee has just changed" in text(client.post(f"{url}/register", {"entry_fee": 500, "game_username": "Me"}))
    client.post(f"{url}/register", {"entry_fee": 900, "game_username": "Me"})
    assert s.wallets(player) == [450]
    assert "Cup" in text(client.get("/tournaments/mine"))
    client.post(f"{url}/withdraw")
    assert s.wallets(player) == [1350]


def test_browsing_filters_and_hides_what_is_not_public(organiser):
    for name, terms in [("Shown", {}), ("Other", {"game_type": "efootball"}), ("Hid", {"visibility": "private"})]:
        s.make_tournament(organiser, name=name, **terms)
    s.make_tournament(organiser, name="Hid", draft=True)
    for query, names in [("", 2), ("?game_type=fc_mobile", 1), ("?status=completed", 0), ("?status=draft&page=x", 2)]:
        *listed, pointer = re.findall("<h2>(.*)</h2>", text(Client().get(f"/tournaments{query}")))
        assert (listed, pointer) == (["Shown", "Other"][:names], "Word game: five-day tournaments")


@pytest.mark.parametrize("format_", FORMATS)
def test_every_page_shows_each_stage_of_a_tournament(organiser, format_):
    tournament = s.make_tournament(organiser, 5, format=format_, name="<i>Cup</i>")
    players = s.fill(tournament)
    client = browser_of(players[3])

    def visit():
        tails = ["", "/bracket?round=1", "/standings", "/projector"]
        pages = [text(client.get(f"{tournament.get_absolute_url()}{tail}")) for tail in tails]
        assert not any("<i>Cup" in page for page in pages)
        return pages

    if format_ == "single_elimination":
        assert "The draw is made" in visit()[1]
    s.begin(tournament, players)
    assert all("P4" in page for page in visit()[:2])
    assert "My next match" in text(client.get("/"))
    s.play_out(tournament)
    assert "12.50 MLM" in visit()[2]
    for player in players:
        assert all(inbox.card_of(player, entry).text for entry in inbox.entries_of(player))


def test_a_swiss_cancelled_before_any_result_still_has_its_pages(organiser, boss):
    tournament = organising.cancel(s.started(organiser, 2, format="swiss")[0], boss)
    assert "The tournament was cancelled" in text(Client().get(f"{tournament.get_absolute_url()}/bracket"))
    assert "P1" in text(Client().get(f"{tournament.get_absolute_url()}/standings"))


def test_a_live_page_is_only_sent_again_when_it_changes(organiser):
    tournament, players = s.started(organiser)
    own, other = tournament.matches.all()
    client = browser_of(players[0])
    urls = [tournament.get_absolute_url(), own.get_absolute_url()]
    stamps = [re.search('"since" value="(.+?)"', text(client.get(url)))[1] for url in urls]
    urls = [f"{url}?since={stamp}" for url, stamp in zip(urls, stamps, strict=True)]
    assert [client.get(url).status_code for url in urls] == [204, 204]
    results.enter_score(other, organiser, 1, 0)
    assert [client.get(url).status_code for url in urls] == [200, 204]
    results.enter_score(own, organiser, 1, 0)
    assert "My next match" in text(client.get(urls[1]))


def test_the_match_page_keeps_what_was_typed(organiser):
    tournament, _ = s.started(organiser, 2)
    form = {"do": "score", "score-player1_score": -1, "score-player2_score": 7}
    page = text(browser_of(organiser).post(tournament.matches.get().get_absolute_url(), form))
    assert 'value="7"' in page
    assert "greater than or equal to 0" in page


def test_the_admin_shows_the_money_before_it_moves(db):
    organiser = s.make_organiser("certified")
    client, form = browser_of(organiser), FORM | {"entry_fee": "2,50", "prize_pool": "15"}
    page = text(client.post("/admin/tournaments/tournament/add/", form | {"prize_distribution": "60 / 30"}))
    assert "these total 90" in page
    form["prize_distribution"] = "66,5% / 33,5%"
    quote = client.post("/admin/tournaments/tournament/add/", form, follow=True)
    assert ("Pay 7.00 MLM and open" in text(quote), s.wallets(organiser)) == (True, [10_000])
    client.post(quote.redirect_chain[0][0])
    tournament = Tournament.objects.get()
    assert (tournament.prize_distribution, s.wallets(organiser)) == ({"1": 66.5, "2": 33.5}, [9300])

    edit, form = f"/admin/tournaments/tournament/{tournament.pk}/edit/", form | {"prize_pool": "25"}
    assert 'name="agreed" value="1000"' in text(client.post(edit, form))
    assert s.wallets(organiser) == [9300]
    client.post(edit, form | {"agreed": 1000})
    assert s.wallets(organiser) == [8300]


def test_starting_never_takes_more_than_it_showed_and_cancelling_shows_who_gets_what(organiser, boss):
    tournament = s.make_tournament(organiser)
    client, url = browser_of(organiser), f"/admin/tournaments/tournament/{tournament.pk}"
    assert "needs two players" in text(client.get(f"{url}/start/"))
    players = s.fill(tournament, 3)
    assert "Pay 5.00 MLM and start" in text(client.get(f"{url}/start/"))
    entries.withdraw(tournament, players[0])
    page = text(client.post(f"{url}/start/", {"agreed": 500}))
    assert ("costs more" in page, 'name="agreed" value="1000"' in page) == (True, True)
    assert (s.status_of(tournament), s.wallets(organiser)) == ("open", [10_000])
    s.enter(tournament, players[0])
    client.post(f"{url}/start/", {"agreed": 1000})
    assert (s.status_of(tournament), s.wallets(organiser)) == ("in_progress", [9500])
    assert re.findall("<td>(.*) MLM", text(browser_of(boss).get(f"{url}/cancel/"))) == ["15,00", "5,00"]


def test_the_list_of_disputes_says_whom_each_waits_for(organiser):
    client, url = browser_of(organiser), "/admin/tournaments/dispute/"
    assert "No dispute." in text(client.get(url))
    tournament, players = s.started(organiser)
    complaints = [disputes.open_dispute(each, each.player1, "Late") for each in tournament.matches.all()]
    disputes.settle(complaints[0], organiser, "Play on")
    disputes.disqualify(tournament, organiser, players[0].pk, "Cheating")
    for whom, row in [
        ("organiser", ("Waiting for the organiser", "P2 – P3")),
        ("admin", ("Waiting for an administrator", "P1")),
        ("nobody", ("Dispute settled", "P1 – P4")),
    ]:
        page = text(client.get(url, {"waits_for": whom}))
        assert re.findall('field-progress">(.*?)<.*?field-about">(.*?)<', page) == [row]


def test_a_dispute_over_the_organisers_own_match_waits_for_an_administrator_even_with_no_money(organiser, boss):
    tournament = s.make_tournament(organiser, 2, entry_fee=0, prize_pool=0)
    _, rival = s.enter(tournament, organiser, s.make_player())
    match = organising.start(tournament, organiser).matches.get()
    disputes.open_dispute(match, rival, "Late")
    client, desk = browser_of(organiser), f"/admin/tournaments/tournament/{tournament.pk}/change/"
    for whom, rows in [("organiser", []), ("admin", ["Waiting for an administrator"])]:
        page = text(client.get("/admin/tournaments/dispute/", {"waits_for": whom}))
        assert re.findall('field-progress">(.*?)<', page) == rows
    boss.language = "en"
    boss.save()
    for url in (desk, match.get_absolute_url()):
        assert ["Settle the dispute" in text(each.get(url)) for each in (client, browser_of(boss))] == [False, True]


def test_a_score_leads_back_to_the_desk_and_a_dispute_shows_the_reports_that_came_before_it(organiser):
    tournament, (player, _) = s.started(organiser, 2)
    client, match = browser_of(organiser), tournament.matches.get()
    player_reports.report_score(match, player, 7, 5)
    score = {"do": "score", "score-player1_score": 0, "score-player2_score": 1}
    saved = client.post(f"/admin/tournaments/match/{match.pk}/change/", score)
    assert saved.url == f"/admin/tournaments/tournament/{tournament.pk}/change/"
    dispute = disputes.open_dispute(match, player, "I won")
    assert "7–5" in text(client.get(f"/admin/tournaments/dispute/{dispute.pk}/change/"))


def test_the_admins_home_counts_only_the_organisers_own_work(organiser):
    tournament, players = s.started(organiser)
    disputes.open_dispute(tournament.matches.first(), players[0], "Late")
    s.started(s.make_organiser(name="Other"), 2)
    counts = re.findall(r"<span>([0-9].*?)</span>", text(browser_of(organiser).get("/admin/")))
    assert counts == ["1 tournament to run.", "2 scores to enter.", "1 dispute is open."]


def test_the_home_page_offers_public_tournaments_to_join_then_those_under_way(organiser):
    s.started(organiser, 2, name="Cup running")
    s.make_tournament(organiser, name="Cup open")
    s.make_tournament(organiser, name="Cup private", visibility="private")
    organising.cancel(s.make_tournament(organiser, name="Cup cancelled"), organiser)
    assert re.findall(">Cup (.*)</h3>", text(Client().get("/"))) == ["open", "running"]


def test_the_admin_seeds_disqualifies_and_exports(organiser, boss):
    tournament = s.make_tournament(organiser, 2)
    one, two = s.enter(tournament, s.make_player("=1+1"), s.make_player("Ben"))
    client, url = browser_of(organiser), f"/admin/tournaments/tournament/{tournament.pk}"
    assert "different numbers" in text(client.post(f"{url}/seed/", {one.pk: 1, two.pk: 1}))
    client.post(f"{url}/seed/", {two.pk: 1})
    client.post(f"{url}/start/")
    client.post(f"{url}/disqualify/", {"user_id": two.pk, "reason": "Cheating"})
    dispute = f"/admin/tournaments/dispute/{tournament.disputes.get().pk}/change/"
    browser_of(boss).post(dispute, {"disqualify": "yes", "decision": "Proven"})

    def sheet(name):
        return list(csv.reader(io.StringIO(client.get(f"{url}/export/?sheet={name}").content.decode("utf-8-sig"))))

    assert [[*row[:3], row[-1]] for row in sheet("players")[1:]] == [
        ["1", "2", "'=1+1", "10.00"],
        ["2", "1", "Ben", "0.00"],
    ]
    assert sheet("matches")[1] == ["Final", "Ben", "", "'=1+1", "", "'=1+1", "Walkover"]
    assert ["Admin", "Player disqualified", "Ben"] in [row[1:] for row in sheet("log")]


def test_a_player_applies_for_a_badge_and_an_admin_grants_it(boss):
    player = make_user(language="en")
    client = browser_of(player)
    for _ in range(2):
        client.post("/tournaments/organise", {"motivation": "Our club meets weekly"})
    url = f"/admin/tournaments/badgeapplication/{BadgeApplication.objects.get().pk}/change/"
    assert inbox.card_of(boss, inbox.entries_of(boss).get()).url == url
    assert "Our club meets weekly" in text(browser_of(boss).get(url))
    browser_of(boss).post(url, {"badge": "certified"})
    assert "costs you 2.00 MLM" in text(client.get("/tournaments/organise"))
    assert User.objects.get(pk=player.pk).is_staff
