from django.urls import path

from games.web import api, views

app_name = "games"
urlpatterns = [
    path("play", views.play_now, name="play-now"),
    path("rules", views.rules, name="rules"),
    path("quiz", views.modes, name="modes"),
    path("quiz/<slug:slug>", views.mode, name="mode"),
    path("r/<str:code>/summary", views.summary, name="summary"),
    path("r/<str:code>/replay", views.replay, name="replay"),
    path("r/<str:code>/questions/<int:number>/report", views.report, name="report"),
    path("api/modes", api.modes),
    path("api/games", api.create),
]
