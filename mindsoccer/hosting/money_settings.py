"""Reading the operator's variables about money. docs/payments.md describes them."""

import re
from decimal import Decimal

from babel.numbers import is_currency
from django.core.exceptions import ImproperlyConfigured

from mindsoccer.hosting import environment as env

VALUE = re.compile(r"(\d{1,7}(?:[.,]\d{1,2})?)\s*([A-Z]{3})", re.ASCII)
VALUE_HINT = "an amount above zero and a currency's code, such as 100 XOF"


def parse_value(text: str) -> tuple[Decimal, str] | None:
    """What one MLM is worth, or None if the text does not say."""
    found = VALUE.fullmatch(text.strip().upper())
    if found and (amount := Decimal(found[1].replace(",", "."))) and is_currency(found[2]):
        return amount, found[2]
    return None


def mlm_value() -> tuple[Decimal, str] | None:
    text = env.text("MINDSOCCER_MLM_VALUE")
    if text and not parse_value(text):
        raise ImproperlyConfigured(f"MINDSOCCER_MLM_VALUE takes {VALUE_HINT}.")
    return parse_value(text)


def fedapay_key() -> str:
    key = env.text("FEDAPAY_SECRET_KEY")
    if key and not re.fullmatch(r"[!-~]+", key):
        raise ImproperlyConfigured("FEDAPAY_SECRET_KEY takes the secret key as FedaPay shows it, with no space.")
    if key and not mlm_value():
        raise ImproperlyConfigured(f"FEDAPAY_SECRET_KEY needs MINDSOCCER_MLM_VALUE, which takes {VALUE_HINT}.")
    if not key and env.text("FEDAPAY_WEBHOOK_SECRET"):
        raise ImproperlyConfigured("FEDAPAY_WEBHOOK_SECRET needs FEDAPAY_SECRET_KEY.")
    return key


def fedapay_url() -> str:
    """Unless it is given, the key says which of FedaPay's two services it opens."""
    host = "api" if fedapay_key().startswith("sk_live") else "sandbox-api"
    url = env.url("FEDAPAY_API_URL", ["https", "http"], f"https://{host}.fedapay.com").rstrip("/")
    if url.endswith("/v1"):
        raise ImproperlyConfigured("FEDAPAY_API_URL takes the API's address without /v1.")
    return url
