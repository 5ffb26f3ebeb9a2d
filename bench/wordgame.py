"""The word game: its search against a scan of the lexicon, its bots against each other, and its lexicon's start."""

import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from bench.figure import Figure
from wordgame.rules import bots
from wordgame.rules.game import SIDES, TileGame
from wordgame.rules.lexicon import Lexicon
from wordgame.rules.scoring import LAYOUTS, Position, best_placing
from wordgame.rules.search import best_move
from wordgame.rules.tiles import FULL_BAG, JOKER, without

COMPARED_RACKS = 30
HARD_RACKS = 300
GAMES = 200


def figures() -> Iterator[Figure]:
    from wordgame.lexicon import words

    yield Figure("Word game: loading the lexicon", _ms(words.lexicon), "ms", at_most=1000)
    lexicon = words.lexicon()
    yield Figure("Word game: playable words", len(lexicon) / 1000, "k", at_least=55)
    yield from _search(lexicon)
    for stronger, weaker in [("medium", "easy"), ("hard", "medium")]:
        wins = sum(_wins(stronger, weaker, number, lexicon) for number in range(GAMES))
        yield Figure(f"Word game: {stronger} bot beats {weaker}, {GAMES} games", 100 * wins / GAMES, "%", at_least=70)


def _search(lexicon: Lexicon) -> Iterator[Figure]:
    dice = random.Random(1)
    usual = [_position(dice, dice.sample(FULL_BAG, 9)) for _ in range(COMPARED_RACKS)]
    fast = statistics.median(_ms(partial(best_move, lexicon, position)) for position in usual)
    slow = statistics.median(_ms(partial(_scan, lexicon, position)) for position in usual)
    yield Figure("Word game: best move, median", fast, "ms")
    yield Figure("Word game: best move against a scan, median", slow / fast, "times", at_least=25)
    letters = without(FULL_BAG, JOKER * 2)
    hard = [_position(dice, [*dice.sample(letters, 7), JOKER, JOKER]) for _ in range(HARD_RACKS)]
    worst = max(_ms(partial(best_move, lexicon, position)) for position in hard)
    yield Figure(f"Word game: best move, worst of {HARD_RACKS} with two jokers", worst, "ms", at_most=300)


def _position(dice: random.Random, tiles: list[str]) -> Position:
    dice.shuffle(tiles)
    return Position(dice.choice(LAYOUTS), "".join(tiles[:7]), "".join(tiles[7:]))


def _scan(lexicon: Lexicon, position: Position) -> int | None:
    """A fair scan: it leaves a word at the first letter too many, and scores only those that can be spelt."""
    held = Counter(position.rack + position.yellows)

    def can_spell(word: str) -> bool:
        jokers = held[JOKER]
        for letter in set(word):
            jokers -= max(0, word.count(letter) - held.get(letter, 0))
            if jokers < 0:
                return False
        return True

    placings = (best_placing(position, word) for word in lexicon.words if can_spell(word))
    return max((found[0] for found in placings if found), default=None)


def _wins(level: str, rival: str, number: int, lexicon: Lexicon) -> bool:
    game = TileGame.deal(f"bench-{number}", SIDES[number % 2])
    while not game.ending:
        bots.take_turn(game, bots.choose(game, level if game.mover == "A" else rival, lexicon), lexicon)
    return game.winner == "A"


def _ms(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000
