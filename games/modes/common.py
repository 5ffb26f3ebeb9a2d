"""Steps that several modes share."""

from collections.abc import Mapping

from games.engine.dealer import BankExhausted
from games.engine.prompts.requests import QuestionHandle, Theme, Who, captain
from games.engine.state import Side
from games.engine.table import Table
from games.questions.cards import Want

BUZZ_SECONDS = 10
ANSWER_SECONDS = 5
RIDDLE = Want(("INDICES",), clues=4)


def speed_bonus(ms: int, limit_seconds: float) -> int:
    """3 within the first quarter of the time, then 2, 1 and 0."""
    return sum(ms <= limit_seconds * 1000 * share for share in (0.25, 0.5, 0.75))


async def name_players(table: Table, topic: str, count: int) -> dict[Side, list[int]]:
    """Both captains choose at once. A team with nobody to spare has no choice to make."""
    teams = {side: table.terms.players(side) for side in table.sides}
    large = [side for side in table.sides if len(teams[side]) > count]
    picks = await table.together(*(table.choose(captain(side), topic, teams[side], count=count) for side in large))
    return teams | {side: pick.values for side, pick in zip(large, picks, strict=True)}


async def champions(table: Table, topic: str = "champion") -> dict[Side, int]:
    named = {side: players[0] for side, players in (await name_players(table, topic, 1)).items()}
    table.show(champions=named)
    return named


async def pick_theme(table: Table, side: Side, questions: int, *, other_than: str = "") -> Theme:
    offered = await table.themes(questions)
    themes = [theme for theme in offered if theme not in ("", other_than)]
    if not themes:
        if "" in offered:
            # A pack need have no themes: its next questions are then asked.
            return Theme("")
        raise BankExhausted
    theme = (await table.choose(captain(side), "theme", themes)).value
    table.show(theme=str(theme))
    return theme


async def exchange(table: Table, rivals: Mapping[Side, Who], question: QuestionHandle) -> Side:
    """One buzzer question of a Duel or of sudden death. Returns the side that found it, if any."""
    finder = ""
    if buzz := await table.buzz(list(rivals.values()), question, seconds=BUZZ_SECONDS):
        rival = table.other(buzz.side)
        if (await table.ask(buzz.player, question, seconds=ANSWER_SECONDS)).correct:
            finder = buzz.side
            table.award(finder, 10)
            table.award(finder, speed_bonus(buzz.ms, BUZZ_SECONDS), "speed")
        else:
            table.award(buzz.side, -5)
            if (await table.ask(rivals[rival], question, seconds=ANSWER_SECONDS)).correct:
                finder = rival
                table.award(finder, 10)
    return finder
