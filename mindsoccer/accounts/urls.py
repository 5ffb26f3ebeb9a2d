from django.urls import path

from mindsoccer.accounts.models import SitePage
from mindsoccer.accounts.web import account_views, api, gate, profile_views, security_views, views

app_name = "accounts"
urlpatterns = [
    path("guest", views.guest, name="guest"),
    path("signup", views.signup, name="signup"),
    path("login", views.login, name="login"),
    path("login/code", views.login_code, name="login-code"),
    # The admin's own form would get round the login throttle and the second factor.
    path("admin/login/", views.login),
    path("logout", views.logout, name="logout"),
    path("password-reset", views.reset, name="reset"),
    path("password-reset/<slug:uid>/<slug:token>", views.reset_confirm, name="reset-confirm"),
    path("setup/<slug:token>", views.setup, name="setup"),
    path("account", account_views.account, name="account"),
    path("account/photo", account_views.photo, name="edit-photo"),
    path("account/email", account_views.email, name="email"),
    path("account/password", account_views.password, name="password"),
    # The admin's own form would leave API tokens alive.
    path("admin/password_change/", account_views.password, name="admin-password"),
    path("account/confirm", gate.confirm, name="confirm"),
    path("account/second-factor", security_views.factor, name="factor"),
    path("account/second-factor/setup", security_views.factor_setup, name="factor-setup"),
    path("account/verify", security_views.verify, name="verify"),
    path("verify/<str:token>", security_views.verify_link, name="verify-link"),
    path("account/sessions", security_views.sessions, name="sessions"),
    path("account/data", account_views.download, name="download"),
    path("account/delete", account_views.delete, name="delete"),
    path("players/<int:user_id>", profile_views.profile, name="profile"),
    path("photos/<slug:name>.jpg", profile_views.photo, name="photo"),
    *(path(kind, profile_views.site_page, {"kind": kind}, name=kind) for kind in SitePage.Kind.values),
    path("language", account_views.switch_language, name="language"),
    path("api/auth/register", api.register),
    path("api/auth/guest", api.guest),
    path("api/auth/login", api.login),
    path("api/auth/logout", api.logout),
    path("api/auth/me", api.me),
    path("api/auth/password-reset", api.reset),
    path("api/auth/password-reset/confirm", api.reset_confirm),
]
