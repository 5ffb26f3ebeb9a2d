"""Money in and out through the stand-in for FedaPay, with a kill at each step, and then amid the other faults."""

import random
import threading
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

import httpx
from django.db import DatabaseError
from django.db.models import F, Sum

from chaos import stand_in
from chaos.cluster import Cluster, wait_for
from chaos.players import Player, Site
from chaos.stand_in import Fault, Reply, StandIn
from mindsoccer.accounts.models import User
from mindsoccer.accounts.signing_in.services import issue_token
from mindsoccer.errors import Refused
from mindsoccer.hosting import connections
from wallet import ledger
from wallet.models import Entry, Funding
from wallet.payments import funding, outcomes, payouts
from wallet.tasks import follow_payments

PHONE = "+229 01 97 00 00 00"
# The step, and whether the provider has done its part when the site dies. The site records nothing in either case.
TOP_UP_KILLS = [("create", True), ("token", True), ("read", True)]
PAYOUT_KILLS = [("prepare", True), ("check", True), ("start", False), ("start", True), ("confirm", True)]
# Two steps of a payout are readings, each of which follows another step at once.
READING_AFTER = {"check": "prepare", "confirm": "start"}


class Payments:
    """At 100 XOF to the MLM, a franc is a cent."""

    def __init__(self, cluster: Cluster, provider: StandIn, site: Site, rng: random.Random) -> None:
        self.cluster, self.provider, self.site, self.rng = cluster, provider, site, random.Random(rng.random())
        self.admin, self.payers = self._account(), list[Player]()
        self.admin.make_admin()
        self._client = httpx.Client(timeout=30, trust_env=False)

    def kill_at_each_step(self) -> None:
        payer = self._payer()
        for step, after_work in TOP_UP_KILLS:
            # The job reads payments too, and must not get there first.
            victims = ("web1", "worker") if step == "read" else ("web1",)
            killed = self._arm(step, after_work, victims)
            self._top_up(payer)
            self._revive(killed, victims, f"a top-up's {step}")
        wait_for(lambda: self._is_credited(payer), "the top-ups to be credited", 60)
        for step, after_work in PAYOUT_KILLS:
            killed = self._arm(step, after_work, ("worker",))
            self._withdraw(payer)
            self._revive(killed, ("worker",), f"a payout's {step}, {'after' if after_work else 'before'} its work")
            wait_for(self._all_are_sent, "the payout to be sent", 60)

    def keep_paying(self, stop: threading.Event) -> None:
        """A new player each time, since each may make only so many requests."""
        while not stop.wait(2):
            try:
                self._top_up(payer := self._payer())
                while not self._is_credited(payer):
                    self.site.pause(1)
                self._withdraw(payer)
            except DatabaseError:
                connections.drop()
        connections.drop()

    def judge(self) -> Iterator[str]:
        self._approve()
        sending = Funding.objects.filter(status=Funding.Status.SENDING)
        wait_for(self._all_are_sent, "the payouts to be sent", 60)
        wait_for(lambda: not sending.exclude(remote_status="pending").exists(), "the payouts to be read", 60)
        # What is left was claimed, and perhaps never left. An administrator settles it, as if ten minutes later.
        unknown = sending.update(sent_at=F("sent_at") - outcomes.OVERDUE_AFTER)
        for request in sending:
            with suppress(Refused):
                payouts.settle_by_hand(request, self.admin, paid=False, note="Fault run")
        if not unknown:
            yield "No payout's outcome was unknown, although one was cut before it left"
        with suppress(TimeoutError):
            wait_for(lambda: self._cleared() == self.provider.total(), "the last payments to be read", 30)
        held = [ledger.balances(payer.id) for payer in self.payers]
        totals = self.provider.total(), self._cleared(), sum(each.available for each in held)
        if len(set(totals)) > 1 or any(each.blocked for each in held):
            yield f"The provider, its account in the ledger and the wallets hold {totals}, with {held}"
        for payout, count in Counter(description for description, _, _ in self.provider.sent).items():
            if count > 1:
                yield f"{payout} was sent {count} times"
        yield from (f"{request} is left to check: {request.problem}" for request in Funding.objects.to_check())
        for log in self.cluster.folder.glob("*.log"):
            if stand_in.KEY in log.read_text() or stand_in.SECRET in log.read_text():
                yield f"{log.name} holds one of the provider's keys"
        paid = sum(each["status"] == "approved" for each in self.provider.transactions.values())
        print(f"{paid} top-ups, {len(self.provider.sent)} payouts, {unknown} unknown: ", end="")
        print(f"the provider holds {totals[0]} XOF, and the ledger {totals[1]} cents")

    def _account(self) -> User:
        return User.objects.create_user(f"{uuid.uuid4().hex}@example.org", name="Chaos payer")

    def _payer(self) -> Player:
        user = self._account()
        self.payers.append(Player(self.site, user.pk, issue_token(user), self.rng, 0))
        return self.payers[-1]

    def _top_up(self, payer: Player) -> None:
        """Its webhooks come twice, out of order, and with a forgery among them; those that fail are lost."""
        url = payer.ask("/api/wallet/checkout", {"amount": self.rng.randint(2000, 9000) / 100})["url"]
        paid = self.provider.transactions[int(url.rpartition("/")[2])]
        paid["status"] = "approved"
        for name, secret in [
            ("approved", "forged"),
            *((name, stand_in.SECRET) for name in ["approved", "created"] * 2),
        ]:
            body = stand_in.event(f"transaction.{name}", paid)
            headers = {"X-FEDAPAY-SIGNATURE": stand_in.signature(body, secret=secret)}
            with suppress(httpx.TransportError):
                self._client.post(
                    f"http://127.0.0.1:{self.site.ports[0]}/webhooks/fedapay", content=body, headers=headers
                )

    def _withdraw(self, payer: Player) -> None:
        request = {"direction": "withdrawal", "amount": self.rng.randint(100, 999) / 100, "reference": PHONE}
        payer.ask("/api/wallet/funding", request)
        self._approve()

    def _approve(self) -> None:
        for request in funding.pending():
            funding.settle(request, self.admin, approve=True)

    def _is_credited(self, payer: Player) -> bool:
        return bool(payer.ask("/api/wallet")["balance"] != "0.00")

    def _all_are_sent(self) -> bool:
        follow_payments.delay()
        return not Funding.objects.filter(status=Funding.Status.SENDING, sent_at=None).exists()

    def _cleared(self) -> int:
        entries = Entry.objects.filter(account=ledger.clearing("fedapay"))
        return -int(entries.aggregate(cents=Sum("amount", default=0))["cents"])

    def _arm(self, step: str, after_work: bool, victims: tuple[str, ...]) -> threading.Event:
        killed = threading.Event()

        def kill(work: Callable[[], Reply]) -> None:
            if after_work:
                work()
            self.cluster.kill(*victims)
            killed.set()

        def then_kill(work: Callable[[], Reply]) -> Reply:
            self.provider.faults["read_payout"].append(kill)
            return work()

        fault: Fault = then_kill if step in READING_AFTER else kill
        self.provider.faults[READING_AFTER.get(step, step)].append(fault)
        return killed

    def _revive(self, killed: threading.Event, victims: tuple[str, ...], when: str) -> None:
        wait_for(killed.is_set, f"the kill at {when}", 60)
        print(f"Killed {' and '.join(victims)} at {when}", flush=True)
        self.cluster.start(*victims)
        self.cluster.wait_until_healthy()
