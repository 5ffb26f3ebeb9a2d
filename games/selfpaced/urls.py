from django.urls import path

from games.selfpaced.web import api, daily_views, homework_views, link_views, revision_views

app_name = "selfpaced"
urlpatterns = [
    path("daily", daily_views.today, name="daily"),
    path("daily/play", daily_views.play, name="play-daily"),
    path("daily/<slug:key>", daily_views.day, name="day"),
    path("challenges", link_views.new_challenge, name="new-challenge"),
    path("q/<slug:key>", link_views.page, name="shared"),
    path("q/<slug:key>/play", link_views.play, name="play"),
    path("homework", homework_views.mine, name="my-homework"),
    path("homework/new/<int:pack_id>", homework_views.new, name="new-homework"),
    path("q/<slug:key>/report", homework_views.report, name="report"),
    path("q/<slug:key>/report.<slug:format_name>", homework_views.download, name="download"),
    path("q/<slug:key>/date", homework_views.reschedule, name="reschedule"),
    path("q/<slug:key>/close", homework_views.close, name="close"),
    path("q/<slug:key>/delete", homework_views.delete, name="delete"),
    path("revision", revision_views.page, name="revision"),
    path("revision/play", revision_views.play, name="revise"),
    path("api/daily", api.daily),
    path("api/self-paced", api.create),
    path("api/self-paced/<slug:key>", api.shared),
    path("api/self-paced/<slug:key>/play", api.play),
]
