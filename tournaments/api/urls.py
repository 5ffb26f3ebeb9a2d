from django.urls import path, re_path

from tournaments.api import matches, players, tournaments

urlpatterns = [
    path("api/tournaments", tournaments.collection),
    path("api/tournaments/my/tournaments", tournaments.mine),
    path("api/tournaments/<str:ref>", tournaments.detail),
    path("api/tournaments/<str:ref>/publish", tournaments.publish),
    path("api/tournaments/<str:ref>/cancel", tournaments.cancel),
    path("api/tournaments/<str:ref>/seed", tournaments.seed),
    path("api/tournaments/<str:ref>/start", tournaments.start),
    path("api/tournaments/<str:ref>/register", tournaments.register),
    path("api/tournaments/<str:ref>/withdraw", tournaments.withdraw),
    path("api/tournaments/<str:ref>/participants", tournaments.participants),
    path("api/tournaments/<str:ref>/rounds", tournaments.rounds),
    path("api/tournaments/<str:ref>/standings", tournaments.standings),
    path("api/tournaments/<str:ref>/disqualify", tournaments.disqualify),
    path("api/tournaments/<str:ref>/disputes", tournaments.dispute_list),
    path("api/tournaments/<str:ref>/disputes/<int:dispute_id>/settle", tournaments.settle),
    path("api/matches/my/matches", players.matches),
    path("api/matches/<int:match_id>", matches.detail),
    path("api/matches/<int:match_id>/enter-score", matches.enter_score),
    path("api/matches/<int:match_id>/forfeit", matches.forfeit),
    path("api/matches/<int:match_id>/messages", matches.messages),
    path("api/matches/<int:match_id>/evidence", matches.evidence_list),
    path("api/matches/<int:match_id>/reports", matches.report_list),
    path("api/matches/<int:match_id>/disputes", matches.dispute_list),
    path("api/my/registrations", players.registrations),
    path("api/game-accounts", players.accounts),
    path("api/game-accounts/<int:account_id>", players.remove_account),
    path("api/badge-applications", players.apply_for_badge),
    re_path(r"^storage/(?P<path>evidence/matches/[0-9]+/[0-9a-f]+\.[a-z]{3})$", matches.storage, name="storage"),
]
