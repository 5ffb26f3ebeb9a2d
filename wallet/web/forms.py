import uuid
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from wallet import worth
from wallet.models import MAX_NOTE_LENGTH
from wallet.web.fields import AmountField


def new_token() -> str:
    return uuid.uuid4().hex


def token_field() -> forms.SlugField:
    """A program's own key for the transfer, as in the API. Pages leave it empty, and their submission's key serves."""
    return forms.SlugField(max_length=64, required=False, widget=forms.HiddenInput)


def note_field(**options: Any) -> forms.CharField:
    return forms.CharField(max_length=MAX_NOTE_LENGTH, **options)


class AmountForm(forms.Form):
    amount = AmountField(label=_("Amount in MLM"))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if value := worth.value():
            field = self.fields["amount"]
            field.help_text = _("One MLM is worth %(price)s.") % {"price": worth.format_worth(100)}
            # For amount.js, which shows the price of what is being typed.
            field.widget.attrs |= {"data-value": str(value.amount), "data-currency": value.currency}


class TopUpForm(AmountForm):
    reference = note_field(
        label=_("Payment reference"), help_text=_("The mobile money transaction's number, or whom you gave cash to.")
    )


class WithdrawalForm(AmountForm):
    reference = note_field(
        label=_("Where to send the money"), help_text=_("Your mobile money number, or where you will collect cash.")
    )


class PayoutForm(AmountForm):
    reference = note_field(
        label=_("Your mobile money number"),
        help_text=_("With its country code, such as +229 01 97 00 00 00. A new number waits 24 hours."),
        widget=forms.TelInput({"autocomplete": "tel"}),
    )


class PurchaseForm(forms.Form):
    stars = forms.IntegerField()
    token = token_field()


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Your friend's code"),
        max_length=MAX_NOTE_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}),
    )
