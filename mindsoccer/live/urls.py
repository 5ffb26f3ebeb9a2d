from django.urls import path

from mindsoccer.live import api, views
from mindsoccer.live.sockets.events import EventSocket
from mindsoccer.live.sockets.page import PageSocket

app_name = "live"
urlpatterns = [
    path("join", views.find, name="find"),
    path("r/<str:code>", views.room, name="room"),
    path("r/<str:code>/projector", views.room, {"projector": True}, name="projector"),
    path("r/<str:code>/join", views.join, name="join"),
    path("r/<str:code>/rematch", views.rematch, name="rematch"),
    path("r/<str:code>/do/<slug:verb>", views.act, name="act"),
    path("api/games/<str:code>", api.room),
    path("api/games/<str:code>/join", api.join),
    path("api/games/<str:code>/bots", api.bots),
    path("api/games/<str:code>/start", api.start),
    path("api/games/<str:code>/rematch", api.rematch),
]
sockets = [
    path("ws/games/<str:code>/events", EventSocket.as_asgi()),
    path("ws/games/<str:code>/page", PageSocket.as_asgi()),
]
