from django.urls import path

from games.tribune.web import api, reports, views

app_name = "tribune"
urlpatterns = [
    path("tribune", views.new, name="new"),
    path("tribune/reports", reports.mine, name="reports"),
    path("r/<str:code>/tribune/join", views.join, name="join"),
    path("r/<str:code>/tribune/host", views.act, name="act"),
    path("r/<str:code>/tribune/players", views.players, name="players"),
    path("r/<str:code>/tribune/answers", views.answers, name="answers"),
    path("r/<str:code>/tribune/mine", reports.corrections, name="corrections"),
    path("r/<str:code>/report", reports.page, name="report"),
    path("r/<str:code>/report/<slug:format_name>", reports.download, name="download"),
    path("api/games/<str:code>/report", api.report),
]
