"""Honours `Idempotency-Key` on a route that creates something."""

import asyncio
from collections.abc import Awaitable, Callable
from hashlib import sha256

from ransen.api.server.http.guards import bearer_token
from ransen.api.server.http.request import ApiRequest
from ransen.services.access.repeats import Repeats
from ransen.services.base.records import RequestKey


async def once(
    request: ApiRequest, create: Callable[[], Awaitable[object]], streamed: bytes | None = None
) -> object:
    """What `create` returns, or what it returned when the request's key was first used.

    A store that `create` writes to must ignore a row whose id it already has. Give `streamed` if the body
    was read as a stream.
    """
    key = request.idempotency_key()
    if key is None:
        return await create()
    digest = sha256(b"%b?%b\n" % (request.scope["path"].encode(), request.scope["query_string"]))
    if streamed is None:
        digest.update(await request.body())
    else:
        await asyncio.to_thread(digest.update, streamed)
    seat = request.scope.get("user")
    return await request.services[Repeats].once(
        bearer_token(request), seat, RequestKey(key, digest.digest()), create
    )
