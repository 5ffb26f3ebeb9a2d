from django.urls import URLPattern, URLResolver, include, path

from games.packs.web import api, import_views, media_api, question_views, sharing_views, views

app_name = "packs"
of_an_import = [
    path("", import_views.review, name="review"),
    path("progress", import_views.progress, name="progress"),
    path("rows/<int:row_id>", import_views.mend, name="mend"),
    path("confirm", import_views.confirm, name="confirm"),
    path("discard", import_views.discard, name="discard"),
]
of_a_pack: list[URLPattern | URLResolver] = [
    path("play", views.play, name="play"),
    path("settings", views.settings, name="settings"),
    path("delete", views.delete, name="delete"),
    path("copy", views.copy, name="copy"),
    path("export.<slug:format_name>", views.export, name="export"),
    path("questions/new", question_views.edit, name="write"),
    path("questions/<int:question_id>", question_views.edit, name="question"),
    path("questions/<int:question_id>/move", question_views.move, name="move"),
    path("questions/<int:question_id>/duplicate", question_views.duplicate, name="duplicate"),
    path("questions/<int:question_id>/remove", question_views.remove, name="remove"),
    path("preview", question_views.preview, name="preview"),
    path("bank", question_views.bank, name="bank"),
    path("import", import_views.into_pack, name="import"),
    path("imports/<int:upload_id>/", include(of_an_import)),
    path("sharing", sharing_views.page, name="sharing"),
    path("sharing/open", sharing_views.open_link, name="open-link"),
    path("sharing/close", sharing_views.close_link, name="close-link"),
    path("sharing/<int:user_id>/add", sharing_views.add_co_author, name="add-co-author"),
    path("sharing/<int:user_id>/remove", sharing_views.remove_co_author, name="remove-co-author"),
    path("leave", sharing_views.leave, name="leave"),
    path("report", sharing_views.report, name="report"),
]
urlpatterns = [
    path("packs", views.mine, name="mine"),
    path("packs/new", views.new, name="new"),
    path("packs/import", import_views.as_new_pack, name="import-new"),
    path("packs/template.<slug:format_name>", import_views.template, name="template"),
    path("packs/link/<slug:link>", sharing_views.follow_link, name="link"),
    path("packs/<int:pack_id>", views.pack, name="pack"),
    path("packs/<int:pack_id>/", include(of_a_pack)),
    path("r/<str:code>/report-quiz", sharing_views.report_from_room, name="report-from-room"),
    path("api/packs", api.packs),
    path("api/packs/<int:pack_id>", api.pack),
    path("api/packs/<int:pack_id>/questions/<int:question_id>/media", media_api.attach),
]
