from django.apps import AppConfig

from mindsoccer import slots


class DemoConfig(AppConfig):
    name = "demo"

    def ready(self) -> None:
        from demo import panels

        slots.fill("home", "demo/tour.html", panels.tour, order=15)
