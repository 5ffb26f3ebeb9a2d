from typing import Any

from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed

from mindsoccer.hosting.prepared import Prepared

_by_digest = Prepared(lambda digest: AuthToken.objects.filter(digest=digest).select_related("user"))


class BearerAuthentication(TokenAuthentication):
    def authenticate_credentials(self, token: bytes) -> Any:
        """Knox would also look through its owner's other tokens for expired ones, which a daily job deletes."""
        # Knox decodes before it checks, and a NUL would reach the database.
        if not token.isalnum():
            raise AuthenticationFailed
        for stored in _by_digest(hash_token(token.decode())):
            if stored.expiry and stored.expiry > timezone.now():
                self.renew_token(stored)
                return self.validate_user(stored)
        return super().authenticate_credentials(token)


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "bearer"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
