"""A fight's commits: in pages, and as they happen."""

from typing import Annotated

from litestar.di import NamedDependency
from msgspec import Meta

from ransen.api.server.http.event_stream import SERVER_SENT, EventStream, frame
from ransen.api.server.http.queries import Cursor, FeedQuery, WithProof, WithText
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, PerRuleset, Query, route
from ransen.domain.kernel.base.values import Amount, Id, Text
from ransen.services.base.records import StoredCommit
from ransen.services.feeds.commit_texts import CommitTexts
from ransen.services.feeds.feed_formats import Form
from ransen.services.feeds.messages import commit_message, with_proof
from ransen.services.feeds.resuming import ResumeCheck
from ransen.services.fights.fights import require_version
from ransen.services.fights.history import Filter, HistoryPage


class CommitsQuery(Query):
    after: Cursor = 0
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100
    combatant: Annotated[Id, Meta(description="Only commits with an event about this combatant.")] | None = (
        None
    )
    round: Annotated[Amount, Meta(description="Only commits that begin or end in this round.")] | None = None
    type: Annotated[Text, Meta(description="Only commits with one of these events, by commas.")] = ""
    proof: WithProof = False
    lang: WithText | None = None


class StreamQuery(FeedQuery):
    ticket: str | None = None


@route("GET", "/v1/fights/{fight}/commits", Access.SEAT, answer=PerRuleset.COMMITS)
async def list_commits(request: ApiRequest, params: NamedDependency[CommitsQuery]) -> HistoryPage:
    """A page of history. Read on from `next` until it is null: a page may be short, or empty."""
    head = await request.fight()
    for_gm = head.opens_to(request.seat)
    wanted = Filter(params.combatant, params.round, frozenset(params.type.replace(",", " ").split()))
    texts = CommitTexts(request.services.fights)

    async def encode(commit: StoredCommit) -> bytes:
        message = commit_message(commit, for_gm)
        if params.lang is not None:
            message = await texts.add(head, commit, message, params.lang, for_gm)
        return with_proof(message, commit) if params.proof else message

    return await request.services.history.page(head, params.after, params.limit, wanted, for_gm, encode)


@route(
    "GET",
    "/v1/fights/{fight}/stream",
    Access.SEAT,
    answer=PerRuleset.COMMIT,
    answer_media=SERVER_SENT,
)
async def stream_commits(request: ApiRequest, params: NamedDependency[StreamQuery]) -> EventStream:
    """Server-sent events: each commit once and in order, with its version as `id`.

    `Last-Event-ID` comes before `after`. With neither, a `snapshot` event with the view comes first.
    """
    after = request.last_event_id(params.after)
    head = await request.fight()
    form = Form(frame, head.opens_to(request.seat), params.view, params.proof, params.lang)
    opening = b""
    if after is None:
        view = await request.services.feed_formats.view(head, form.for_gm)
        after, opening = head.version, frame(view, head.version, "snapshot")
    else:
        await request.services[ResumeCheck].fight(head.fight.id, after, params.after, params.after_hash)
    require_version(head, after)
    return EventStream(request.services.feed_formats.follow(head, after, form), opening)
