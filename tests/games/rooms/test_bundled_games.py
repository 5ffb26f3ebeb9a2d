"""Whole games on the bundled bank, through real rooms and their templates."""

import html

import pytest
from django.urls import reverse
from django.utils import translation

from games.engine.state import waiting
from games.modes import MODES
from games.questions.models import Encounter, Question
from games.rooms.kind import Quiz
from games.rooms.variants import VARIANTS
from games.web import panels
from mindsoccer.live.models import Result
from mindsoccer.live.rooms import lobby, opening, snapshots
from mindsoccer.live.rooms.events import events_of
from mindsoccer.live.web import kept_parts
from mindsoccer.live.web.rendering import render_parts, room_context
from tests.games.support import answer, started, state_of, wait_for_wake
from tests.support import browser_of, make_user

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("bundled_bank")]


def assert_parts_read_only_their_facts(room, viewer):
    page = room_context(room, viewer, "http://localhost")
    for name, facts_of in Quiz.facts.items():
        if (facts := facts_of(page)) is not None:
            afresh = kept_parts.render(Quiz.parts[name], page | facts)
            assert kept_parts.drawn(Quiz.parts[name], facts, translation.get_language()) == afresh


@pytest.mark.parametrize("language", ["FR", "EN"])
def test_the_bank_supplies_every_mode_and_match(language):
    with translation.override("en"):
        gaps = [missing for _, missing in panels.coverage({"language": language})["modes"]]
    # Every mode, the short match and the full one.
    assert gaps == [""] * (len(MODES) + 2)


def test_bots_play_a_full_match_and_no_page_shows_an_answer_early(time_machine):
    host = make_user()
    code = opening.create_room(host, "quiz", "full_match", {}, side="").code
    for side in "AAB":
        lobby.add_bots(code, host, "medium", side)
    lobby.start(code, host)
    seen = set()
    while not (room := snapshots.snapshot(code)).is_over:
        prompt, shown = waiting(room.state)[0], room.state["shown"]
        if (moment := (room.state["round"], prompt["request"]["topic"])) not in seen:
            seen.add(moment)
            for viewer in (None, prompt["players"][0]):
                page = html.unescape("".join(render_parts(room, room.viewer(viewer), "http://localhost").values()))
                page = page.replace("\N{NO-BREAK SPACE}", " ")
                assert_parts_read_only_their_facts(room, room.viewer(viewer))
                if shown:
                    card = room.state["cards"][shown["slot"]]["card"]
                    assert card["text"] in page
                    assert (card["explanation"] in page) == shown["revealed"]
        wait_for_wake(code, time_machine)

    assert_parts_read_only_their_facts(room, room.viewer(host.pk))
    asked = [event.payload["questionId"] for event in events_of(room.id) if event.type == "ANSWER_REVEAL"]
    assert len(asked) == len(set(asked)) > 80
    assert Result.objects.filter(room=room.id).count() == 3
    replay = browser_of(make_user("Stranger")).get(reverse("games:replay", args=[code]))
    assert replay.text.count('class="solution"') == len(asked)


def test_questions_that_a_player_has_met_come_last(time_machine):
    user = make_user()
    unmet = set(Question.objects.filter(key__startswith="fr-sport").values_list("pk", flat=True)[:10])
    met = Question.objects.filter(language="FR").exclude(pk__in=unmet)
    Encounter.objects.bulk_create(Encounter(user=user, question=question) for question in met)
    code = started("marathon", user)
    assert {answer(code, user, time_machine)["id"] for _ in range(10)} == unmet
    wait_for_wake(code, time_machine)
    assert Encounter.objects.filter(user=user, question__in=unmet).count() == 10
    assert {question.times_right for question in Question.objects.filter(pk__in=unmet)} == {1}


def test_a_room_plays_its_language_themes_and_difficulty(time_machine):
    user = make_user()
    code = started("marathon", user, language="EN", themes=["musique", "geographie"], difficulty="EASY")
    drawn = Question.objects.filter(pk__in=[answer(code, user, time_machine)["id"] for _ in range(10)])
    assert (
        drawn.filter(language="EN", difficulty="EASY", themes__slug__in=["musique", "geographie"]).distinct().count()
        == 10
    )
    assert state_of(code)["scores"]["A"] == 100


def test_the_rule_book_and_the_mode_pages_cover_everything(client):
    book = client.get(reverse("games:rules")).text
    for slug in VARIANTS:
        assert f'id="{slug}"' in book
        assert client.get(reverse("games:mode", args=[slug])).status_code == 200
    assert book.count('class="picture') == len(MODES) >= 16
