from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.guarding import asking_again, factors
from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import player
from mindsoccer.accounts.web.api import otp_field
from mindsoccer.api.envelope import FailureSerializer, documented, success, validated
from mindsoccer.api.paging import Page, page_field, per_page_field
from mindsoccer.errors import Forbidden
from mindsoccer.hosting.addresses import origin_of
from mindsoccer.hosting.internals.api_requests import django_request
from wallet import ledger
from wallet.amounts import Currency
from wallet.books import statement
from wallet.models import MAX_NOTE_LENGTH, Direction, Funding
from wallet.payments import checkout, funding
from wallet.rewards import referrals, shop
from wallet.web import forms
from wallet.web.fields import ApiAmountField

LATEST_REQUESTS = 100


class BalancesSerializer(serializers.Serializer[Any]):
    balance = ApiAmountField(source="available")
    blocked_balance = ApiAmountField(source="blocked")
    coins = serializers.IntegerField()
    stars = serializers.IntegerField()


class StatementQuerySerializer(serializers.Serializer[Any]):
    currency = serializers.ChoiceField(Currency.choices, required=False)
    page = page_field()
    per_page = per_page_field(30, most=100)


class StatementLineSerializer(serializers.Serializer[Any]):
    transfer_id = serializers.IntegerField()
    date = serializers.DateTimeField()
    kind = serializers.CharField()
    description = serializers.CharField()
    link = serializers.CharField()
    currency = serializers.ChoiceField(Currency.choices)
    blocked = serializers.BooleanField()
    amount = serializers.CharField()
    balance = serializers.CharField(allow_null=True)


class StatementSerializer(serializers.Serializer[Any]):
    lines = StatementLineSerializer(many=True)
    page = serializers.IntegerField()
    per_page = serializers.IntegerField()
    total = serializers.IntegerField()


class PurchaseSerializer(serializers.Serializer[Any]):
    stars = serializers.IntegerField(help_text=f"One of {list(shop.PACKS)}.")
    token = serializers.SlugField(max_length=64, required=False, help_text="Sent twice, a token buys once.")


class ReferralCodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(max_length=MAX_NOTE_LENGTH)


class FundingSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    direction = serializers.ChoiceField(Direction.choices)
    amount = ApiAmountField()
    reference = serializers.CharField(max_length=MAX_NOTE_LENGTH)
    otp = otp_field()
    status = serializers.CharField(read_only=True, help_text=f"One of {Funding.Status.values}.")
    reply = serializers.CharField(read_only=True)
    created_at = serializers.DateTimeField(read_only=True)


class CheckoutSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True, help_text="The top-up's id in `/api/wallet/funding`.")
    amount = ApiAmountField()
    price = serializers.IntegerField(read_only=True, help_text="What the player pays, in `currency`.")
    currency = serializers.CharField(read_only=True)
    url = serializers.CharField(read_only=True, help_text="The provider's page, on which the player pays.")


def _owner(request: Request) -> User:
    return ledger.require_wallet(player(request))


def _balances(user: User) -> Response:
    return success(BalancesSerializer(ledger.balances(user)).data)


@extend_schema(responses=documented("Wallet", BalancesSerializer()))
@api_view(["GET"])
def wallet(request: Request) -> Response:
    return _balances(_owner(request))


@extend_schema(parameters=[StatementQuerySerializer], responses=documented("WalletStatement", StatementSerializer()))
@api_view(["GET"])
def wallet_statement(request: Request) -> Response:
    """Newest first."""
    query = validated(StatementQuerySerializer, request)
    entries = statement.entries_of(_owner(request), query.pop("currency", ""))
    page = Page(entries, **query)
    lines = [line.as_data() for line in statement.lines(page.rows)]
    return success(StatementSerializer({"lines": lines, **page.counts()}).data)


@extend_schema(request=PurchaseSerializer, responses=documented("StarsBought", BalancesSerializer()))
@api_view(["POST"])
def stars(request: Request) -> Response:
    """Buys a pack of stars with coins."""
    user, purchase = _owner(request), validated(PurchaseSerializer, request)
    shop.buy_stars(user, purchase["stars"], purchase.get("token") or forms.new_token())
    return _balances(user)


@extend_schema(methods=["GET"], responses=documented("OwnReferralCode", ReferralCodeSerializer()))
@extend_schema(methods=["POST"], request=ReferralCodeSerializer, responses=documented("Referred", BalancesSerializer()))
@api_view(["GET", "POST"])
def referral(request: Request) -> Response:
    """GET gives the caller's own code; POST enters a friend's."""
    user = _owner(request)
    if request.method == "GET":
        return success({"code": referrals.code_of(user)})
    referrals.redeem(user, validated(ReferralCodeSerializer, request)["code"])
    return _balances(user)


@extend_schema(methods=["GET"], responses=documented("FundingList", FundingSerializer(many=True)))
@extend_schema(
    methods=["POST"], request=FundingSerializer, responses=documented("FundingAsked", FundingSerializer(), status=201)
)
@api_view(["GET", "POST"])
def funding_requests(request: Request) -> Response:
    """GET lists the caller's latest top-ups and withdrawals; POST asks for one."""
    user = _owner(request)
    if request.method == "GET":
        latest = Funding.objects.filter(user=user).order_by("-pk")[:LATEST_REQUESTS]
        return success(FundingSerializer(latest, many=True).data)
    asked = validated(FundingSerializer, request)
    otp = asked.pop("otp", "")
    if asked["direction"] == Direction.WITHDRAWAL:
        _check_it_is_them(request, user, otp)
    return success(FundingSerializer(funding.ask(user, **asked)).data, status=201)


def _check_it_is_them(request: Request, user: User, otp: str) -> None:
    """A browser's cookie opens the API too, and must not be a way round the page."""
    if factors.has_one(user):
        factors.check(user, otp)
    elif request.auth is None and not asking_again.has_proof(django_request(request), user):
        raise Forbidden(_("Log in again to withdraw, or use an API token."))


@extend_schema(
    request=CheckoutSerializer,
    responses=documented("CheckoutStarted", CheckoutSerializer(), status=201) | {503: FailureSerializer},
)
@api_view(["POST"])
def start_checkout(request: Request) -> Response:
    """Starts a top-up through the payment provider. It credits itself once the player has paid at `url`."""
    top_up = checkout.start(_owner(request), validated(CheckoutSerializer, request)["amount"], origin_of(request))
    return success(CheckoutSerializer(top_up).data, status=201)
