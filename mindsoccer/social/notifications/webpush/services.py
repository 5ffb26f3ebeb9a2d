"""The browsers' push services: which addresses are theirs, the key that they know the site by, and one post."""

import base64
import json
import re
from datetime import timedelta
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac

from mindsoccer.social.models import PushSubscription

KNOWN_ORIGINS = (
    r"https://fcm\.googleapis\.com",  # Chrome, Samsung Internet, Opera, and Edge on Android
    r"https://jmt17\.google\.com",  # Chromium
    r"https://updates\.push\.services\.mozilla\.com",
    r"https://[a-z0-9-]+\.push\.apple\.com",
    r"https://[a-z0-9-]+\.notify\.windows\.com",
)
TIMEOUT_SECONDS = 5


class Gone(Exception):
    """The browser has given this subscription up."""


class Undelivered(Exception):
    """It names the service and never the whole address, which is a secret and would end up in the log."""


def is_known(endpoint: str) -> bool:
    """Matched as text up to the first slash, so that no parser of addresses can find another host in it."""
    origins = "|".join([*KNOWN_ORIGINS, *map(re.escape, settings.PUSH_SERVICES)])
    return bool(re.fullmatch(rf"({origins})/[\w.~:/?=&%+-]+", endpoint, re.ASCII))


def are_keys(p256dh: str, auth: str) -> bool:
    """Whether a message can be encrypted for them (RFC 8291)."""
    try:
        point, secret = (base64.b64decode(key + "=" * (-len(key) % 4), "-_", validate=True) for key in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


def public_key() -> str:
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def post(subscription: PushSubscription, message: dict[str, str], *, keep_for: timedelta) -> None:
    """The service keeps the message for a phone that is off, and replaces it with a later one of the same `tag`."""
    # pywebpush brings two HTTP clients, which a process that sends nothing need not hold.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    service = urlsplit(subscription.endpoint).hostname
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            webpush(
                {"endpoint": subscription.endpoint, "keys": {"p256dh": subscription.p256dh, "auth": subscription.auth}},
                json.dumps(message, ensure_ascii=False),
                vapid_private_key=Vapid(_private_key(), conf={"no-strict": True}),
                vapid_claims={"sub": f"https://{urlsplit(settings.SITE_URL).hostname or 'localhost'}"},
                ttl=int(keep_for.total_seconds()),
                # At any lower urgency, a sleeping Android phone is not woken.
                headers={"Urgency": "high", "Topic": message["tag"]},
                timeout=TIMEOUT_SECONDS,
                requests_session=session,
            )
        except WebPushException as error:
            if error.status_code in (404, 410):
                raise Gone from None
            raise Undelivered(f"{service} answered {error.status_code}") from None
        except requests.RequestException as error:
            raise Undelivered(f"{service}: {type(error).__name__}") from None


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the site's secret key, so every process has the same one, and so does a restored backup."""
    secret = salted_hmac("web push", "vapid", algorithm="sha256").digest()
    # One bit short of the curve's size, hence below its order.
    return ec.derive_private_key((int.from_bytes(secret) >> 1) + 1, ec.SECP256R1())
