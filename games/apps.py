from django.apps import AppConfig

from mindsoccer import slots


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import panels, replies  # noqa: F401
        from games.kind import Quiz
        from mindsoccer.live import kinds

        kinds.register(Quiz())
        slots.fill("nav", "games/nav.html", order=10)
        slots.fill("hero", "games/play_now.html", order=10)
        slots.fill("home", "games/catalogue.html", panels.catalogue, order=40)
        slots.fill("footer", "games/rules_link.html", order=10)
        slots.fill("coverage", "games/coverage.html", panels.coverage)
