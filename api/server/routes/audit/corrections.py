"""Seeing what a rewind or a redo would do before it is made."""

from litestar.di import NamedDependency

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, PerRuleset, Query, route
from ransen.domain.kernel.base.glossary import Language
from ransen.services.audit.correction_preview import CorrectionPreview, preview_correction
from ransen.services.audit.narrator import Narrator
from ransen.services.commands.deciding import sender_of


class CorrectionQuery(Query):
    lang: Language = Language.EN


@route(
    "POST",
    "/v1/fights/{fight}/correction-preview",
    Access.GM,
    body=PerRuleset.COMMAND,
    answer=CorrectionPreview,
)
async def preview_a_correction(
    request: ApiRequest, params: NamedDependency[CorrectionQuery]
) -> CorrectionPreview:
    """The new result of a Rewind, Redo or Undo, and what it would discard. Nothing is rolled or stored."""
    body, services = await request.body(), request.services
    head = await request.fight()
    command = await services.commands.decode(head, body)
    context = await services.decider.context(head, command, sender_of(request.seat))
    return await preview_correction(services.fights, services[Narrator], head, command, context, params.lang)
