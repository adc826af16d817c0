"""A GM's list of webhooks."""

import base64

from msgspec import Struct

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.table.seats import Seat
from ransen.services.base.errors import NotFound, Unprocessable
from ransen.services.base.ids import new_id, new_secret
from ransen.services.webhooks.dispatcher import Dispatcher
from ransen.services.webhooks.records import (
    MessageSender,
    Undelivered,
    Webhook,
    WebhookAudience,
    WebhookStore,
)

MAX_WEBHOOKS = 10

DESTINATION_REFUSED = Unprocessable.declare(
    "destination_refused", "{cause}", "その送信先は使えません：{cause}"
)
TOO_MANY_WEBHOOKS = Unprocessable.declare(
    "too_many_webhooks",
    "A table may have {limit} webhooks. Delete one first.",
    "卓の Webhook は {limit} 個までです。不要なものを削除してください。",
)
NO_SUCH_WEBHOOK = NotFound.declare(
    "not_found",
    "The table has no such webhook. Check the id against its list.",
    "その Webhook は、この卓にありません。一覧を確かめてください。",
)


class WebhookCreated(Struct, frozen=True):
    """`secret` verifies signatures, and is shown only here."""

    id: str
    secret: str


class Webhooks:
    def __init__(self, store: WebhookStore, sender: MessageSender, dispatcher: Dispatcher) -> None:
        self._store = store
        self._sender = sender
        self._dispatcher = dispatcher

    async def register(self, gm: Seat, url: str, audience: WebhookAudience) -> WebhookCreated:
        try:
            await self._sender.check(url)
        except Undelivered as refusal:
            raise DESTINATION_REFUSED(cause=Words(refusal.cause, refusal.cause_ja)) from None
        secret = "whsec_" + base64.b64encode(new_secret()).decode()
        created = WebhookCreated(new_id(), secret)
        if not await self._store.add(created.id, gm, url, audience, secret, MAX_WEBHOOKS):
            raise TOO_MANY_WEBHOOKS(limit=MAX_WEBHOOKS)
        return created

    async def of_table(self, table_id: str) -> list[Webhook]:
        return await self._store.of_table(table_id)

    async def remove(self, table_id: str, webhook_id: str) -> None:
        if not await self._store.remove(table_id, webhook_id):
            raise _no_such_webhook()

    async def resume(self, gm: Seat, webhook_id: str) -> None:
        if not await self._store.resume(gm, webhook_id):
            raise _no_such_webhook()
        self._dispatcher.note(gm.table)


def _no_such_webhook() -> NotFound:
    return NO_SUCH_WEBHOOK()
