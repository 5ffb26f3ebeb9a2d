from django.urls import include, path

from tournaments.pages import browse, detail, match, players
from tournaments.pages.socket import TournamentSocket

app_name = "tournaments"
urlpatterns = [
    path("", include("tournaments.api.urls")),
    path("tournaments", browse.browse, name="browse"),
    path("tournaments/mine", browse.mine, name="mine"),
    path("tournaments/organise", players.organise, name="organise"),
    path("tournaments/<str:ref>", detail.overview, name="detail"),
    path("tournaments/<str:ref>/bracket", detail.bracket, name="bracket"),
    path("tournaments/<str:ref>/projector", detail.bracket, {"projector": True}, name="projector"),
    path("tournaments/<str:ref>/standings", detail.standings, name="standings"),
    path("tournaments/<str:ref>/register", players.register, name="register"),
    path("tournaments/<str:ref>/scorers", detail.scorers, name="scorers"),
    path("tournaments/<str:ref>/check-in", players.confirm_presence, name="check-in"),
    path("claim/<slug:key>", players.claim, name="claim"),
    path("tournaments/<str:ref>/withdraw", players.withdraw, name="withdraw"),
    path("matches/<int:match_id>", match.page, name="match"),
    path("game-accounts", players.accounts, name="accounts"),
    path("game-accounts/<int:account_id>/remove", players.remove_account, name="remove-account"),
]
sockets = [path("ws/tournaments/<str:ref>", TournamentSocket.as_asgi())]
