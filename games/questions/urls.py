from django.urls import path

from games.questions import api

app_name = "questions"
urlpatterns = [path("api/questions/themes", api.themes)]
