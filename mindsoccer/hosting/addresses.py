"""Where the site can be reached."""

import ipaddress
import re
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# How Linux and macOS begin their names.
VIRTUAL_ADAPTERS = (
    *("docker", "podman", "br-", "bridge10", "veth", "virbr", "lxcbr", "lxdbr", "cni", "vmnet", "vboxnet"),
    *("tun", "utun", "tap", "wg", "zt", "ppp", "ipsec"),
)
# Windows describes an adapter instead, as in "Hyper-V Virtual Ethernet Adapter".
VIRTUAL_WORDS = re.compile(
    "^tap|virtual|vmware|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect|loopback|bluetooth",
    re.IGNORECASE,
)


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be its Wi-Fi or wired one first. Contacts nobody."""
    found = [
        (adapter.nice_name.startswith(VIRTUAL_ADAPTERS) or bool(VIRTUAL_WORDS.search(adapter.nice_name)), address)
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not address.is_loopback
    ]
    found.sort(key=lambda item: (item[1].is_link_local, item[0], not item[1].is_private))
    return [str(address) for _, address in found]


def origin_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def shareable_origin(origin: str) -> str:
    """The origin to put in a link for others: a host's `localhost` means nothing on a guest's phone."""
    if urlsplit(origin).hostname in ("localhost", "127.0.0.1", "::1") and settings.SITE_URL:
        return str(settings.SITE_URL)
    return origin
