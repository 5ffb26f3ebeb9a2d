from django.urls import path

from wallet.models import Direction
from wallet.web import api, payment_views, views, webhooks

app_name = "wallet"
urlpatterns = [
    path("wallet", views.home, name="home"),
    path("wallet/statement", views.full_statement, name="statement"),
    path("wallet/statement.csv", views.download, name="download"),
    path("wallet/operations/<int:transfer_id>", views.operation, name="operation"),
    path("wallet/stars", views.buy, name="buy"),
    path("wallet/top-up", payment_views.ask, {"direction": Direction.TOP_UP}, name="top-up"),
    path("wallet/withdraw", payment_views.ask, {"direction": Direction.WITHDRAWAL}, name="withdraw"),
    path("wallet/requests/<int:funding_id>", payment_views.funding_request, name="funding"),
    path("wallet/referral", views.referral, name="referral"),
    path("invite/<slug:code>", views.invitation, name="invitation"),
    path("api/wallet", api.wallet),
    path("api/wallet/statement", api.wallet_statement),
    path("api/wallet/stars", api.stars),
    path("api/wallet/referral", api.referral),
    path("api/wallet/funding", api.funding_requests),
    path("api/wallet/checkout", api.start_checkout),
    path("webhooks/fedapay", webhooks.receive, {"provider": "fedapay"}),
]
