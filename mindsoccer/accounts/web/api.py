from typing import Any

from django.conf import settings
from django_countries.serializer_fields import CountryField
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.guarding import factors
from mindsoccer.accounts.models import MAX_NAME_LENGTH, User
from mindsoccer.accounts.signing_in import reset_links, services
from mindsoccer.accounts.web.access import player
from mindsoccer.api.auth import BearerAuthentication
from mindsoccer.api.envelope import documented, success, validated
from mindsoccer.hosting.internals.api_requests import django_request
from mindsoccer.realtime.socket import close_ended_sockets


def password_field() -> serializers.CharField:
    return serializers.CharField(max_length=services.MAX_PASSWORD_LENGTH, trim_whitespace=False)


def otp_field() -> serializers.CharField:
    return serializers.CharField(
        max_length=factors.MAX_CODE_LENGTH,
        required=False,
        allow_blank=True,
        write_only=True,
        help_text="For an account that has a second factor: its app's code, or a recovery code.",
    )


class AccountSerializer(serializers.Serializer[User]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    email = serializers.EmailField(allow_null=True)
    country = serializers.CharField(source="country.code", allow_null=True, allow_blank=True)
    language = serializers.CharField()
    is_guest = serializers.BooleanField()


class SessionSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()
    user = AccountSerializer()


class GuestSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)


class ResetSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(max_length=254)


class LoginSerializer(ResetSerializer):
    password = password_field()
    otp = otp_field()


class RegisterSerializer(GuestSerializer, ResetSerializer):
    password = password_field()
    country = CountryField(required=False, allow_blank=True)
    language = serializers.ChoiceField(settings.LANGUAGES, required=False)


class NewPasswordSerializer(serializers.Serializer[Any]):
    uid = serializers.CharField(max_length=32)
    token = serializers.CharField(max_length=64)
    password = password_field()
    otp = otp_field()


def session(user: User, status: int = 200) -> Response:
    return success(SessionSerializer({"token": services.issue_token(user), "user": user}).data, status=status)


@extend_schema(request=RegisterSerializer, responses=documented("Register", SessionSerializer(), status=201))
@api_view(["POST"])
@authentication_classes([BearerAuthentication])
@permission_classes([])
def register(request: Request) -> Response:
    """Makes an account. With a guest's token, turns that guest into the account."""
    return session(services.register(django_request(request), **validated(RegisterSerializer, request)), 201)


@extend_schema(request=GuestSerializer, responses=documented("Guest", SessionSerializer(), status=201))
@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def guest(request: Request) -> Response:
    return session(services.create_guest(django_request(request), **validated(GuestSerializer, request)), 201)


@extend_schema(request=LoginSerializer, responses=documented("Login", SessionSerializer()))
@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def login(request: Request) -> Response:
    return session(services.check_credentials(django_request(request), **validated(LoginSerializer, request)))


@extend_schema(request=None, responses=documented("Logout"))
@api_view(["POST"])
@authentication_classes([BearerAuthentication])
def logout(request: Request) -> Response:
    """Ends the token that the request carries."""
    token: Any = request.auth
    token.delete()
    close_ended_sockets(token.user_id)
    return success()


@extend_schema(responses=documented("Me", AccountSerializer()))
@api_view(["GET"])
def me(request: Request) -> Response:
    return success(AccountSerializer(player(request)).data)


@extend_schema(request=ResetSerializer, responses=documented("Reset"))
@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def reset(request: Request) -> Response:
    """Mails a link that ends in `/{uid}/{token}`."""
    services.send_reset_link(django_request(request), **validated(ResetSerializer, request))
    return success()


@extend_schema(request=NewPasswordSerializer, responses=documented("ResetConfirm", SessionSerializer()))
@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def reset_confirm(request: Request) -> Response:
    data = validated(NewPasswordSerializer, request)
    user = reset_links.owner_of(data["uid"], data["token"])
    services.reset_password(user, data["password"], data.get("otp", ""))
    return session(user)
