"""Plays the engine with no database: an endless bank, a clock that tests move, and a restart at every command."""

import json
from dataclasses import make_dataclass

from games.engine import game as engine
from games.engine import table
from games.engine.prompts import requests
from games.engine.prompts.moves import Move
from games.engine.state import side_of, waiting
from games.modes import ROUNDS
from games.rooms import protocol
from games.rooms.variants import VARIANTS, setup_of

A1, A2, A3, B1, B2, B3, REFEREE = 11, 12, 13, 21, 22, 23, 99
THEMES = ["sport", "cinema", "histoire"]


class EndlessBank:
    """Every answer and clue is a token of its own, so that a leak can be searched for."""

    def __init__(self, countries=("FRA", "BEN", "SEN")):
        self.wants = []
        self.countries = countries
        self.empty = False

    def pick(self, want, count, exclude, rng):
        if self.empty or (want.country and want.country not in self.countries):
            return []
        self.wants += [want] * count
        return list(range(len(self.wants) - count + 1, len(self.wants) + 1))

    def themes_with(self, want, count, exclude):
        return list(THEMES)

    def card(self, question_id, rng):
        want = self.wants[question_id - 1]
        clues = [{"text": f"indice{question_id}n{n}z", "points": 40 - 10 * n} for n in range(4)]
        return {
            "id": question_id,
            "type": want.types[0],
            "text": f"enonce{question_id}z",
            "answer": f"sesame{question_id}z",
            "accepted": [],
            "refused": [],
            "synonyms": ["bicyclette"] if want.secret else [],
            "strict": False,
            "surname": False,
            "choices": [],
            "clues": clues if "INDICES" in want.types else [],
            "explanation": f"pourquoi{question_id}z",
            "difficulty": want.difficulty or want.leaning or rng.choice(["EASY", "MEDIUM", "HARD"]),
            "theme": want.theme or "sport",
            "letter": want.letter,
            "language": "FR",
            "decoys": ["leurre"],
        }


class IllustratedBank(EndlessBank):
    """One question in `every` has a picture or a sound, whose description gives its answer away."""

    def __init__(self, every=1):
        super().__init__()
        self.every = every

    def card(self, question_id, rng):
        card = super().card(question_id, rng)
        if question_id % self.every == 0:
            media = {"file": f"fichier{question_id}z", "kind": rng.choice(["picture", "sound"]), "telling": True}
            media |= {"description": f"legende{question_id}z", "credit": f"auteur{question_id}z"}
            card["media"] = media | {"width": 3, "height": 2, "duration_ms": 1000}
        return card


def address_of(card):
    return f"adresse{card['id']}z"


class Play:
    def __init__(
        self, variant, a=(A1,), b=(B1,), *, c=(), bots=None, countries=None, setup=None, seed=1, bank=None, **options
    ):
        played = VARIANTS[variant]
        players = [
            {"id": id_, "side": side, "country": (countries or {}).get(id_, ""), "present": True}
            | {"bot": (bots or {}).get(id_, "")}
            for side, team in (("A", a), ("B", () if played.solo else b), ("C", c))
            for id_ in team
        ]
        self.now = 1_000_000
        self.bank, self.lags, self.events = bank or EndlessBank(), {}, []
        terms = setup_of(played, options) | (setup or {})
        self.state = engine.new_state(terms, players, seed=seed, stretch=options.get("stretch", 1), now=self.now)
        self.command(lambda game: game.start())

    def command(self, act):
        """A refused command leaves the state as it was, like a transaction."""
        state = json.loads(json.dumps(self.state))
        game = engine.QuizGame(state, ROUNDS, self.bank, self.now, self.lags, address_of)
        act(game)
        self.events += protocol.with_own_events(game.events)
        self.state = state
        return self

    def send(self, player, type_, prompt=None, *, after=0, **payload):
        self.now += after

        def act(game):
            for move in protocol.common_moves(
                Move(type_, player, payload, self.now, prompt and prompt["id"]), game.state
            ):
                game.play(move)

        return self.command(act)

    def tick(self):
        self.now = max(self.now, engine.wake_at(self.state))
        return self.command(lambda game: game.tick())

    def skip_pauses(self):
        while (prompts := waiting(self.state)) and prompts[0]["request"]["kind"] == "pause":
            self.tick()
        return self

    def play_out(self):
        while not self.state["ending"]:
            self.tick()
        return self

    @property
    def prompt(self):
        """The next that awaits a move."""
        return waiting(self.skip_pauses().state)[0]

    @property
    def request(self):
        return self.prompt["request"]

    @property
    def player(self):
        return self.prompt["players"][0]

    @property
    def side(self):
        return side_of(self.state, self.player)

    @property
    def seconds(self):
        return self.prompt["timeout_ms"] and self.prompt["timeout_ms"] / 1000

    @property
    def card(self):
        return self.request and self.state["cards"][self.request["question"]]["card"]

    @property
    def scores(self):
        return self.state["scores"]["A"], self.state["scores"]["B"]

    def score(self, side):
        return self.state["scores"][side]

    @property
    def ending(self):
        return self.skip_pauses().state["ending"]

    def move(self, type_, *, by=None, after=0, **payload):
        prompt = self.prompt
        if by:
            prompt = next((open_ for open_ in waiting(self.state) if by in open_["players"]), prompt)
        return self.send(by or prompt["players"][0], type_, prompt, after=after, **payload)

    def right(self, times=1, **when):
        for _ in range(times):
            self.move("ANSWER_SUBMIT", answer=self.card["answer"], **when)
        return self

    def wrong(self, times=1, **when):
        for _ in range(times):
            self.move("ANSWER_SUBMIT", answer="aucune idée", **when)
        return self

    def silence(self, times=1):
        for _ in range(times):
            self.skip_pauses().tick()
        return self

    def buzz(self, by, after=0):
        return self.move("PLAYER_BUZZ", by=by, after=after)

    def act(self, action):
        return self.move("ACTION_SUBMIT", action=action)

    def choose(self, *picks, **when):
        """Each pick is an index, or a word or theme by name."""
        names = [option.get("word") or option.get("theme") for option in self.request["options"]]
        return self.move("CHOICE_SUBMIT", choices=[p if isinstance(p, int) else names.index(p) for p in picks], **when)

    def bid(self, a, b):
        return self.move("BID_SUBMIT", by=A1, amount=a).move("BID_SUBMIT", by=B1, amount=b)

    def write(self, text, **more):
        return self.move("TEXT_SUBMIT", text=text, **more)

    def referee(self, act, **payload):
        return self.send(REFEREE, "REFEREE_SUBMIT", act=act, **payload)

    def payloads(self, type_, viewer=None):
        return [event.payload for event in self.events if event.type == type_ and hears(viewer, event.audience)]

    def last(self, type_, viewer=None):
        return self.payloads(type_, viewer)[-1]


def add_field(monkeypatch, kind, name, default):
    """Gives a kind of prompt what a later release might: another name, and one more field."""
    class_ = make_dataclass("Renamed", [(name, object, default)], bases=(requests.REQUEST_CLASSES[kind],))
    monkeypatch.setattr(table, requests.REQUEST_CLASSES[kind].__name__, class_)
    monkeypatch.setitem(requests.REQUEST_CLASSES, kind, class_)
    monkeypatch.setitem(requests._DEFAULTS, kind, requests._DEFAULTS[kind] | {name: default})
    return class_


def hears(viewer, audience):
    if audience is None:
        return True
    return viewer in audience["only"] if "only" in audience else viewer not in audience["except"]


def rival(side):
    return "B" if side == "A" else "A"


def round_of_a_match(mode, *, lead="A", **options):
    """`mode` as the only round of a match that `lead` leads by a point."""
    play = Play("custom_match", modes=[mode], **options)
    play.state["adjustments"][lead] = play.state["scores"][lead] = 1
    return play
