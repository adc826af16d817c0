"""Where a webhook may be sent: only to the public internet, unless the operator allows more."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from ransen.services.webhooks.records import Undelivered

Address = IPv4Address | IPv6Address
Resolver = Callable[[str], Awaitable[list[Address]]]

PORTS = range(1, 65_536)
GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Not public, though `is_global` says so in some supported versions of Python.
SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")))


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address in NAT64 or address.ipv4_mapped:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in net for net in SPECIAL)


async def resolve(host: str) -> list[Address]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))


class Destinations:
    def __init__(self, allow_private: bool, resolver: Resolver = resolve) -> None:
        self._allow_private = allow_private
        self._resolve = resolver

    async def addresses(self, url: httpx.URL) -> list[Address]:
        """Connect to one of these, never to the name: a second look-up could answer differently."""
        try:
            addresses = await self._resolve(url.raw_host.decode())
        except (OSError, UnicodeError):
            raise Undelivered(
                "The URL's host name does not resolve. Check its spelling.",
                cause_ja="ホスト名が見つかりません。つづりを確かめてください。",
            ) from None
        if not self._allow_private and not all(map(is_public, addresses)):
            raise Undelivered(
                "The URL leads to a private or loopback address. Use a public one, "
                "or ask the operator to set RANSEN_WEBHOOK_ALLOW_PRIVATE.",
                cause_ja="プライベートまたはループバックのアドレスです。公開アドレスを使うか、"
                "管理者に RANSEN_WEBHOOK_ALLOW_PRIVATE の設定を頼んでください。",
            )
        return addresses


def parse_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        if url.scheme in ("http", "https") and url.host and (url.port is None or url.port in PORTS):
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise Undelivered(
        "This is no http or https URL. Give one such as https://example.org/ransen.",
        cause_ja="https://example.org/ransen のような、http か https の URL を指定してください。",
    )
