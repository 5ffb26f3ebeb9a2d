"""How the cache, the sockets and the job queue reach Redis, and how mail reaches its server."""

import hashlib
import ssl
from typing import Any
from urllib.parse import urlsplit

import environ

# Requests wait for the cache. Nobody waits for the other two, which can be more patient.
CACHE_SECONDS, LAYER_SECONDS, QUEUE_SECONDS = 0.5, 2, 5
IMPLICIT_TLS_PORT = 465


def site_prefix(redis_url: str, database_name: object) -> str:
    """What sets a site apart from others on its Redis. Pub/sub ignores the number in the address, so it is in here."""
    number = urlsplit(redis_url).path.strip("/") or "0"
    return "mindsoccer-" + hashlib.sha256(f"{number} {database_name}".encode()).hexdigest()[:8]


def redis_cache(url: str, prefix: str) -> dict[str, Any]:
    backend = "mindsoccer.hosting.internals.cache.SharedCache"
    return {"BACKEND": backend, "LOCATION": url, "KEY_PREFIX": prefix, "OPTIONS": timeouts(CACHE_SECONDS)}


def redis_layer(url: str, prefix: str) -> dict[str, Any]:
    # The list-based Redis layer drops idle sockets and loses messages under load.
    config = {"hosts": [{"address": url, **timeouts(LAYER_SECONDS)}], "prefix": prefix}
    return {"BACKEND": "mindsoccer.hosting.internals.redis_layer.RedisLayer", "CONFIG": config}


def queue_options(prefix: str) -> dict[str, Any]:
    return {"global_keyprefix": f"{prefix}:", **timeouts(QUEUE_SECONDS)}


def queue_tls(url: str) -> dict[str, Any] | None:
    """Unlike redis-py, kombu checks no certificate unless it is told to."""
    return {"ssl_cert_reqs": ssl.CERT_REQUIRED} if url.startswith("rediss://") else None


def mail_settings(url: str) -> dict[str, Any]:
    config: dict[str, Any] = environ.Env.email_url_config(url)
    # django-environ reads `smtps://` as STARTTLS, to which a server on this port would never reply.
    if config["EMAIL_PORT"] == IMPLICIT_TLS_PORT and url.startswith("smtps://"):
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return config


def timeouts(seconds: float) -> dict[str, float]:
    return {"socket_timeout": seconds, "socket_connect_timeout": seconds}
