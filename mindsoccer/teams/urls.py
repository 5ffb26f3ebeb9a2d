from django.urls import path

from mindsoccer.teams.web import api, pupil_views, views

app_name = "teams"
urlpatterns = [
    path("teams", views.mine, name="mine"),
    path("teams/new", views.create, name="create"),
    path("teams/join/<slug:invite>", views.join, name="join"),
    path("teams/<int:team_id>", views.team, name="team"),
    path("teams/<int:team_id>/manage", views.manage, name="manage"),
    path("teams/<int:team_id>/edit", views.edit, name="edit"),
    path("teams/<int:team_id>/do/<slug:verb>", views.act, name="act"),
    path("teams/<int:team_id>/pupils", pupil_views.add, name="pupils"),
    path("teams/<int:team_id>/cards", pupil_views.cards, name="cards"),
    path("code", pupil_views.sign_in, name="code"),
    path("crests/<slug:name>.<slug:extension>", views.crest, name="crest"),
    path("api/teams", api.teams),
    path("api/teams/join", api.join),
    path("api/teams/<int:team_id>", api.team),
    path("api/teams/<int:team_id>/crest", api.crest),
    path("api/teams/<int:team_id>/invite", api.invite),
    path("api/teams/<int:team_id>/captain", api.captain),
    path("api/teams/<int:team_id>/coach", api.coach),
    path("api/teams/<int:team_id>/pupils", api.add_pupils),
    path("api/teams/<int:team_id>/players/<int:user_id>", api.member),
    path("api/teams/<int:team_id>/players/<int:user_id>/code", api.renew_code),
    path("api/auth/code", api.sign_in),
]
