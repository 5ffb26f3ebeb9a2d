"""What the wallet asks of a provider. Each docstring says whether money may move."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from wallet import ledger
from wallet.models import Account, Funding


class State(StrEnum):
    # A payment that nobody has made yet, or a payout that nobody has sent.
    WAITING = "waiting"
    UNDER_WAY = "under_way"
    DONE = "done"
    FAILED = "failed"
    REFUNDED = "refunded"
    PARTLY_REFUNDED = "partly_refunded"
    # The provider has no such thing, or no longer.
    MISSING = "missing"


@dataclass(frozen=True)
class Report:
    """What a provider says of one payment or payout."""

    direction: str
    remote_id: str
    state: State
    # In the provider's own words.
    status: str = ""
    price: Decimal = Decimal(0)
    # Empty when the provider does not name it.
    currency: str = ""
    created_at: datetime | None = None

    @property
    def moved(self) -> Decimal:
        """A partial refund does not say how much went back, so it counts in full."""
        return self.price if self.state in (State.DONE, State.PARTLY_REFUNDED) else Decimal(0)


class ProviderError(Exception):
    """No usable answer came, so what was asked may or may not have been done. Its text holds no secret."""


class NotReceived(ProviderError):
    """Nothing was done, and the same request may work later."""


class Rejected(ProviderError):
    """The provider read the request and said no."""


class Provider(ABC):
    slug: str
    # What approving a withdrawal makes of it.
    status_once_approved: str

    @abstractmethod
    def account(self) -> Account:
        """The ledger's side of the money that goes through it."""

    @abstractmethod
    def transfer_key(self, funding: Funding, kind: str) -> str:
        """Names the transfer that takes the money in or out, so that it is posted once."""

    @abstractmethod
    def start_payment(self, funding: Funding, return_url: str) -> tuple[str, str]:
        """Its own id for the top-up, and the page to which the player goes next. No money moves."""


class Gateway(Provider):
    """A provider that answers over the network: never call one inside a database transaction."""

    name: str
    status_once_approved = Funding.Status.SENDING

    def account(self) -> Account:
        return ledger.clearing(self.slug)

    def transfer_key(self, funding: Funding, kind: str) -> str:
        return f"{self.slug}:{funding.direction}:{funding.remote_id}"

    @property
    @abstractmethod
    def is_set(self) -> bool: ...

    @abstractmethod
    def read(self, funding: Funding) -> Report:
        """The state of a payment or a payout. Nothing else may be believed."""

    @abstractmethod
    def prepare_payout(self, funding: Funding) -> str:
        """Its id for a new payout. No money moves, so this may be repeated."""

    @abstractmethod
    def send_payout(self, funding: Funding) -> None:
        """Money leaves. Never repeat this, unless it raised `NotReceived`."""

    @abstractmethod
    def drop_payout(self, funding: Funding) -> None:
        """Deletes a payout that was not sent, so that it never can be."""

    @abstractmethod
    def movements(self) -> Iterator[Report]:
        """All its payments and payouts, fetched as they are read."""

    @abstractmethod
    def read_webhook(self, headers: Mapping[str, str], body: bytes) -> str:
        """The id that a webhook is about, or "". Raises `Refused` unless the provider has just signed it."""
