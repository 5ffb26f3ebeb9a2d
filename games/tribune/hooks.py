"""All that this app plugs into others."""

from games.packs import from_bank
from games.tribune import personal_data as own_data
from games.tribune.kind import Tribune
from games.tribune.rooms import answering
from games.tribune.web import panels
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.home import to_do
from mindsoccer.live import kinds
from mindsoccer.plugging import slots


def install() -> None:
    kinds.register(Tribune())
    from_bank.WITHHELD.append(answering.open_questions)
    personal_data.register("tribunes", export=own_data.export, erase=own_data.erase, at_stake=own_data.at_stake)

    to_do.SOURCES.append(panels.to_do)
    slots.fill("my-games", "tribune/slots/played.html", panels.played)
    slots.fill("my-quizzes", "tribune/slots/reports.html", panels.reports)
    slots.fill("pack-results", "tribune/slots/pack_reports.html", panels.pack_reports)
    slots.fill("pack-actions", "tribune/slots/pack_action.html", order=0)
