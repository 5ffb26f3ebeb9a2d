"""All that this app plugs into others."""

from games.packs import from_bank
from games.packs.signals import pack_condemned
from games.selfpaced import notices
from games.selfpaced.daily import reminders
from games.selfpaced.links import homework
from games.selfpaced.personal_data import at_stake, erase, export
from games.selfpaced.play import attempts, withheld
from games.selfpaced.play.kind import SelfPaced
from games.selfpaced.revision import memory
from games.selfpaced.web import home_panels, panels
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.home import to_do
from mindsoccer.live import kinds
from mindsoccer.live.rooms import seals
from mindsoccer.live.signals import room_finished
from mindsoccer.plugging import slots
from mindsoccer.social.notifications import inbox


def install() -> None:
    kinds.register(SelfPaced())
    seals.KEEPERS.append(attempts.holds_seal)
    from_bank.WITHHELD.append(withheld.texts)
    inbox.add(reminders.REMINDER, notices.TAKEN_UP)
    personal_data.register("self_paced", export=export, erase=erase, at_stake=at_stake)

    room_finished.connect(memory.remember_game)
    pack_condemned.connect(homework.delete_copies)

    to_do.SOURCES.append(home_panels.to_do)
    slots.fill("today", "selfpaced/slots/today.html", home_panels.today)
    slots.fill("room-onward", "selfpaced/slots/room_onward.html", panels.onward)
    slots.fill("room-gains", "selfpaced/slots/streak.html", panels.streak_gained, order=5)
    slots.fill("room-over", "selfpaced/slots/share_daily.html", panels.share_daily)
    slots.fill("pack-actions", "selfpaced/slots/pack_action.html", order=10)
    slots.fill("pack-results", "selfpaced/slots/pack_homework.html", panels.pack_homework, order=10)
    slots.fill("my-quizzes", "selfpaced/slots/homework.html", panels.homework, order=10)
    slots.fill("profile", "selfpaced/slots/profile.html", panels.profile, order=26)
