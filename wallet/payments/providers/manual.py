"""The default provider: money changes hands outside the site, and an administrator says that it has."""

from wallet import ledger
from wallet.models import Account, Funding
from wallet.payments import notices
from wallet.payments.providers.base import Provider


class ManualQueue(Provider):
    slug = "manual"
    # The administrator sends the money first.
    status_once_approved = Funding.Status.APPROVED

    def account(self) -> Account:
        return ledger.house()

    def transfer_key(self, funding: Funding, kind: str) -> str:
        return f"funding:{funding.pk}:{kind}"

    def start_payment(self, funding: Funding, return_url: str) -> tuple[str, str]:
        notices.tell_admins(notices.ASKED, funding)
        return "", return_url
