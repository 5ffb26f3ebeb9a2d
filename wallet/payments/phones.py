"""The mobile money number to which a player's withdrawals are sent."""

import re
import unicodedata
from contextlib import suppress

import phonenumbers
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.guarding import audit
from mindsoccer.accounts.models import Action, User
from mindsoccer.errors import Invalid
from mindsoccer.inputs.text import one_line
from wallet.models import PayoutPhone

# A number with no country code is of the player's country if that is one of these, and else of the first.
COUNTRIES = ("BJ", "TG", "CI", "SN", "NE", "BF", "ML", "GN")
BENIN = 229


def read_number(user: User, typed: str, field: str = "reference") -> str:
    """In international form, with no space."""
    text = unicodedata.normalize("NFKC", one_line(typed))
    home = str(user.country) if str(user.country) in COUNTRIES else COUNTRIES[0]
    # The library would also find a number inside a sentence, and read letters as a keypad's digits.
    if re.fullmatch(r"\(?\+?[0-9 ().‑-]{6,30}", text):
        with suppress(phonenumbers.NumberParseException):
            number = phonenumbers.parse(text, home)
            is_whole = phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE
            # Benin's numbers had eight digits until 2024, and FedaPay's own examples still do.
            is_older = number.country_code == BENIN and len(phonenumbers.national_significant_number(number)) == 8
            if is_whole or is_older:
                return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    raise Invalid(_("Give a whole mobile money number, such as +229 01 97 00 00 00."), field=field)


def country_of(number: str) -> str:
    return phonenumbers.region_code_for_country_code(phonenumbers.parse(number).country_code or 0)


def number_of(user: User) -> str:
    return PayoutPhone.objects.filter(user=user).values_list("number", flat=True).first() or ""


def set_number(user: User, number: str) -> None:
    """The only place where it changes. The caller holds the player's lock."""
    if number != (former := number_of(user)):
        audit.record(Action.PHONE, user, user, former, number)
        PayoutPhone.objects.update_or_create(user=user, defaults={"number": number, "changed_at": clock.now()})
