"""All that this app plugs into others."""

from games.tribune import personal_data as own_data
from games.tribune.kind import Tribune
from games.tribune.web import panels
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.live import kinds
from mindsoccer.plugging import slots


def install() -> None:
    kinds.register(Tribune())
    personal_data.register("tribunes", export=own_data.export, erase=own_data.erase, at_stake=own_data.at_stake)

    slots.fill("home", "tribune/slots/under_way.html", panels.under_way, order=15)
    slots.fill("home", "tribune/slots/home.html", order=25)
    slots.fill("my-quizzes", "tribune/slots/reports.html", panels.reports)
    slots.fill("pack-actions", "tribune/slots/pack_action.html", order=0)
