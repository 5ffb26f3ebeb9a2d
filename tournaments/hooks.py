"""All that this app plugs into others."""

from games.packs.signals import pack_changing, pack_reviewed
from mindsoccer.accounts.guarding import asking_again
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.accounts.signals import badges_changed
from mindsoccer.home import to_do
from mindsoccer.live.rooms import seals
from mindsoccer.live.signals import room_cannot_start, room_finished
from mindsoccer.plugging import slots
from mindsoccer.signals import preparing
from mindsoccer.social.conversations import chat
from mindsoccer.social.notifications import inbox, mail
from mindsoccer.social.signals import message_posted
from mindsoccer.teams import signals as teams
from tournaments import notices
from tournaments.admin import home
from tournaments.entrants import notices as entry_notices
from tournaments.entrants import team_changes
from tournaments.lifecycle import errands, locking, stuck_rooms
from tournaments.money import escrow, outside, paying
from tournaments.pages import calendar, home_panels, panels
from tournaments.pages.teams import next_step, season
from tournaments.people import badges
from tournaments.people.chat import MATCH_CHAT, tell_opponent
from tournaments.personal_data import erase, export, veto
from tournaments.scoring import results
from tournaments.season import dismissing, sealing
from tournaments.season import notices as season_notices
from wallet import causes
from wallet.signals import topped_up


def install() -> None:
    causes.add(escrow.CREATION, escrow.COVER, escrow.ENTRY, escrow.REFUND, escrow.PRIZE, escrow.RELEASE)
    every_notice = [*notices.every(), *entry_notices.every(), *season_notices.every(), paying.LATE, paying.UNUSED]
    inbox.add(badges.APPLIED, badges.ANSWERED, *(notice.kind for notice in every_notice))
    mail.add(*(notice.letter for notice in every_notice if notice.letter))
    chat.register(MATCH_CHAT)
    personal_data.register("tournaments", export=export, veto=veto, erase=erase)
    personal_data.register("officiating", export=dismissing.export, veto=dismissing.veto, erase=dismissing.erase)
    seals.KEEPERS.append(sealing.is_room_sealed)

    preparing.connect(outside.check_settings)
    topped_up.connect(paying.on_top_up)
    room_finished.connect(results.enter_room_result)
    room_cannot_start.connect(stuck_rooms.report)
    locking.errands_left.connect(errands.begin)
    message_posted.connect(tell_opponent)
    pack_changing.connect(sealing.guard)
    pack_reviewed.connect(sealing.keep_from_entrants)
    badges_changed.connect(badges.keep_group_in_step)
    teams.roster_changed.connect(team_changes.roster_changed)
    teams.captain_changed.connect(team_changes.captain_changed)
    teams.coach_changed.connect(team_changes.coach_changed)
    teams.disbanded.connect(team_changes.disbanded)

    slots.fill("nav", "tournaments/slots/nav.html")
    to_do.SOURCES.append(home_panels.to_do)
    slots.fill("home", "tournaments/slots/current.html", home_panels.current)
    slots.fill("account-menu", "tournaments/slots/account_menu.html")
    slots.fill("room-occasion", "tournaments/season/room_occasion.html", calendar.room_occasion)
    slots.fill("team-actions", "tournaments/season/team_link.html", calendar.team_calendar)
    slots.fill("room-onward", "tournaments/slots/room_over.html", panels.room_over)
    slots.fill("team", "tournaments/slots/team.html", season)
    slots.fill("team-next", "tournaments/slots/team_next.html", next_step)
    asking_again.ADMINS_PAGES.extend(["admin:tournaments_dispute_change", "admin:tournaments_badgeapplication_change"])
    slots.fill("admin-home", "tournaments/admin/home.html", home.shortcuts)
