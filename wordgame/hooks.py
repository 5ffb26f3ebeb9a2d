"""All that this app plugs into others."""

from django.db.models.signals import post_delete

from mindsoccer.accounts.privacy import personal_data
from mindsoccer.home import to_do
from mindsoccer.live import kinds
from mindsoccer.live.signals import room_finished
from mindsoccer.plugging import slots
from mindsoccer.signals import preparing
from mindsoccer.social.conversations import chat
from mindsoccer.social.notifications import inbox
from mindsoccer.social.signals import parted
from wallet import causes
from wordgame import notices
from wordgame.fivedays import entering
from wordgame.fivedays import notices as five_days
from wordgame.lexicon import curation, words
from wordgame.models import Word, WordList
from wordgame.personal_data import erase, export
from wordgame.rooms import statistics
from wordgame.rooms.kind import WordGame
from wordgame.web import panels


def install() -> None:
    kinds.register(WordGame())
    causes.add(notices.HINT, notices.PEEK, notices.EXCHANGE, notices.REPLAY, notices.PRIZE)
    inbox.add(notices.REMINDER, curation.TO_DECIDE, curation.DECIDED)
    inbox.add(five_days.INVITED, five_days.NEW_DAY, five_days.ENDED, five_days.CANCELLED)
    chat.add_game_messages(notices.LINE)
    personal_data.register("word_game", export=export, erase=erase)

    preparing.connect(words.prepare)
    post_delete.connect(words.revise, sender=Word)
    post_delete.connect(words.revise, sender=WordList)
    room_finished.connect(statistics.record)
    parted.connect(entering.withdraw_invitations)

    to_do.SOURCES.append(panels.to_do)
    slots.fill("nav", "wordgame/nav.html")
    slots.fill("variant-picture", "wordgame/variant_picture.html")
    slots.fill("footer", "wordgame/rules_link.html")
    slots.fill("menu", "wordgame/home_card.html", panels.home_card)
    slots.fill("profile", "wordgame/profile.html", panels.profile)
    slots.fill("room-onward", "wordgame/fivedays/room_onward.html", panels.room_onward)
