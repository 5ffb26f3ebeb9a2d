from games.engine.mode import N_, Mode, need
from games.engine.table import Table
from games.modes.common import champions, pick_theme
from games.questions.cards import Want

SHOTS = 4


async def play(table: Table) -> None:
    shooters = await champions(table, "shooter")
    theme = ""
    for side in await table.order():
        table.show(number=0, total=SHOTS, side=side, theme="")
        theme = await pick_theme(table, side, SHOTS, other_than=theme)
        scored = 0
        for number in range(1, SHOTS + 1):
            table.show(number=number)
            question = await table.draw(Want(theme=theme))
            if (await table.ask(shooters[side], question, seconds=15)).correct:
                scored += 1
                table.award(side, 10)
            table.award(side, 10 * (scored == SHOTS), "perfect")
            await table.reveal(question)


MODE = Mode(
    slug="panier",
    name=N_("Basket"),
    icon="circle-dot",
    summary=N_("One shooter, one theme, four shots."),
    rules=(
        N_("Each captain names a shooter, who gets no help."),
        N_("The leading team picks its theme first; the other team must pick a different one."),
        N_("Four questions, 15 seconds each, +10 each. Four out of four: +10 more."),
    ),
    play=play,
    needs=lambda terms: [need(SHOTS, themes=2)],
    conferring=False,
)
