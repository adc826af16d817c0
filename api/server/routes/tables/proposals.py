"""Players send in their own characters, and the GM accepts or declines them."""

from typing import Annotated

from litestar import Response
from litestar.params import FromPath
from msgspec import Meta, Raw, Struct, field

from ransen.api.server.http.idempotency import once
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, Limit, route
from ransen.domain.kernel.base.values import Id, Name
from ransen.services.tables.library import Library, LibraryEntry, SheetJson
from ransen.services.tables.pictures import picture_of
from ransen.services.tables.proposals import NO_SUCH_PROPOSAL, Proposals, SheetProposal

PROPOSALS = "/v1/tables/{table}/proposals"
PROPOSAL = PROPOSALS + "/{proposal}"


class ProposedSheet(Body):
    ruleset: Id
    sheet: SheetJson
    portrait: (
        Annotated[bytes, Meta(description="A PNG, JPEG or WebP of up to 1 MiB. Empty removes it.")] | None
    ) = None


class ProposalList(Struct):
    """`accepted` has the library's entries that came from players."""

    proposals: list[SheetProposal]
    accepted: list[LibraryEntry]


class Acceptance(Body):
    """`sheet` is the GM's correction, if any."""

    sheet: SheetJson = field(default_factory=Raw)


class Declining(Body):
    reason: Name = ""


@route("GET", PROPOSALS, Access.SEAT, answer=ProposalList)
async def list_proposals(request: ApiRequest) -> ProposalList:
    """Players' characters, waiting and accepted. A player gets only their own."""
    seat = request.seat
    entries = await request.services[Library].entries(seat.table, None)
    accepted = [each for each in entries if each.seat and (seat.is_gm or each.seat == seat.id)]
    return ProposalList(await request.services[Proposals].visible_to(seat), accepted)


@route(
    "POST",
    PROPOSALS,
    Access.SEAT,
    status=201,
    body=ProposedSheet,
    answer=SheetProposal,
    limit=Limit.FIGHT,
    idempotent=True,
)
async def propose_sheet(request: ApiRequest) -> object:
    """A player sends the GM a new or edited character. It replaces their proposal with the same sheet id."""
    given, proposals = await request.parse_body(ProposedSheet), request.services[Proposals]
    ruleset = request.ruleset(given.ruleset)

    async def propose() -> SheetProposal:
        sheet = await request.parse_sheet(ruleset, given.sheet)
        made = await proposals.propose(request.seat, ruleset, sheet, given.portrait)
        return await proposals.get(request.seat, made)

    return await once(request, propose)


@route("GET", PROPOSAL + "/portrait", Access.SEAT, answer=bytes, answer_media="image/*")
async def get_proposed_portrait(request: ApiRequest, proposal: FromPath[str]) -> Response[bytes]:
    """The portrait that came with a proposal."""
    picture = picture_of(await request.services[Proposals].portrait(request.seat, proposal) or b"")
    if picture is None:
        raise NO_SUCH_PROPOSAL()
    headers = {"content-security-policy": "default-src 'none'; sandbox"}
    return Response(picture.data, media_type=picture.media_type, headers=headers)


@route("POST", PROPOSAL + "/accept", Access.GM, body=Acceptance, answer=LibraryEntry, idempotent=True)
async def accept_proposal(request: ApiRequest, proposal: FromPath[str]) -> object:
    """Keep the sheet in the library as that player's. Its copies are seated with the player."""
    given, proposals = await request.parse_body(Acceptance), request.services[Proposals]

    async def accept() -> LibraryEntry:
        found = await proposals.get(request.seat, proposal)
        document = given.sheet if len(given.sheet) else found.sheet
        sheet = await request.parse_sheet(request.ruleset(found.ruleset), document)
        return await proposals.accept(request.seat, found, sheet)

    return await once(request, accept)


@route("POST", PROPOSAL + "/decline", Access.GM, status=204, body=Declining)
async def decline_proposal(request: ApiRequest, proposal: FromPath[str]) -> None:
    """Send it back. The player keeps the sheet, and sees the reason."""
    given = await request.parse_body(Declining)
    await request.services[Proposals].decline(request.seat, proposal, given.reason)


@route("DELETE", PROPOSAL, Access.SEAT, status=204)
async def withdraw_proposal(request: ApiRequest, proposal: FromPath[str]) -> None:
    """Delete a proposal: one's own, or any for the GM."""
    await request.services[Proposals].withdraw(request.seat, proposal)
