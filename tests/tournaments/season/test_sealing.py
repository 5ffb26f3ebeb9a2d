"""Sealed packs."""

import pytest
from django.test import Client
from django.urls import reverse

from games.packs import reporting, sharing, writing
from games.packs.models import PackReport
from games.questions.media import addresses, files
from games.selfpaced.links import homework
from mindsoccer import clock
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.errors import Refused
from mindsoccer.live.rooms.events import events_of
from tests.games.support import next_prompt
from tests.safety.wire import talk
from tests.support import api_of, browser_of
from tests.tournaments import support as s
from tests.tournaments.season import support as season
from tests.tournaments.season.support import DAY, SATURDAY, league, matches_of, patch_match, patch_round, secret_pack
from tournaments import tasks
from tournaments.lifecycle import entries, organising

pytestmark = pytest.mark.usefixtures("bank")
SECRET = "Hidden question"


@pytest.fixture
def sealed(organiser, time_machine):
    """The two matches of round 1, with their rooms open."""
    referees = [s.make_player("Rita"), s.make_player("Remi")]
    tournament, _ = league(organiser, pattern={"referees": referees})
    assert patch_round(organiser, tournament, 1, pack=secret_pack(organiser).pk).status_code == 200
    season.until(time_machine, SATURDAY)
    return matches_of(tournament, 1)


def asked(match):
    return [dealt["card"]["text"] for dealt in match.room.state["cards"]]


def test_the_matches_of_a_round_get_the_same_questions_in_the_same_order(sealed):
    for match in sealed:
        season.play(match)
    shorter, longer = sorted(map(asked, sealed), key=len)
    assert shorter == longer[: len(shorter)] == [f"{SECRET} {n}?" for n in range(len(shorter))]
    assert len(shorter) >= 5


@pytest.mark.django_db(transaction=True)
def test_until_the_round_ends_only_a_matchs_own_people_see_its_questions(sealed, organiser, boss, time_machine):
    first, second = sealed
    code = first.room.code
    s.come(first, first.referee, first.player1, first.player2)
    next_prompt(code, time_machine)
    pages = [f"/r/{code}{tail}" for tail in ("", "/projector", "/projector?pass=forged", "/summary", "/replay")]
    sockets = [f"/ws/games/{code}/{tail}" for tail in ("events", "page", "page?projector=1&pass=forged")]

    def leaks(user):
        client = browser_of(user) if user else Client()
        found = [path for path in pages if SECRET in client.get(path, follow=True).text]
        found += [path for path in sockets if SECRET in "".join(talk(path, client).frames)]
        return found + ["api"] * bool(user and SECRET in api_of(user).get(f"/api/games/{code}").text)

    outsiders = [None, second.player1, second.referee, organiser, boss]
    assert [leaks(user) for user in outsiders] == [[]] * 5
    assert leaks(first.referee) == leaks(first.player1) == [*pages[:3], *sockets, "api"]
    assert talk(sockets[0], browser_of(boss)).closed_with == 4403

    season.play(first)
    assert [leaks(user) for user in outsiders] == [[]] * 5
    assert leaks(first.player2) == [*pages[3:], sockets[0]]
    number = next(
        event.payload["questionNumber"] for event in events_of(first.room.pk) if event.type == "ANSWER_REVEAL"
    )
    assert browser_of(second.player1).post(f"/r/{code}/questions/{number}/report").status_code == 403
    season.play(second)
    assert leaks(boss) == [*pages[3:], sockets[0]]


@pytest.mark.django_db(transaction=True)
def test_the_referees_signed_link_opens_a_projector_until_another_is_named(sealed, organiser, time_machine):
    first, second = sealed
    s.come(first, first.player1, first.player2)
    next_prompt(first.room.code, time_machine)
    link = browser_of(first.referee).get(f"/r/{first.room.code}/projector").url
    query = link.partition("?")[2]
    socket = f"/ws/games/{first.room.code}/page?projector=1&{query}"
    page = Client().get(link).text
    assert (SECRET in page, "Cup · Round 1" in page, query in page) == (True, True, True)
    assert SECRET in "".join(talk(socket, Client()).frames)
    for path in (f"/r/{second.room.code}/projector?{query}", f"/r/{first.room.code}?{query}"):
        assert Client().get(path).status_code == 403

    former = first.referee
    patch_match(organiser, first, referee_id=s.make_player("Relief").pk)
    assert (Client().get(link).status_code, talk(socket, Client()).errors) == (403, ["sealed"])
    assert browser_of(former).get(first.room.get_absolute_url()).status_code == 403
    assert 'id="referee"' in browser_of(first.referee).get(first.room.get_absolute_url()).text


def test_a_pack_that_cannot_be_sealed_is_refused_with_its_cause(organiser):
    tournament, players = league(organiser)
    shared, opened = secret_pack(organiser), secret_pack(organiser)
    shared.co_authors.add(players[0])
    sharing.open_link(opened)
    causes = [
        (secret_pack(s.make_player()), "not the organiser's"),
        (secret_pack(organiser, count=2), "too short for a match"),
        (shared, "P1 is or was an author"),
        (opened, "open to anyone with its link"),
    ]
    for pack, words in causes:
        status, message = season.refusal(patch_round(organiser, tournament, 1, pack=pack.pk))
        assert (status, words in message) == (422, True), message
    football = s.make_tournament(organiser)
    assert patch_round(organiser, football, 1, pack=secret_pack(organiser).pk).status_code == 422
    assert not tournament.matches.exclude(pack=None).exists()


def test_an_author_who_leaves_the_quiz_still_knows_its_questions(organiser):
    sealed, entered = (s.make_tournament(organiser, **season.FREE | season.DUEL) for _ in range(2))
    pack, author = secret_pack(organiser), s.make_player("Author")
    sharing.add_co_author(pack, author)
    patch_round(organiser, sealed, 1, pack=pack.pk, starts_at=SATURDAY)
    sharing.take_away(pack, author.pk)
    with pytest.raises(Refused, match="knows this tournament's sealed questions"):
        entries.register(sealed, author)
    entries.register(entered, author)
    _, message = season.refusal(patch_round(organiser, entered, 1, pack=pack.pk))
    assert "Author is or was an author" in message


def test_those_who_know_the_questions_cannot_enter_and_entrants_cannot_referee(organiser):
    tournament = s.make_tournament(organiser, **season.FREE | season.DUEL)
    pack, author = secret_pack(organiser), s.make_player("Author")
    pack.co_authors.add(author)
    patch_round(organiser, tournament, 1, pack=pack.pk, starts_at=SATURDAY)
    for person in (organiser, author):
        with pytest.raises(Refused, match="knows this tournament's sealed questions"):
            entries.register(tournament, person)
    players = s.fill(tournament)
    s.begin(tournament, players)
    with pytest.raises(Refused, match="P1 is entered"):
        sharing.add_co_author(pack, players[0])
    _, message = season.refusal(patch_match(organiser, matches_of(tournament, 1)[0], referee_id=players[1].pk))
    assert "would see sealed questions" in message


def test_a_pack_can_be_edited_until_its_round_opens_and_again_once_it_is_over(organiser, time_machine):
    tournament, _ = league(organiser)
    pack = secret_pack(organiser)
    patch_round(organiser, tournament, 1, pack=pack.pk)
    writing.remove_question(pack, pack.questions.last().pk)
    for change in (writing.delete_pack, sharing.open_link):
        with pytest.raises(Refused, match="Take it off the calendar first"):
            change(pack)
    assert "Your quiz “Hidden” is sealed" in " ".join(personal_data.vetoes(organiser))

    season.until(time_machine, SATURDAY)
    first, second = matches_of(tournament, 1)
    season.play(first)
    with pytest.raises(Refused, match="is being played on this quiz"):
        writing.remove_question(pack, pack.questions.first().pk)
    assert patch_round(organiser, tournament, 1, pack=secret_pack(organiser, "Other").pk).status_code == 409
    season.play(second)
    writing.delete_pack(pack)
    assert SECRET in Client().get(f"/r/{first.room.code}/replay").text


def test_the_organiser_is_told_days_ahead_when_a_sealed_pack_has_become_short(organiser, time_machine):
    tournament, _ = league(organiser)
    pack = secret_pack(organiser)
    patch_round(organiser, tournament, 1, pack=pack.pk)
    time_machine.move_to(SATURDAY - 2 * DAY)
    tasks.check_sealed_packs()
    assert s.told(organiser) == []
    for question in list(pack.questions[2:]):
        writing.remove_question(pack, question.pk)
    tasks.check_sealed_packs()
    assert s.told(organiser) == ["The sealed quiz of a coming round has too few questions. Check the calendar."]
    assert (
        "too short for a match"
        in browser_of(organiser).get(f"/admin/tournaments/tournament/{tournament.pk}/calendar/").text
    )


def test_a_match_moved_past_its_round_is_warned_about_and_can_take_another_pack(sealed, organiser, time_machine):
    first, second = sealed
    season.play(first)
    (warning,) = patch_match(organiser, second, scheduled_at=SATURDAY + 3 * DAY).json()["data"]["warnings"]
    assert "its questions will be known" in warning
    spare = secret_pack(organiser, "Spare")
    page = (
        browser_of(organiser).get(f"/admin/tournaments/tournament/{first.tournament_id}/round/?match={second.pk}").text
    )
    assert (warning in page, "Spare" in page) == (True, True)
    assert patch_match(organiser, second, pack=spare.pk).json()["data"]["warnings"] == []
    season.until(time_machine, SATURDAY + 3 * DAY)
    season.play(second)
    assert asked(second)[0] == "Spare question 0?"


def test_sealing_a_round_whose_rooms_are_waiting_seals_those_rooms(organiser):
    tournament, (one, two) = s.started(organiser, 2, **season.FREE | season.DUEL)
    match = tournament.matches.get()
    patch_round(organiser, tournament, 1, pack=secret_pack(organiser).pk)
    s.come(match, one, two)
    assert Client().get(match.room.get_absolute_url()).status_code == 403
    season.play(match)
    assert asked(match)[0] == f"{SECRET} 0?"


def test_a_paid_quiz_says_that_the_bank_is_public_until_every_round_is_sealed(organiser):
    def warns(tournament):
        return "which is public" in Client().get(tournament.get_absolute_url()).text

    paid = s.make_tournament(organiser, **season.DUEL)
    assert not warns(s.make_tournament(organiser, **season.FREE | season.DUEL))
    assert not warns(s.make_tournament(organiser))
    for number in (1, 2):
        assert warns(paid)
        patch_round(organiser, paid, number, pack=secret_pack(organiser).pk)
    assert not warns(paid)


def test_a_sealed_pack_cannot_be_set_as_homework(sealed, organiser):
    refusal = api_of(organiser).post("/api/self-paced", {"pack": sealed[0].pack_id}, format="json")
    assert refusal.status_code == 409
    assert str(sealed[0].tournament) in refusal.json()["message"]


def test_homework_must_be_closed_before_its_pack_is_sealed_and_then_stays_closed(organiser):
    tournament, _ = league(organiser)
    pack = secret_pack(organiser)
    set_on_it = homework.create(organiser, pack.pk)
    status, message = season.refusal(patch_round(organiser, tournament, 1, pack=pack.pk))
    assert (status, "as homework, which is still open" in message) == (422, True), message

    homework.close(set_on_it)
    assert patch_round(organiser, tournament, 1, pack=pack.pk).status_code == 200
    page = reverse("selfpaced:reschedule", args=[set_on_it.key])
    refused = browser_of(organiser).post(page, {"closes_at": f"{clock.now() + 2 * DAY:%Y-%m-%dT%H:%M}"})
    set_on_it.refresh_from_db()
    assert (str(tournament) in refused.text, set_on_it.is_open) == (True, False)


def test_reporting_a_sealed_pack_opens_it_to_no_entrant(sealed, boss):
    first, second = sealed
    season.play(first)
    page = reverse("packs:report-from-room", args=[first.room.code])
    assert browser_of(second.player1).post(page, {"reason": "Show me"}).status_code == 403
    browser_of(first.player1).post(page, {"reason": "An insult"})
    second.player1.make_admin()
    with pytest.raises(Refused, match="is entered"):
        reporting.open_reported(second.player1, PackReport.objects.get())
    assert reporting.open_reported(boss, PackReport.objects.get()) == first.pack


def test_the_address_of_a_sealed_picture_is_given_to_its_room_alone(organiser, time_machine):
    tournament, _ = league(organiser)
    pack = secret_pack(organiser)
    files.attach(pack.questions.first(), s.picture(), sender=organiser, owner=organiser)
    patch_round(organiser, tournament, 1, pack=pack.pk)
    season.until(time_machine, SATURDAY)
    first, second = matches_of(tournament, 1)
    s.come(first, first.player1, first.player2)
    next_prompt(first.room.code, time_machine)
    room = f"/api/games/{first.room.code}"
    address = api_of(first.player1).get(room).json()["data"]["view"]["question"]["media"]["url"]
    assert Client().get(address).status_code == 200
    assert api_of(second.player1).get(room).json()["data"]["view"] is None
    assert address not in browser_of(second.player1).get(first.room.get_absolute_url()).text
    for guess in (addresses.room_url(second.room.code, pack.questions.first().media.name), address[:-3] + "abc"):
        assert Client().get(guess).status_code == 404


def test_a_change_of_game_lets_go_of_the_packs(organiser):
    tournament = s.make_tournament(organiser, **season.DUEL)
    pack = secret_pack(organiser)
    patch_round(organiser, tournament, 1, pack=pack.pk)
    organising.edit(tournament, organiser, game_type="wordgame")
    assert tournament.matchdays.get().pack is None
