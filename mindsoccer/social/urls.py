from django.urls import path

from mindsoccer.social.web import chat, friends, inbox, preferences
from mindsoccer.social.web.socket import PersonalSocket

app_name = "social"
urlpatterns = [
    path("friends", friends.overview, name="friends"),
    path("friends/blocked", friends.blocked, name="blocked"),
    path("players/<int:user_id>/messages", friends.conversation, name="direct"),
    path("players/<int:user_id>/block", friends.confirm_block, name="block"),
    path("players/<int:user_id>/do/<slug:verb>", friends.act, name="act"),
    path("inbox", inbox.entries, name="inbox"),
    path("inbox/settings", preferences.choices, name="mail-settings"),
    path("inbox/push", preferences.push, name="push"),
    path("inbox/push/stop", preferences.stop_push, name="stop-push"),
    path("chat/<str:key>", chat.post, name="post"),
    path("chat/<str:key>/before/<int:before>", chat.older, name="older"),
    path("chat/<str:key>/report/<int:message_id>", chat.report, name="report"),
]
sockets = [path("ws/me", PersonalSocket.as_asgi())]
