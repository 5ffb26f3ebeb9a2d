from django.urls import include, path

from tournaments.pages import browse, calendar, detail, match, paying, players, printing, sharing
from tournaments.pages.socket import TournamentSocket

app_name = "tournaments"
urlpatterns = [
    path("tournaments", browse.browse, name="browse"),
    path("tournaments/mine", browse.mine, name="mine"),
    path("tournaments/organise", players.organise, name="organise"),
    path("tournaments/<str:ref>", detail.overview, name="detail"),
    path("tournaments/<str:ref>/bracket", detail.bracket, name="bracket"),
    path("tournaments/<str:ref>/projector", detail.bracket, {"projector": True}, name="projector"),
    path("tournaments/<str:ref>/groups", detail.groups, name="groups"),
    path("tournaments/<str:ref>/print", printing.page, name="print"),
    path("tournaments/<str:ref>/bracket.png", sharing.picture, {"sheet": "bracket"}, name="bracket-picture"),
    path("tournaments/<str:ref>/standings.png", sharing.picture, {"sheet": "standings"}, name="table-picture"),
    path("tournaments/<str:ref>/standings", detail.standings, name="standings"),
    path("tournaments/<str:ref>/register", players.register, name="register"),
    path("tournaments/<str:ref>/pay", paying.pay, name="pay"),
    path("tournaments/<str:ref>/scorers", detail.scorers, name="scorers"),
    path("tournaments/<str:ref>/check-in", players.confirm_presence, name="check-in"),
    path("claim/<slug:key>", players.claim, name="claim"),
    path("tournaments/<str:ref>/withdraw", players.withdraw, name="withdraw"),
    path("tournaments/<str:ref>/calendar", calendar.calendar, name="calendar"),
    path("tournaments/<str:ref>/step-down", calendar.step_down, name="step-down"),
    path("matches/mine", calendar.mine, name="my-matches"),
    path("matches/<int:match_id>", match.page, name="match"),
    path("matches/<int:match_id>/consent", calendar.answer, name="consent"),
    path("teams/<int:team_id>/calendar", calendar.of_team, name="team-calendar"),
    path("calendars/<slug:secret>.ics", calendar.feed, name="feed"),
    path("game-accounts", players.accounts, name="accounts"),
    path("game-accounts/<int:account_id>/remove", players.remove_account, name="remove-account"),
    path("", include("tournaments.api.urls")),
]
sockets = [path("ws/tournaments/<str:ref>", TournamentSocket.as_asgi())]
