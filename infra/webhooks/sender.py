"""Posts webhook messages, signed as Standard Webhooks specifies."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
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
        """Each URL gets its own client: connections are pooled by address, but TLS checked only one name."""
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
                    await _post_to_address(client, url, address, headers, body)
                    return
            await _post_to_address(client, url, last, headers, body)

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


def retry_after_s(header: str, now: datetime) -> float:
    """The wait that a `Retry-After` asks for, in seconds or as an HTTP date. It is 0 if it is neither."""
    if header.isascii() and header.isdigit():
        return float(header)
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return 0
    return max((moment.replace(tzinfo=moment.tzinfo or UTC) - now).total_seconds(), 0)


async def _post_to_address(
    client: httpx.AsyncClient, url: httpx.URL, address: Address, headers: dict[str, str], body: bytes
) -> None:
    pinned, tls = url.copy_with(host=str(address)), {"sni_hostname": url.raw_host.decode()}
    async with client.stream("POST", pinned, headers=headers, content=body, extensions=tls) as answer:
        if answer.is_redirect:
            raise Undelivered(f"The receiver answered {answer.status_code}. Redirects are never followed.")
        if not answer.is_success:
            wait_s = retry_after_s(answer.headers.get("retry-after", ""), datetime.now(UTC))
            gone = answer.status_code == HTTPStatus.GONE
            raise Undelivered(f"The receiver answered {answer.status_code}.", gone, wait_s)
        async for _ in answer.aiter_raw():  # Reading it all lets the connection be reused.
            if answer.num_bytes_downloaded > MAX_ANSWER_BYTES:
                break
