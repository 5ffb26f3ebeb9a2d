"""The wait in which players fetch a question's picture or sound."""

import pytest

from games.engine import views
from games.engine.game import wake_at
from games.engine.state import waiting
from games.modes import MODES
from tests.games.harness import A1, B1, REFEREE, IllustratedBank, Play


def getting_ready(variant="duel", **options):
    return Play(variant, bank=IllustratedBank(), **options).tick()


def wait(play):
    return waiting(play.state)[0]


def ready(play, player, after=0):
    return play.send(player, "ACTION_SUBMIT", wait(play), after=after, action="continue")


def test_the_clock_starts_when_all_have_the_file():
    play = getting_ready()
    pause = play.last("PAUSE")
    assert (pause["topic"], pause["timeoutMs"], set(pause["media"])) == ("get_ready", 5000, {"kind", "url"})
    assert views.game_view(play.state, None)["prompts"][0]["media"] == pause["media"]

    ready(play, A1, after=300)
    assert play.payloads("QUESTION_DISPLAY") == []
    ready(play, B1, after=900)

    prompt = play.last("PROMPT")
    assert (prompt["kind"], prompt["deadline"]) == ("buzz", play.now + 10_000)
    assert prompt["question"]["media"]["url"] == pause["media"]["url"]
    assert play.last("DUEL_QUESTION")["question"]["media"] == prompt["question"]["media"]


def test_or_after_five_seconds_however_clocks_are_stretched():
    play = getting_ready(stretch=2)
    assert wake_at(play.state) == play.now + 5000
    assert play.tick().last("PROMPT")["timeoutMs"] == 20_000


def test_nobody_waits_for_a_bot_or_for_someone_who_is_away():
    play = getting_ready("sprint_final", a=(A1, 12), bots={B1: "hard"})
    play.command(lambda game: game.reseat({A1: True, 12: False, B1: True}, {A1: "", 12: "", B1: "hard"}))
    assert wait(play)["plans"] == []
    assert wait(ready(play, A1))["request"]["kind"] == "ask"


@pytest.mark.parametrize("mode", MODES)
def test_a_game_tells_the_same_story_with_media_or_without(mode):
    """Silent throughout, and so with the same lots. Its journal and every award and note must then be the same."""

    def story(bank):
        play, fingerprints = Play(mode, bank=bank), []
        while not play.state["ending"]:
            if "fetches" not in wait(play):
                fingerprints.append(play.state["fingerprint"])
            if wait(play)["timeout_ms"] is None:
                play.wrong()
            else:
                play.tick()
        told = [(event.type, event.payload.get("scores")) for event in play.events if "media" not in event.payload]
        shown = [event for event in play.payloads("QUESTION_DISPLAY") if "media" in event["question"]]
        assert len(shown) == sum(pause["topic"] == "get_ready" for pause in play.payloads("PAUSE"))
        return fingerprints, told

    assert story(IllustratedBank()) == story(IllustratedBank(every=10**6))


def test_a_riddle_is_fetched_once_for_all_its_clues():
    play = getting_ready("identification").act("pass").act("pass")
    assert [pause["topic"] for pause in play.payloads("PAUSE")] == ["intro", "get_ready"]
    assert "media" in play.last("PROMPT")["question"]


def test_the_bids_stay_on_screen_for_the_riddle():
    play = Play("jackpot", bank=IllustratedBank()).bid(30, 10).skip_pauses()
    assert [line["payload"].get("note") for line in play.state["feed"]].count("bids") == 1


def test_a_voided_questions_replacement_is_fetched_but_not_during_a_pause():
    play = getting_ready(setup={"referee": REFEREE}).tick()
    first = play.last("PAUSE")["media"]
    play.referee("pause").referee("void")
    assert play.last("PAUSE")["media"] == first
    assert "media" not in views.game_view(play.state, A1)["prompts"][0]

    play.now += 60_000
    play.referee("resume")
    assert play.last("PAUSE")["media"]["url"] != first["url"]
    assert wake_at(play.state) == play.now + 5000


def test_an_outage_gives_the_wait_its_whole_time_again():
    play = getting_ready()
    play.now += 40_000
    play.command(lambda game: game.recover(40_000))
    assert (wake_at(play.state), play.last("PAUSE")["topic"]) == (play.now + 5000, "get_ready")


@pytest.mark.parametrize(("mode", "shown"), [("smash_b", False), ("smash_a", True), ("capoeira", True)])
def test_a_card_shows_its_media_to_those_who_read_its_text(mode, shown):
    play = Play(mode, bank=IllustratedBank())
    chooser = play.player
    assert ("media" in play.last("PROMPT", chooser)["options"][0]) == shown
    assert "options" not in play.last("PROMPT", A1 + B1 - chooser)
