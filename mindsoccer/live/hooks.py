"""All that this app plugs into others."""

from django.db.models.signals import post_save

from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.accounts.web import profile_views
from mindsoccer.home import to_do
from mindsoccer.live import kinds
from mindsoccer.live.models.rooms import STATE_UPGRADES
from mindsoccer.live.people import blocking, challenges, departures, guest_games, notices, room_chat, team_games
from mindsoccer.live.ratings import counting
from mindsoccer.live.ratings import panels as rating_panels
from mindsoccer.live.ratings.personal_data import erase, export_games, export_ratings
from mindsoccer.live.signals import lobby_ended, room_changed, room_finished
from mindsoccer.live.sockets import audience
from mindsoccer.live.web import panels, sharing
from mindsoccer.plugging import slots
from mindsoccer.social.conversations import chat
from mindsoccer.social.notifications import inbox
from mindsoccer.social.signals import blocked, parted
from mindsoccer.teams.signals import captain_changed, coach_changed, disbanded, roster_changed


def install() -> None:
    STATE_UPGRADES.append(kinds.upgrade_state)
    inbox.add(challenges.INVITED, challenges.ANSWERED, notices.YOUR_TURN, notices.CALLED_BACK, notices.RESULT)
    inbox.add(team_games.CALLED_UP)
    chat.register(room_chat.ROOM)
    chat.register(room_chat.TEAM)
    personal_data.register("rooms", erase=departures.leave_rooms, at_stake=guest_games.at_stake)
    personal_data.register("games", export=export_games)
    personal_data.register("ratings", export=export_ratings, erase=erase)

    room_changed.connect(audience.draw_ahead)
    room_finished.connect(notices.file_results)
    room_finished.connect(counting.count_room)
    lobby_ended.connect(challenges.withdraw_from_room)
    parted.connect(challenges.withdraw_between)
    blocked.connect(blocking.end_offers_and_resign)
    for signal in (roster_changed, captain_changed, coach_changed, disbanded):
        signal.connect(team_games.follow_team)
    post_save.connect(counting.follow_player, sender=User)

    slots.fill("hero", "live/join_form.html")
    to_do.SOURCES.append(panels.to_do)
    slots.fill("home", "live/public_rooms.html", panels.public_rooms)
    slots.fill("room-over", "live/share_result.html", sharing.result_button, order=60)
    profile_views.STAMPS.append(rating_panels.profile_stamp)
    slots.fill("profile-rivalry", "live/ratings/head_to_head.html", rating_panels.head_to_head)
    slots.fill("profile", "live/ratings/standings.html", rating_panels.standings)
    slots.fill("profile", "live/ratings/recent_games.html", rating_panels.recent_games)
    slots.fill("profile", "live/ratings/answers.html", rating_panels.answers, order=25)
    slots.fill("my-games", "live/ratings/games_run.html", rating_panels.games_run)
    slots.fill("team", "live/ratings/team_record.html", rating_panels.team_record, order=60)
    slots.fill("friend-actions", "live/challenge_button.html")
    slots.fill("block-choices", "live/resign_with_block.html", blocking.games_to_resign)
    slots.fill("room", "live/chats.html")
    slots.fill("lobby-invitation", "live/invite_friends.html")
    slots.fill("lobby", "live/bring_team.html", panels.teams_to_bring)
    slots.fill("room-gains", "live/ratings/gains.html", rating_panels.gains)
    slots.fill("room-over", "live/ratings/room_over.html", rating_panels.room_over)
