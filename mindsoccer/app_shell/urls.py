from django.urls import path

from mindsoccer.app_shell import views

app_name = "app_shell"
urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    # A service worker sees only the addresses below its own, so it cannot be a static file.
    path("sw.js", views.service_worker, name="worker"),
    path("offline", views.offline, name="offline"),
]
