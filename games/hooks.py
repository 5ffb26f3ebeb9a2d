"""All that this app plugs into others."""

from games import notices
from games.questions.signals import deletion_planned, report_settled
from games.rooms import dependants
from games.rooms.kind import Quiz
from games.web import panels
from mindsoccer.live import kinds
from mindsoccer.plugging import slots
from mindsoccer.social.notifications import inbox


def install() -> None:
    kinds.register(Quiz())
    inbox.add(notices.REPLY)

    report_settled.connect(notices.tell_player)
    deletion_planned.connect(dependants.object_to)

    slots.fill("nav", "games/nav.html")
    slots.fill("hero", "games/play_now.html")
    slots.fill("variant-picture", "games/variant_picture.html")
    slots.fill("footer", "games/rules_link.html")
    slots.fill("coverage", "games/coverage.html", panels.coverage)
