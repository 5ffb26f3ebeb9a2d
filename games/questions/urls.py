from django.urls import path

from games.questions import api
from games.questions.media import views

app_name = "questions"
urlpatterns = [
    path("api/questions/themes", api.themes),
    path("media/<slug:token>", views.room_media, name="room_media"),
    path("media/<slug:signature>/<str:name>", views.author_media, name="author_media"),
]
