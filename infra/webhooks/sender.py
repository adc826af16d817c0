"""Posts webhook messages, signed as Standard Webhooks specifies."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import cache, partial
from http import HTTPStatus

import httpx
import standardwebhooks

from ransen.infra.webhooks.destinations import Address, Destinations, parse_url
from ransen.services.webhooks.records import Post, Undelivered

MAX_ANSWER_BYTES = 65_536

_tls_context = cache(httpx.create_ssl_context)


class HttpSender:
    def __init__(self, destinations: Destinations, timeout_s: float) -> None:
        self._destinations = destinations
        self._timeout_s = timeout_s

    async def check(self, url: str) -> None:
        async with self._deadline():
            await self._destinations.addresses(parse_url(url))

    @asynccontextmanager
    async def open(self, url: str, secret: str) -> AsyncIterator[Post]:
        """Connections are kept by address, so each URL has its own: TLS vouched for one name only."""
        timeout = httpx.Timeout(None, connect=self._timeout_s / 2)
        async with httpx.AsyncClient(verify=_tls_context(), trust_env=False, timeout=timeout) as client:
            yield partial(self._post, client, parse_url(url), standardwebhooks.Webhook(secret))

    async def _post(
        self,
        client: httpx.AsyncClient,
        url: httpx.URL,
        signer: standardwebhooks.Webhook,
        message_id: str,
        body: bytes,
    ) -> None:
        now = datetime.now(UTC)
        headers = {
            "host": url.netloc.decode(),
            "user-agent": "Ransen",
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": signer.sign(message_id, now, body),
        }
        async with self._deadline():
            *others, last = await self._destinations.addresses(url)
            for address in others:
                with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                    await _exchange(client, url, address, headers, body)
                    return
            await _exchange(client, url, last, headers, body)

    @asynccontextmanager
    async def _deadline(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._timeout_s):
                yield
        except (TimeoutError, httpx.TimeoutException):
            raise Undelivered(f"There was no answer within {self._timeout_s:g} s.") from None
        except httpx.ConnectError:
            raise Undelivered("No connection could be made. Check the port and the certificate.") from None
        except (httpx.HTTPError, OSError):
            raise Undelivered("The connection broke, or the answer was not HTTP.") from None


async def _exchange(
    client: httpx.AsyncClient, url: httpx.URL, address: Address, headers: dict[str, str], body: bytes
) -> None:
    pinned, tls = url.copy_with(host=str(address)), {"sni_hostname": url.raw_host.decode()}
    async with client.stream("POST", pinned, headers=headers, content=body, extensions=tls) as answer:
        if answer.is_redirect:
            raise Undelivered(f"The receiver answered {answer.status_code}. Redirects are never followed.")
        if not answer.is_success:
            gone = answer.status_code == HTTPStatus.GONE
            raise Undelivered(f"The receiver answered {answer.status_code}.", gone)
        async for _ in answer.aiter_raw():  # to its end, which lets the connection be used again
            if answer.num_bytes_downloaded > MAX_ANSWER_BYTES:
                break
