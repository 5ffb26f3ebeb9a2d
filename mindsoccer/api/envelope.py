"""The API's two shapes: `{"success": true, "data": …}` and `{"success": false, "message": …, "errors": {…}}`."""

from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import inline_serializer
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.errors import Refused


def success(data: Any = None, *, status: int = 200) -> Response:
    return Response({"success": True, "data": data}, status=status)


def validated(serializer_class: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    serializer = serializer_class(data=request.query_params if request.method == "GET" else request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def failure_body(message: str, errors: dict[str, list[str]] | None = None) -> dict[str, Any]:
    return {"success": False, "message": message, "errors": errors or {}}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Refused():
            status, body = error.status, failure_body(str(error), {error.field: [str(error)]} if error.field else {})
        case exceptions.ValidationError():
            errors = _flatten(error.detail)
            status, body = 422, failure_body(" ".join(f"{name}: {said[0]}" for name, said in errors.items()), errors)
        case exceptions.ParseError():
            status, body = 422, failure_body(str(error.detail))
        case exceptions.APIException():
            status, body = error.status_code, failure_body(str(error.detail))
        case RequestDataTooBig():
            status, body = 413, failure_body(_("This request is too large."))
        case Http404():
            status, body = 404, failure_body(str(exceptions.NotFound.default_detail))
        case PermissionDenied():
            status, body = 403, failure_body(str(exceptions.PermissionDenied.default_detail))
        case _:
            return None
    return Response(body, status=status, headers={"WWW-Authenticate": "Bearer"} if status == 401 else None)


def _flatten(detail: Any, path: str = "") -> dict[str, list[str]]:
    """Nested errors get dotted names, such as `options.rounds`."""
    if isinstance(detail, list) and all(isinstance(item, str) for item in detail):
        return {path or "non_field_errors": [str(item) for item in detail]} if detail else {}
    errors: dict[str, list[str]] = {}
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        errors |= _flatten([inner] if isinstance(inner, str) else inner, f"{path}.{key}" if path else str(key))
    return errors


class FailureSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        # `errors` cannot be declared as an attribute: serializers already have one.
        messages = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
        return {"success": serializers.BooleanField(), "message": serializers.CharField(), "errors": messages}


def documented(name: str, data: Any = None, *, status: int = 200) -> dict[Any, Any]:
    """The `responses` of `extend_schema` for a view that answers with `success(data)`."""
    fields = {"success": serializers.BooleanField(), "data": data or serializers.JSONField(allow_null=True)}
    return {status: inline_serializer(f"{name}Response", fields), "4XX": FailureSerializer}
