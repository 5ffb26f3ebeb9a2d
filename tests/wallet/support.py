import uuid

from django.utils.translation import gettext_lazy

from tests.support import cards_of
from wallet import causes, ledger

GIFT = causes.register("test_gift", gettext_lazy("Welcome gift"))


def fund(user, cents=0, *, coins=0, stars=0):
    ledger.move(uuid.uuid4().hex, GIFT(), ledger.house(), ledger.account_of(user), cents)
    ledger.grant(user, coins=coins, stars=stars, key=uuid.uuid4().hex, cause=GIFT())


def told(user):
    """What the wallet has put in the player's inbox, newest first."""
    return [card.text.replace("\u00a0", " ") for card in cards_of(user) if "wallet" in card.url]
