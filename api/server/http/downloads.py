"""Long response bodies, streamed by Litestar."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing

import structlog
from litestar.background_tasks import BackgroundTask
from litestar.response import Stream

from ransen.api.server.http.request import ApiRequest
from ransen.services.fights.fights import Loaded

log = structlog.get_logger()


def download(
    request: ApiRequest, chunks: AsyncGenerator[bytes, None], media_type: str, headers: Mapping[str, str]
) -> Stream:
    """If `chunks` fails midway the connection is cut, so that no client takes a part for the whole."""
    body = _body(chunks, wanted=request.method != "HEAD")

    async def close() -> None:
        """Litestar leaves the generator open if the client hangs up."""
        await body.aclose()

    return Stream(body, media_type=media_type, headers=headers, background=BackgroundTask(close))


def saved_as(head: Loaded, ending: str) -> dict[str, str]:
    """The header that names a file after the fight and its version."""
    return {"content-disposition": f'attachment; filename="{head.fight.id}-{head.version}.{ending}"'}


async def _body(chunks: AsyncGenerator[bytes, None], wanted: bool) -> AsyncGenerator[bytes, None]:
    async with aclosing(chunks):
        try:
            if wanted:
                async for chunk in chunks:
                    yield chunk
        except Exception:
            # Logged here, since the log cannot strip quoted rows from an error inside an exception group.
            log.exception("download_failed")
            raise ConnectionAbortedError("The download was cut short.") from None
