"""A site whose provider is the stand-in."""

from decimal import Decimal

import pytest
from django.test import Client

from chaos import stand_in
from tests.wallet.support import fund
from wallet.payments import checkout, funding

PHONE = "+2290197000000"


@pytest.fixture
def fedapay(settings, monkeypatch):
    provider = stand_in.StandIn()
    # A proxy set in the environment has no business with loopback.
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    settings.MLM_VALUE, settings.FEDAPAY_API_URL = (Decimal(100), "XOF"), provider.url
    settings.FEDAPAY_SECRET_KEY, settings.FEDAPAY_WEBHOOK_SECRET = stand_in.KEY, stand_in.SECRET
    yield provider
    provider.close()


def webhook(remote_id, name="transaction.approved", **signing):
    body = stand_in.event(name, {"id": int(remote_id), "status": "approved", "amount": 999_999})
    return post_webhook(body, stand_in.signature(body, **signing))


def post_webhook(body, signature, content_type="application/json"):
    headers = {"X-FEDAPAY-SIGNATURE": signature}
    return Client(enforce_csrf_checks=True).generic("POST", "/webhooks/fedapay", body, content_type, headers=headers)


def becomes(provider, request, status, **changes):
    """What happens on the provider's side, of which the site hears nothing."""
    request.refresh_from_db()
    table = provider.payouts if request.is_withdrawal else provider.transactions
    table[int(request.remote_id)].update(status=status, **changes)


def top_up(user, cents=500):
    return checkout.start(user, cents, "http://testserver")


def paid_top_up(provider, user, cents=500):
    becomes(provider, request := top_up(user, cents), "approved")
    webhook(request.remote_id)
    request.refresh_from_db()
    return request


def approved_withdrawal(user, admin, cents=400):
    """Out of 10 MLM."""
    fund(user, 1000)
    funding.settle(request := funding.ask(user, "withdrawal", cents, PHONE), admin, approve=True)
    request.refresh_from_db()
    return request
