from games.engine.mode import N_, Mode, need
from games.engine.table import Table
from games.modes.common import name_players, pick_theme
from games.questions.cards import Want

LEGS = 4
BONUS = 20
BONUS_WITHIN_MS = 40_000


async def play(table: Table) -> None:
    # A lone player runs both legs.
    teams = await name_players(table, "runners", 2)
    runners = {side: await table.shuffled((players * 2)[:2]) for side, players in teams.items()}
    theme = await pick_theme(table, (await table.order())[-1], LEGS)
    starters = await table.shuffled(table.sides)
    legs = [{"id": runners[side][lap], "side": side} for lap in (0, 1) for side in starters]
    table.tell("relay_order", order=legs)
    times, unbroken = dict.fromkeys(starters, 0), True
    for index, side in enumerate(starters * 2):
        runner = runners[side][index // 2]
        table.show(number=index + 1, total=LEGS, side=side, legs=legs)
        question = await table.draw(Want(theme=theme))
        answer = await table.ask(runner, question, seconds=15, hide_time=True)
        times[side] += answer.ms
        table.award(side, 10 * answer.correct)
        if unbroken and not answer.correct:
            unbroken = False
            table.tell("chain_broken", playerId=runner)
        if index + 1 == LEGS:
            table.tell("relay_times", times=times)
            if unbroken and sum(times.values()) <= BONUS_WITHIN_MS:
                faster = min(starters, key=lambda side: times[side])
                table.award(faster, BONUS, "relay", to_team=True)
                table.tell("relay_bonus", side=faster, points=BONUS, totalMs=sum(times.values()))
        await table.reveal(question)


MODE = Mode(
    slug="relais",
    name=N_("Relay"),
    icon="arrow-right-left",
    summary=N_("Four legs on one theme: do not drop the baton."),
    rules=(
        N_("Each team has two runners. The trailing team picks the theme, and lots decide who starts."),
        N_("The teams alternate: one question a runner, 15 seconds, +10."),
        N_("Four right answers within 40 seconds in all: +20 for the faster team. Times stay hidden until the end."),
    ),
    play=play,
    needs=lambda terms: [need(LEGS, themes=1)],
    conferring=False,
)
