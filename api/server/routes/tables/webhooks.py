"""Webhooks: the table's commits, posted to an address of the GM's choice."""

from typing import Annotated

from litestar.params import FromPath
from msgspec import Meta, Struct

from ransen.api.server.http.idempotency import once
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, route
from ransen.services.webhooks.records import Webhook, WebhookAudience
from ransen.services.webhooks.registry import WebhookCreated, Webhooks

WEBHOOKS = "/v1/tables/{table}/webhooks"


class NewWebhook(Body):
    url: Annotated[str, Meta(max_length=2000, examples=["https://example.org/ransen"])]
    audience: WebhookAudience = WebhookAudience.TABLE


class WebhookList(Struct):
    webhooks: list[Webhook]


@route("POST", WEBHOOKS, Access.GM, status=201, body=NewWebhook, answer=WebhookCreated, idempotent=True)
async def create_webhook(request: ApiRequest) -> object:
    """From now on, post each commit of the table's fights to a URL: in order, and at least once."""
    wanted = await request.parse_body(NewWebhook)
    webhooks = request.services[Webhooks]
    return await once(request, lambda: webhooks.register(request.seat, wanted.url, wanted.audience))


@route("GET", WEBHOOKS, Access.GM, answer=WebhookList)
async def list_webhooks(request: ApiRequest) -> WebhookList:
    """The table's webhooks, with how far each is behind and why."""
    return WebhookList(await request.services[Webhooks].of_table(request.seat.table))


@route("POST", WEBHOOKS + "/{webhook}/resume", Access.GM, status=204)
async def resume_webhook(request: ApiRequest, webhook: FromPath[str]) -> None:
    """Try a paused or failing webhook again at once, from where it stopped, under this token."""
    await request.services[Webhooks].resume(request.seat, webhook)


@route("DELETE", WEBHOOKS + "/{webhook}", Access.GM, status=204)
async def delete_webhook(request: ApiRequest, webhook: FromPath[str]) -> None:
    """Stop a webhook for good."""
    await request.services[Webhooks].remove(request.seat.table, webhook)
