from django.contrib import admin
from django.urls import include, path

from mindsoccer.home import views as home
from mindsoccer.live.runtime.health import healthz
from mindsoccer.monitoring.metrics import metrics
from mindsoccer.sharing import previews

urlpatterns = [
    path("healthz", healthz),
    path("metrics", metrics),
    path("", home.home, name="home"),
    path("menu", home.menu, name="menu"),
    path("previews/<str:token>.jpg", previews.picture, name="preview"),
    # They are tried in order, so those of the busiest pages come first.
    path("", include("mindsoccer.accounts.urls")),
    path("", include("mindsoccer.live.urls")),
    path("", include("games.urls")),
    path("", include("tournaments.urls")),
    path("", include("mindsoccer.app_shell.urls")),
    path("", include("mindsoccer.api.urls")),
    path("", include("games.questions.urls")),
    path("", include("mindsoccer.social.urls")),
    path("", include("mindsoccer.teams.urls")),
    path("", include("wallet.urls")),
    path("", include("games.packs.urls")),
    path("", include("games.selfpaced.urls")),
    path("", include("games.tribune.urls")),
    path("", include("wordgame.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "mindsoccer.web.error_pages.bad_request"
handler403 = "mindsoccer.web.error_pages.forbidden"
handler404 = "mindsoccer.web.error_pages.not_found"
handler500 = "mindsoccer.web.error_pages.server_error"
