from django.apps import AppConfig
from django.db.models.signals import post_delete
from django.utils.translation import gettext_lazy as _

from mindsoccer import slots
from mindsoccer.signals import preparing


class WordGameConfig(AppConfig):
    name = "wordgame"
    verbose_name = _("Word game")

    def ready(self) -> None:
        from mindsoccer.accounts import personal_data
        from mindsoccer.live import kinds
        from mindsoccer.live.signals import room_finished
        from wordgame import panels, statistics, words
        from wordgame.fivedays import entering
        from wordgame.kind import WordGame
        from wordgame.models import Word, WordList

        kinds.register(WordGame())
        preparing.connect(words.prepare)
        room_finished.connect(statistics.record)
        for model in (Word, WordList):
            post_delete.connect(words.revise, model)
        personal_data.register("word_game", export=statistics.export, erase=entering.leave_unstarted)
        slots.fill("nav", "wordgame/nav.html", order=20)
        slots.fill("home", "wordgame/home_card.html", panels.home_card, order=25)
        slots.fill("profile", "wordgame/profile.html", panels.profile, order=30)
        slots.fill("room-onward", "wordgame/fivedays/room_onward.html", panels.room_onward)
