"""Behind a proxy, the client's address and scheme come from headers that anyone could write."""

from collections.abc import Callable, Iterable
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

from django.core.exceptions import ImproperlyConfigured

Scope = dict[str, Any]


class TrustedProxies:
    """ASGI middleware that believes `X-Forwarded-For` and `X-Forwarded-Proto` from the listed peers alone."""

    def __init__(self, application: Callable[..., Any], proxies: Iterable[str]) -> None:
        self.application = application
        try:
            self.networks: list[IPv4Network | IPv6Network] = [ip_network(proxy.strip()) for proxy in proxies]
        except ValueError as error:
            raise ImproperlyConfigured(f"MINDSOCCER_TRUSTED_PROXIES takes addresses or networks: {error}") from error

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> Any:
        return await self.application(self.forwarded(scope), receive, send)

    def forwarded(self, scope: Scope) -> Scope:
        if not self.networks or not scope.get("client") or not self._trusts(client := scope["client"][0]):
            return scope
        # Each proxy appends its own peer, so whatever is left of the first stranger is that stranger's claim.
        for hop in reversed(_values(scope, b"x-forwarded-for")):
            try:
                client = str(ip_address(hop))
            except ValueError:
                break
            if not self._trusts(client):
                break
        scope = {**scope, "client": (client, 0)}
        if _values(scope, b"x-forwarded-proto")[-1] == "https":
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        return scope

    def _trusts(self, address: str) -> bool:
        return any(ip_address(address) in network for network in self.networks)


def _values(scope: Scope, header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name.lower() == header)
    return [value.strip() for value in joined.decode("latin-1").split(",")]
