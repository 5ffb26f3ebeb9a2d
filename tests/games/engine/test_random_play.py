"""Every mode and match, played at random with legal moves, nonsense, silences, absences and outages."""

import copy
import json
import re
from random import Random

import pytest

from games.engine import views
from games.engine.errors import Illegal
from games.engine.game import wake_at
from games.engine.prompts.open_prompts import OpenPrompts
from games.engine.rounds import Rounds
from games.engine.state import side_of, waiting
from games.engine.table import Table
from games.modes import MODES, ROUNDS
from games.packs.dealing import PackBank
from games.questions.cards import Want
from games.web import wording
from tests.games.harness import A1, A2, A3, B1, B2, B3, REFEREE, IllustratedBank, Play, hears

# The least and the most that one side can make in a round.
BOUNDS = {
    "smash_a": (0, 30),
    "smash_b": (0, 30),
    "panier": (0, 50),
    "relais": (0, 40),
    "duel": (-30, 78),
    "saut_patriotique": (0, 100),
    "echappee": (0, 50),
    "estocade": (0, 120),
    "marathon": (0, 100),
    "jackpot": (-100, 200),
    "tirs_au_but": (0, 80),
    "capoeira": (0, 80),
    "cime": (0, 310),
    "randonnee_lexicale": (0, 360),
    "identification": (0, 120),
    "sprint_final": (-10, 20),
    "sudden_death": (-5, 13),
}
TOKEN = re.compile(r"(?:sesame|pourquoi|enonce|indice|fichier|adresse|legende|auteur)\d+(?:n\d)?z")
JUNK = [None, "", "x" * 999, -1, 10**30, 1.5, [], [0, 0], [99], {"a": 1}, True]
TYPES = ["ANSWER_SUBMIT", "PLAYER_BUZZ", "CHOICE_SUBMIT", "BID_SUBMIT", "TEXT_SUBMIT", "ACTION_SUBMIT"]
TYPES += ["REFEREE_SUBMIT", "CIME_JOKER_REQUEST", "CIME_JOKER_RESPONSE", "NONSENSE"]
FIELDS = ["answer", "choices", "amount", "text", "action", "act", "helperId", "side", "points", "stretch"]


def new_game(variant, rng, bank=None):
    most = MODES[variant].most_per_side if variant in MODES else 3
    a, b = (team[: rng.randint(1, min(most, 3))] for team in ((A1, A2, A3), (B1, B2, B3)))
    bots = {player: rng.choice(["easy", "hard"]) for player in (*a, *b) if rng.random() < 0.25}
    setup = rng.choice([{}, {}, {"referee": REFEREE}, {"ranked": True, "needs_winner": True}])
    return Play(variant, a, b, bots=bots, setup=setup, seed=rng.randrange(10**6), bank=bank)


def a_pack(rng):
    """Too short for a match, which the bank completes."""
    bank = IllustratedBank(every=3)
    bank.made_ready = lambda card, rng: copy.deepcopy(card)
    wants = [Want()] * 30 + [Want(("INDICES",))] * 8 + [Want(("ALPHABETIQUE",), letter=letter) for letter in "ABC"]
    cards = [bank.card(*bank.pick(want, 1, (), rng), rng) | {"from_pack": True} for want in wants]
    entries = [{"card": card, "themes": [card["theme"]], "country": "", "secret": False} for card in cards]
    return PackBank(lambda: entries, bank, fill=True)


def legal_move(play, rng):
    prompt = rng.choice(waiting(play.state))
    request, player = prompt["request"], rng.choice(prompt["players"])
    if "held" in prompt:
        if rng.random() < 0.1:
            return play.referee("pause")
        return play.referee(rng.choice(["confirm", "confirm", "overturn"]))
    if request["kind"] == "pause" or (request["actions"] and rng.random() < 0.3):
        return play.send(player, "ACTION_SUBMIT", prompt, action=rng.choice(request["actions"] or ["continue"]))
    card = play.state["cards"][request["question"]]["card"] if request["question"] is not None else {}
    type_, payload = {
        "ask": ("ANSWER_SUBMIT", {"answer": card.get("answer") if rng.random() < 0.7 else "non"}),
        "buzz": ("PLAYER_BUZZ", {}),
        "choose": ("CHOICE_SUBMIT", {"choices": rng.sample(range(len(request["options"]) or 1), request["count"])}),
        "bid": ("BID_SUBMIT", {"amount": rng.randint(request["least"], request["most"])}),
        "write": ("TEXT_SUBMIT", {"text": "du texte", "answer": "une réponse"}),
    }[request["kind"]]
    return play.send(player, type_, prompt, after=rng.randrange(max(wake_at(play.state) - play.now, 1)) // 2, **payload)


def random_step(play, rng):
    roll, players = rng.random(), play.state["players"]
    if play.state["paused_at"]:
        play.referee(rng.choice(["resume", "resume", "void", "confirm"]))
    elif roll < 0.55:
        legal_move(play, rng)
    elif roll < 0.75:
        play.tick()
    elif roll < 0.9:
        payload = {field: rng.choice(JUNK) for field in rng.sample(FIELDS, 4)}
        prompt = {"id": rng.randint(0, play.state["prompts_opened"] + 1)} if rng.random() < 0.3 else None
        play.send(rng.choice([REFEREE, *(player["id"] for player in players)]), rng.choice(TYPES), prompt, **payload)
    elif roll < 0.93:
        play.referee(rng.choice(["void", "pause"]))
    elif roll < 0.97:
        present = {player["id"]: rng.random() < 0.7 for player in players}
        play.command(lambda game: game.reseat(present, {player["id"]: player["bot"] for player in players}))
    else:
        play.now += 50_000
        play.command(lambda game: game.recover(50_000))


def assert_rebuilds_the_same(play):
    state = copy.deepcopy(play.state)
    open_prompts = OpenPrompts(state, None, play.now, {})
    table = Table(state, open_prompts.dealer, lambda *event: None)
    suspension = Rounds(open_prompts, ROUNDS).rebuild(table)
    assert (suspension.fingerprint, table.scores) == (play.state["fingerprint"], play.state["scores"])
    assert json.dumps(state) == json.dumps(play.state)


def media_facts(question, *names):
    return [question.get("media", {}).get(name) for name in names]


class Secrets:
    """Works out from the rules what each viewer may know, and fails on any other token that reaches them."""

    def __init__(self, play):
        self.play, self.seen = play, 0
        self.public = set()
        self.private = {viewer: set() for viewer in (None, *(player["id"] for player in play.state["players"]))}

    def check(self):
        state = self.play.state
        news = self.play.events[self.seen :]
        # A question and its first clue come out in one breath.
        self.public.update(event.payload["text"] for event in news if event.type == "CLUE_SHOWN")
        for event in news:
            self.learn(event)
            for viewer in self.private:
                if hears(viewer, event.audience):
                    self.allow(viewer, event.payload)
                    assert "amount" not in event.payload or side_of(state, viewer) in event.payload.values()
        self.seen = len(self.play.events)
        for viewer in self.private:
            view = views.game_view(state, viewer)
            self.allow(viewer, view)
            assert "amount" not in json.dumps(view)
        if state["shown"] and state["shown"]["revealed"]:
            assert [prompt["request"]["kind"] for prompt in waiting(state)] == ["pause"]

    def learn(self, event):
        payload, state = event.payload, self.play.state
        team = [player for player in self.private if player and side_of(state, player) == payload.get("side")]
        if event.type == "PAUSE" and "media" in payload:
            assert not state["paused_at"]
            self.public.add(payload["media"]["url"])
        elif event.type == "QUESTION_DISPLAY":
            self.public.add(payload["question"]["text"])
        elif event.type in ("ANSWER_RESULT", "ANSWER_REVEAL"):
            self.public.update(payload.get(field) for field in ("answer", "explanation"))
            self.public.update(media_facts(payload.get("question", {}), "description", "credit"))
        elif event.type == "PROMPT" and payload["topic"] == "clue":
            self.tell(payload["players"], payload.get("secret"))
        elif event.type == "PROMPT" and payload["topic"] in ("questions", "prepare", "send"):
            fields = ("text", "answer") if payload["topic"] == "questions" else ("text",)
            self.tell(team, *(option.get(field) for option in payload.get("options", ()) for field in fields))
            facts = ("url", "description", "credit") if "answer" in fields else ("url",)
            self.tell(team, *(fact for option in payload.get("options", ()) for fact in media_facts(option, *facts)))
        elif payload.get("note") == "suggestion":
            self.tell(
                [p for p in self.private if p and side_of(state, p) == event.board["side"]], payload["suggestion"]
            )

    def tell(self, viewers, *tokens):
        for viewer in viewers:
            self.private[viewer].update(tokens)

    def allow(self, viewer, data):
        assert set(TOKEN.findall(json.dumps(data))) - self.public - self.private[viewer] == set(), (viewer, data)


@pytest.mark.parametrize(
    ("variant", "seed"),
    [*((mode, seed) for mode in MODES for seed in range(6)), *(("full_match", s) for s in (0, 1, 2, 5))],
)
def test_any_game_ends_within_the_rules_and_keeps_its_secrets(variant, seed):
    rng = Random(f"{variant}{seed}")
    play = new_game(variant, rng, a_pack(rng) if seed == 5 else IllustratedBank(every=seed) if 0 < seed < 3 else None)
    secrets = Secrets(play)
    for _ in range(5000):
        try:
            random_step(play, rng)
        except Illegal as refusal:
            assert wording.ILLEGAL[refusal.code] % refusal.facts  # noqa: PT017
            continue
        secrets.check()
        if play.state["ending"]:
            break
        if rng.random() < 0.2:
            assert_rebuilds_the_same(play)

    assert play.state["ending"]
    assert play.payloads("ROUND_RESTARTED") == []
    assert play.last("GAME_END")["scores"] == play.state["scores"]
    for end in play.payloads("ROUND_END"):
        least, most = BOUNDS[end["mode"]]
        assert all(least <= points <= most for points in end["points"].values()), end
    assert {prompt["topic"] for prompt in play.payloads("PROMPT")} <= set(wording.TOPICS)
    assert {award["reason"] for award in play.payloads("SCORE_UPDATE")} <= {"answer", *wording.REASONS}
    assert len(set(play.state["used"])) == len(play.state["used"])
