from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from mindsoccer import slots


class WordGameConfig(AppConfig):
    name = "wordgame"
    verbose_name = _("Word game")

    def ready(self) -> None:
        from mindsoccer.accounts.personal_data import register
        from mindsoccer.live import kinds
        from wordgame import panels, personal_data, statistics, words  # noqa: F401
        from wordgame.kind import WordGame

        kinds.register(WordGame())
        register("word_game", export=personal_data.export, erase=personal_data.erase)
        slots.fill("nav", "wordgame/nav.html", order=20)
        slots.fill("footer", "wordgame/rules_link.html", order=20)
        slots.fill("home", "wordgame/home_card.html", panels.home_card, order=25)
        slots.fill("profile", "wordgame/profile.html", panels.profile, order=30)
        slots.fill("room-onward", "wordgame/fivedays/room_onward.html", panels.room_onward)
