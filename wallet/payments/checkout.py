"""A top-up that the player pays on the provider's page, and that then credits itself."""

import logging

from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.inputs.throttle import Limit
from wallet import ledger
from wallet.books import durability
from wallet.models import Direction, Funding
from wallet.payments import providers, valuation
from wallet.payments.providers.base import ProviderError, Rejected

logger = logging.getLogger(__name__)

CHECKOUTS = Limit("checkout", 30, 3600)


class Unavailable(Refused):
    status = 503
    code = "provider_unavailable"


def start(user: User, amount: int, origin: str, *, onward: str = "") -> Funding:
    """The player pays at the result's `url`, comes back to `origin`, and is led to the path `onward` once credited."""
    valuation.require_money()
    ledger.require_wallet(user)
    CHECKOUTS.spend(user.pk)
    if not (gateway := providers.gateway()):
        raise Refused(_("This site takes no payment online. Declare a top-up instead."), code="no_provider")
    terms = {"direction": Direction.TOP_UP, "amount": amount, "onward": onward, **valuation.price_of(amount)}
    now = clock.now()
    funding = Funding.objects.create(
        user=user, provider=gateway.slug, status=Funding.Status.UNPAID, created_at=now, check_at=now, **terms
    )
    try:
        funding.remote_id, funding.url = gateway.start_payment(funding, origin + funding.get_absolute_url())
    except ProviderError as error:
        logger.warning("%s did not start top-up %s: %s", gateway.name, funding.pk, error)
        # Nobody has been given a page to pay on.
        funding.delete()
        if isinstance(error, Rejected):
            message = _("%(provider)s refused this payment, and nothing was taken. Try another amount.")
            raise Refused(message % {"provider": gateway.name}, field="amount") from None
        message = _("%(provider)s is not answering, and nothing was taken. Try again in a few minutes.")
        raise Unavailable(message % {"provider": gateway.name}) from None
    funding.save(update_fields=["remote_id", "url"])
    durability.flush_on_commit()
    return funding
