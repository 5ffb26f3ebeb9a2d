from games.engine.mode import N_, Mode, need
from games.engine.table import Table
from games.questions.cards import Want

MIX = ["EASY"] * 3 + ["MEDIUM"] * 4 + ["HARD"] * 3


async def play(table: Table) -> None:
    seconds = 30 if table.terms.in_match else None
    for side in await table.order():
        for number, difficulty in enumerate(await table.shuffled(MIX), 1):
            table.show(number=number, total=len(MIX), side=side)
            question = await table.draw(Want(leaning=difficulty))
            if (await table.ask(side, question, seconds=seconds, actions=("pass",))).correct:
                table.award(side, 10)
            await table.reveal(question)


MODE = Mode(
    slug="marathon",
    name=N_("Marathon"),
    icon="footprints",
    summary=N_("Ten questions, on your own, at your own pace."),
    rules=(
        N_("Ten questions of mixed difficulty, worth 10 points each. A miss costs nothing."),
        N_("There is no clock: you can leave and come back within 24 hours."),
        N_("In a match each team runs it in turn, with 30 seconds a question."),
    ),
    play=play,
    needs=lambda terms: [need(len(MIX) * len(terms.sides))],
    solo=True,
    most_per_side=1,
    ignores=("stretch",),
)
