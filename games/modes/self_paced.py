"""One list of questions, played alone. `games.selfpaced` deals the list, and holds the game while its player is out."""

from functools import partial

from games.engine.mode import N_, Mode
from games.engine.table import REVEAL_SECONDS, Table
from games.marking.points import points_for

VERDICT_SECONDS = 4
# Where there is no clock, there is time to read an explanation.
UNHURRIED_REVEAL_SECONDS = 15
STEPS_SHOWN = 10


async def play(table: Table) -> None:
    """The round's options give each question's `seconds`, or None for no clock, and whether it `reveals` answers."""
    clocks = table.terms.options["seconds"]
    (side,) = table.sides
    for index, seconds in enumerate(clocks):
        first = index - index % STEPS_SHOWN
        steps = min(STEPS_SHOWN, len(clocks) - first)
        table.show(number=index + 1, total=len(clocks), side=side, firstStep=first, steps=steps)
        question = await table.draw()
        clues = tuple(range(len(question.clue_points)))
        answer = await table.ask(side, question, seconds=seconds, clues=clues, actions=() if seconds else ("pass",))
        if answer.correct:
            table.award(side, points_for(answer.ms, seconds and seconds * 1000))
        if table.terms.options["reveals"]:
            await table.reveal(question, seconds=REVEAL_SECONDS if seconds else UNHURRIED_REVEAL_SECONDS)
        else:
            await table.pause("verdict", seconds=VERDICT_SECONDS)


_use = partial(Mode, play=play, needs=lambda terms: [], solo=True, most_per_side=1)
SPEED = N_("A right answer is worth 1,000 points at once, and 500 at the last second.")
ONCE = N_("You have one try. Leaving does not stop a question's clock.")

USES = (
    _use(
        slug="daily",
        name=N_("Daily quiz"),
        icon="calendar-days",
        summary=N_("Ten questions, from easy to hard, the same for everyone."),
        rules=(SPEED, ONCE),
    ),
    _use(
        slug="challenge",
        name=N_("Challenge by link"),
        icon="link",
        summary=N_("Play seven questions, then send the link to your friends."),
        rules=(SPEED, ONCE),
    ),
    _use(
        slug="homework",
        name=N_("Homework"),
        icon="backpack",
        summary=N_("Each plays the quiz alone, before a closing date."),
        rules=(N_("You have one try. You can stop between two questions, and come back before the closing date."),),
    ),
    _use(
        slug="revision",
        name=N_("Revision"),
        icon="brain",
        summary=N_("The questions that you missed come back until you know them."),
        rules=(N_("Take your time to answer: there is no clock. Each explanation then shows for 15 seconds."),),
    ),
)
