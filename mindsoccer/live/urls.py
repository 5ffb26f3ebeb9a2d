from django.urls import path

from mindsoccer.live.quick import api as quick_api
from mindsoccer.live.quick import views as quick_views
from mindsoccer.live.ratings import api as ratings_api
from mindsoccer.live.ratings import views as ratings_views
from mindsoccer.live.sockets.events import EventSocket
from mindsoccer.live.sockets.page import PageSocket
from mindsoccer.live.web import api, challenge_views, team_api, views

app_name = "live"
urlpatterns = [
    path("join", views.find, name="find"),
    path("r/<str:code>", views.room, name="room"),
    path("r/<str:code>/projector", views.room, {"projector": True}, name="projector"),
    path("r/<str:code>/join", views.join, name="join"),
    path("r/<str:code>/teams/<int:team_id>", views.bring_team, name="bring-team"),
    path("r/<str:code>/rematch", views.rematch, name="rematch"),
    path("r/<str:code>/do/<slug:verb>", views.act, name="act"),
    path("r/<str:code>/friends", challenge_views.friends_to_invite, name="friends-to-invite"),
    path("r/<str:code>/invite/<int:user_id>", challenge_views.invite, name="invite"),
    path("r/<str:code>/invitation/accept", challenge_views.accept, name="accept-invitation"),
    path("r/<str:code>/invitation/decline", challenge_views.decline, name="decline-invitation"),
    path("players/<int:user_id>/challenge", challenge_views.challenge, name="challenge"),
    path("api/games/<str:code>", api.room),
    path("api/games/<str:code>/join", api.join),
    path("api/games/<str:code>/bots", api.bots),
    path("api/games/<str:code>/start", api.start),
    path("api/games/<str:code>/rematch", api.rematch),
    path("api/games/<str:code>/teams", team_api.bring),
    path("api/games/<str:code>/lineup", team_api.lineup),
    path("api/games/<str:code>/substitutions", team_api.substitute),
    path("quick", quick_views.choose, name="quick-modes"),
    path("quick/<slug:kind>/<slug:variant>", quick_views.search, name="quick"),
    path("api/quick-play", quick_api.begin, name="quick-api"),
    path("api/quick-play/<int:search_id>", quick_api.search),
    path("api/quick-play/<int:search_id>/bot", quick_api.bot),
    path("leaderboard", ratings_views.leaderboard, name="leaderboard"),
    path("players/<int:user_id>/games", ratings_views.games, name="history"),
    path("api/leaderboard", ratings_api.leaderboard),
    path("api/players/<int:user_id>/games", ratings_api.games),
    path("api/players/<int:user_id>/ratings", ratings_api.ratings),
]
sockets = [
    path("ws/games/<str:code>/events", EventSocket.as_asgi()),
    path("ws/games/<str:code>/page", PageSocket.as_asgi()),
]
