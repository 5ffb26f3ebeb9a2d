"""Who moves money in and out of the site: the administrators by hand, or a service that has an API."""

from django.conf import settings

from wallet.models import Funding
from wallet.payments.providers.base import Gateway, Provider
from wallet.payments.providers.fedapay import FedaPay
from wallet.payments.providers.manual import ManualQueue

MANUAL = ManualQueue()
GATEWAYS: dict[str, Gateway] = {gateway.slug: gateway for gateway in [FedaPay()]}


def gateway() -> Gateway | None:
    """The one whose keys are set."""
    return next((each for each in GATEWAYS.values() if settings.MONEY and each.is_set), None)


def is_set() -> bool:
    """Whether a provider moves real money for this site."""
    return gateway() is not None


def current() -> Provider:
    return gateway() or MANUAL


def of(funding: Funding) -> Provider:
    """A request stays with the provider under which it was made."""
    return GATEWAYS.get(funding.provider, MANUAL)
