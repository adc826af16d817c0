"""What a client needs to know of the server itself."""

from msgspec import Struct

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, route


class ServerInfo(Struct):
    public_url: str | None


@route("GET", "/v1/server", Access.SEAT, answer=ServerInfo)
async def get_server(request: ApiRequest) -> ServerInfo:
    """The address that invitations should use, if the operator gave one."""
    return ServerInfo(request.settings.public_url)
