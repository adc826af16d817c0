"""A fight's commits: in pages, and as they happen."""

from collections.abc import AsyncGenerator
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from ransen.api.server.http.call import Call
from ransen.api.server.http.replies import EventStream, frame
from ransen.api.server.http.route import Access, PerRuleset, Query, route
from ransen.domain.kernel.base.values import MAX_VERSION, Amount, Id, Text
from ransen.services.access.streams import Lease
from ransen.services.base.errors import Malformed
from ransen.services.feeds.feed_formats import Form, view_json
from ransen.services.feeds.messages import commit_message, with_proof
from ransen.services.fights.fights import require_version
from ransen.services.fights.history import Filter

Cursor = Annotated[int, Meta(ge=0, le=MAX_VERSION, description="Begin with the commit after this version.")]
WithProof = Annotated[bool, Meta(description="Add the exact public bytes, for checking the hash chain.")]


class CommitsQuery(Query):
    after: Cursor = 0
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100
    combatant: Annotated[Id, Meta(description="Only commits with an event about this combatant.")] | None = (
        None
    )
    round: Annotated[Amount, Meta(description="Only commits that begin or end in this round.")] | None = None
    type: Annotated[Text, Meta(description="Only commits with one of these events, by commas.")] = ""
    proof: WithProof = False


class StreamQuery(Query):
    after: Cursor | None = None
    view: Annotated[bool, Meta(description="Add to each message the view after its commit.")] = False
    proof: WithProof = False


class _Page(Struct):
    commits: list[Raw]
    next: int | None


@route("GET", "/v1/fights/{fight}/commits", Access.SEAT, query=CommitsQuery, answer=PerRuleset.COMMITS)
async def list_commits(call: Call) -> _Page:
    """A page of history. Read on from `next` until it is null: a filtered page may be short or empty."""
    query = call.query(CommitsQuery)
    head = await call.fight()
    for_gm = head.opens_to(call.seat)
    wanted = Filter(query.combatant, query.round, frozenset(query.type.replace(",", " ").split()))
    page = await call.services.history.page(head, query.after, query.limit, wanted, for_gm)
    messages = []
    for commit in page.commits:
        message = commit_message(commit, for_gm)
        messages.append(Raw(with_proof(message, commit) if query.proof else message))
    return _Page(messages, page.next)


@route(
    "GET",
    "/v1/fights/{fight}/stream",
    Access.SEAT,
    query=StreamQuery,
    answer=PerRuleset.COMMIT,
    answer_media="text/event-stream",
    ticket=True,
)
async def stream_commits(call: Call) -> EventStream:
    """Server-sent events: each commit once and in order, with its version as `id`.

    `Last-Event-ID` comes before `after`. With neither, a `snapshot` event with the view comes first.
    """
    query = call.query(StreamQuery)
    after = last_event_id(call, query.after)
    head = await call.fight()
    form = Form(frame, head.opens_to(call.seat), query.view, query.proof)
    opening = b""
    if after is None:
        after, opening = head.version, frame(view_json(head, form.for_gm), head.version, "snapshot")
    require_version(head, after)
    messages = call.services.feed_formats.follow(head, after, form)

    def frames(lease: Lease) -> AsyncGenerator[bytes, None]:
        return messages

    return EventStream(frames, opening)


def last_event_id(call: Call, default: int | None) -> int | None:
    if not (text := call.header(b"last-event-id")):
        return default
    try:
        cursor: int = msgspec.convert(text, Cursor, strict=False)
    except msgspec.ValidationError:
        raise Malformed("`Last-Event-ID` must be the `id` of the last event received.") from None
    return cursor
