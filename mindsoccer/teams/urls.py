from django.urls import path

from mindsoccer.teams.web import views

app_name = "teams"
urlpatterns = [
    path("teams/<int:team_id>", views.team, name="team"),
    path("crests/<slug:name>.jpg", views.crest, name="crest"),
]
