from django.urls import path

from games.packs.web import views

app_name = "packs"
urlpatterns = [
    path("packs", views.mine, name="mine"),
    path("packs/<int:pack_id>", views.pack, name="pack"),
]
