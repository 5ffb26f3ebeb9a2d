from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from mindsoccer import slots


class LiveConfig(AppConfig):
    name = "mindsoccer.live"
    verbose_name = _("Rooms")

    def ready(self) -> None:
        from mindsoccer.accounts import personal_data
        from mindsoccer.live import challenges, departures, listings, news  # noqa: F401
        from mindsoccer.live.ratings import wiring

        slots.fill("hero", "live/join_form.html", order=90)
        slots.fill("home", "live/my_rooms.html", listings.my_rooms, order=10)
        slots.fill("home", "live/public_rooms.html", listings.public_rooms, order=30)
        slots.fill("room", "live/chats.html")
        slots.fill("lobby-invitation", "live/invite_friends.html")
        slots.fill("friend-actions", "live/challenge_button.html")
        personal_data.register("rooms", erase=departures.leave_rooms)
        wiring.connect()
