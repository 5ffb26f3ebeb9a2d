import os
from pathlib import Path

import pytest
from django.db import connection, transaction

from tests.wallet.provider import approved_withdrawal
from tests.wallet.support import fund
from wallet.models import Funding
from wallet.payments import following, funding

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def flushes(monkeypatch):
    """For each flush of the database's log: whether a transaction was open, and how many payouts were claimed."""
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL flushes each commit by itself")
    seen, fsync = [], os.fsync

    def watch(descriptor):
        assert os.path.samestat(os.fstat(descriptor), Path(f"{connection.settings_dict['NAME']}-wal").stat())
        fsync(descriptor)
        seen.append((connection.in_atomic_block, Funding.objects.exclude(sent_at=None).count()))

    monkeypatch.setattr(os, "fsync", watch)
    return seen


def test_money_is_flushed_after_its_commit_and_coins_are_not(awa, flushes):
    fund(awa, coins=10)
    with transaction.atomic():
        fund(awa, 500)
        assert flushes == []
    assert flushes == [(False, 0)]
    funding.ask(awa, "top_up", 100, "cash")
    assert len(flushes) == 2


def test_the_claim_on_a_payout_is_flushed_before_the_money_leaves(fedapay, awa, boss, flushes):
    approved_withdrawal(awa, boss)
    last = []
    fedapay.faults["start"].append(lambda work: last.append(flushes[-1]) or work())
    following.follow_due()
    assert last == [(False, 1)]
