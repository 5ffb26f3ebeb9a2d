"""FedaPay's API, as its own client (fedapay/fedapay-php) and docs.fedapay.com describe it."""

import hashlib
import hmac
import itertools
import json
import re
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import Any

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.errors import Forbidden, Invalid
from mindsoccer.inputs.text import one_line
from mindsoccer.realtime import turns
from wallet.models import Direction, Funding
from wallet.payments import phones
from wallet.payments.providers.base import Gateway, NotReceived, ProviderError, Rejected, Report, State

TIMEOUT = httpx.Timeout(5, connect=3)
WEBHOOK_SECONDS = 300
RESOURCES: dict[str, str] = {Direction.TOP_UP: "transaction", Direction.WITHDRAWAL: "payout"}
# Any other status counts as under way, which moves nothing.
STATES: dict[str, dict[str, State]] = {
    Direction.TOP_UP: {
        "pending": State.WAITING,
        **dict.fromkeys(["approved", "transferred"], State.DONE),
        **dict.fromkeys(["declined", "canceled", "expired"], State.FAILED),
        "refunded": State.REFUNDED,
        **dict.fromkeys(["approved_partially_refunded", "transferred_partially_refunded"], State.PARTLY_REFUNDED),
    },
    Direction.WITHDRAWAL: {"pending": State.WAITING, "sent": State.DONE, "failed": State.FAILED},
}


class NoSuchThing(Rejected):
    pass


class FedaPay(Gateway):
    slug = "fedapay"
    name = "FedaPay"

    @property
    def is_set(self) -> bool:
        return bool(settings.FEDAPAY_SECRET_KEY)

    def start_payment(self, funding: Funding, return_url: str) -> tuple[str, str]:
        with _understanding():
            made = self._call("POST", "transactions", json={**_terms(funding), "callback_url": return_url})
            remote_id = str(int(made["v1/transaction"]["id"]))
            url = self._call("POST", f"transactions/{remote_id}/token")["url"]
            if not re.fullmatch(r"https?://[!-~]{1,2000}", url):
                raise ProviderError("The payment page's address is not a web address")
        return remote_id, url

    def read(self, funding: Funding) -> Report:
        resource = RESOURCES[funding.direction]
        try:
            reply = self._call("GET", f"{resource}s/{funding.remote_id}")
        except NoSuchThing:
            return Report(funding.direction, funding.remote_id, State.MISSING)
        with _understanding():
            report = _report(funding.direction, reply[f"v1/{resource}"])
        if report.remote_id != funding.remote_id:
            raise ProviderError(f"The answer is about another {resource}")
        return report

    def prepare_payout(self, funding: Funding) -> str:
        terms = _terms(funding)
        terms["customer"]["phone_number"] = _phone(funding)
        with _understanding():
            return str(int(self._call("POST", "payouts", json=terms)["v1/payout"]["id"]))

    def send_payout(self, funding: Funding) -> None:
        # FedaPay knows a customer by e-mail address, and may hold another number for them.
        payout = {"id": int(funding.remote_id), "phone_number": _phone(funding)}
        self._call("PUT", "payouts/start", json={"payouts": [payout]})

    def drop_payout(self, funding: Funding) -> None:
        self._call("DELETE", f"payouts/{funding.remote_id}")

    def movements(self) -> Iterator[Report]:
        for direction, resource in RESOURCES.items():
            for page in itertools.count(1):
                reply = self._call("GET", f"{resource}s/search", params={"search": "*", "page": page, "per_page": 100})
                with _understanding():
                    reports = [_report(direction, each) for each in reply[f"v1/{resource}s"]]
                    is_last = not (reports and reply.get("meta", {}).get("next_page"))
                yield from reports
                if is_last:
                    break

    def read_webhook(self, headers: Mapping[str, str], body: bytes) -> str:
        parts = [part.strip().partition("=") for part in headers.get("X-FEDAPAY-SIGNATURE", "").split(",")]
        time = next((text for name, _sign, text in parts if name == "t" and re.fullmatch("[0-9]{1,12}", text)), "")
        right = hmac.new(
            settings.FEDAPAY_WEBHOOK_SECRET.encode(), f"{time}.".encode() + body, hashlib.sha256
        ).hexdigest()
        given = [text for name, _sign, text in parts if name == "s" and text.isascii()]
        if not (settings.FEDAPAY_WEBHOOK_SECRET and time and any(hmac.compare_digest(right, each) for each in given)):
            raise Forbidden(_("The webhook's signature is missing or wrong."))
        if abs(clock.now().timestamp() - int(time)) > WEBHOOK_SECONDS:
            raise Forbidden(_("The webhook was not signed within 5 minutes of this server's time."))
        try:
            event = json.loads(body)
            remote_id = str((event.get("entity") or {}).get("id") or event.get("object_id"))
        except (ValueError, AttributeError, RecursionError):
            raise Invalid(_("The webhook's body is not an event in JSON.")) from None
        return remote_id if re.fullmatch("[0-9]{1,20}", remote_id) else ""

    def _call(self, method: str, path: str, **options: Any) -> Any:
        """No error from below is passed on: its text and its frames may hold the key."""
        if not self.is_set:
            raise NotReceived("FEDAPAY_SECRET_KEY is not set")
        url = f"{settings.FEDAPAY_API_URL}/v1/{path}"
        try:
            with turns.aside():
                response = httpx.request(
                    method, url, auth=_authorise, timeout=TIMEOUT, verify=_certificates(), **options
                )
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise NotReceived(f"Unreachable ({type(error).__name__})") from None
        except Exception as error:
            raise ProviderError(f"No answer ({type(error).__name__})") from None
        if not response.is_success:
            raise _failure(response)
        with _understanding():
            return response.json() if response.content else None


def _authorise(request: httpx.Request) -> httpx.Request:
    """The key is in no variable, so no error report can show it."""
    request.headers["Authorization"] = f"Bearer {settings.FEDAPAY_SECRET_KEY}"
    return request


@cache
def _certificates() -> ssl.SSLContext:
    """Loading them takes longer than a call."""
    return httpx.create_ssl_context()


@contextmanager
def _understanding() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError):
        raise ProviderError("The answer is not in the expected form") from None


def _failure(response: httpx.Response) -> ProviderError:
    said = response.text
    for secret in filter(None, [settings.FEDAPAY_SECRET_KEY, settings.FEDAPAY_WEBHOOK_SECRET]):
        said = said.replace(secret, "…")
    status = response.status_code
    # The reply to a wrong key is the likeliest to quote a part of it.
    text = "HTTP 401: the key is refused" if status == 401 else one_line(f"HTTP {status} {said[:180]}")
    kinds = {400: Rejected, 401: NotReceived, 403: Rejected, 404: NoSuchThing, 422: Rejected, 429: NotReceived}
    return kinds.get(status, ProviderError)(text)


def _terms(funding: Funding) -> dict[str, Any]:
    first, _space, last = funding.user.name.partition(" ")
    return {
        "description": f"MindSoccer #{funding.pk}",
        "amount": funding.price,
        "currency": {"iso": funding.currency},
        "customer": {"firstname": first, "lastname": last or first, "email": funding.user.email},
    }


def _phone(funding: Funding) -> dict[str, str]:
    return {"number": funding.reference, "country": phones.country_of(funding.reference).lower()}


def _report(direction: str, said: dict[str, Any]) -> Report:
    status, price = one_line(said["status"])[:40], Decimal(str(said["amount"]))
    if not 0 <= price < 10**13:
        raise ValueError("No such amount")
    made = datetime.fromisoformat(said["created_at"]) if said.get("created_at") else None
    currency = one_line((said.get("currency") or {}).get("iso", ""))[:3].upper()
    state = STATES[direction].get(status, State.UNDER_WAY)
    return Report(direction, str(int(said["id"])), state, status, price, currency, made)
