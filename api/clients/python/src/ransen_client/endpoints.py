"""The API's calls, described once for both clients.

A call that stores something gets an idempotency key, so its retries take effect once. Give your own `key`
to extend that over a restart of your program.
"""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from ransen_client import shapes
from ransen_client.calls import Call, endpoint, new_key
from ransen_client.shapes import Command, Language, Role, Status


class ServerEndpoints:
    @endpoint
    def me(self) -> Call[shapes.Me]:
        """The caller's table, seat and role."""
        return Call("GET", "/v1/me")

    @endpoint
    def create_table(self, name: str, *, key: str | None = None) -> Call[shapes.TableCreated]:
        """Needs the admin token."""
        return Call("POST", "/v1/tables", body={"name": name}, key=key or new_key())

    @endpoint
    def request(
        self, /, method: str, path: str, body: Any = None, *, key: str | None = None, **query: Any
    ) -> Call[Any]:
        """Any other route. `body` is JSON values or bytes. A POST is retried only if it has a `key`."""
        return Call(method.upper(), path, query, body, key)


class TableEndpoints:
    def __init__(self, id: str) -> None:
        self.id = id
        self.path = f"/v1/tables/{quote(id, safe='')}"

    @endpoint
    def seats(self, *, external_id: str | None = None) -> Call[list[shapes.SeatSummary]]:
        return Call("GET", f"{self.path}/seats", {"external_id": external_id}, member="seats")

    @endpoint
    def add_seat(
        self, name: str, role: Role = "player", *, external_id: str | None = None, key: str | None = None
    ) -> Call[shapes.SeatToken]:
        body = {"name": name, "role": role, "external_id": external_id}
        return Call("POST", f"{self.path}/seats", body=body, key=key or new_key())

    @endpoint
    def fights(
        self,
        *,
        status: Status | None = None,
        external_id: str | None = None,
        after: str | None = None,
        limit: int | None = None,
    ) -> Call[shapes.FightList]:
        """A page of fights, newest first. Pass its `next` as `after` for the following one."""
        query = {"status": status, "external_id": external_id, "after": after, "limit": limit}
        return Call("GET", f"{self.path}/fights", {**query, "order": "newest"})

    @endpoint
    def create_fight(self, setup: Mapping[str, Any], *, key: str | None = None) -> Call[shapes.Created]:
        return Call("POST", f"{self.path}/fights", body=dict(setup), key=key or new_key())


class FightEndpoints:
    def __init__(self, id: str) -> None:
        self.id = id
        self.path = f"/v1/fights/{quote(id, safe='')}"

    @endpoint
    def view(self, *, at: int | None = None) -> Call[shapes.View]:
        return Call("GET", self.path, {"at": at})

    @endpoint
    def actions(self, actor: str | None = None) -> Call[shapes.Actions]:
        """The legal commands of `actor`, or of every combatant that the seat commands."""
        return Call("GET", f"{self.path}/actions", {"actor": actor})

    @endpoint
    def preview(self, command: Command) -> Call[dict[str, Any]]:
        """A command's path, area and odds, or the refusal that it would meet."""
        return Call("POST", f"{self.path}/preview", body=dict(command), changes_nothing=True)

    @endpoint
    def send(
        self, command: Command, *, expected_version: int | None = None, key: str | None = None
    ) -> Call[shapes.Commit]:
        """With `expected_version`, it is refused if the fight has moved on from that version."""
        key = key or new_key()
        # The sender's share in the dice follows from the key, so that a retry has the same body.
        body = {"entropy": sha256(key.encode()).hexdigest()[:32], **command}
        return Call("POST", f"{self.path}/commands", {"expected_version": expected_version}, body, key)

    @endpoint
    def say(
        self, text: str, *, lang: Language | None = None, key: str | None = None
    ) -> Call[shapes.TextReply]:
        """Send a line as a player types it, such as `attack goblin`."""
        return Call("POST", f"{self.path}/text", body={"text": text, "lang": lang}, key=key or new_key())

    @endpoint
    def situation(self, *, lang: Language | None = None) -> Call[shapes.TextReply]:
        """Who is awaited, in words, and the open prompt with its answers."""
        return Call("GET", f"{self.path}/text", {"lang": lang})

    @endpoint
    def completions(self, text: str, *, lang: Language | None = None) -> Call[list[shapes.TextChoice]]:
        """Legal lines that continue what has been typed."""
        return Call("GET", f"{self.path}/completions", {"text": text, "lang": lang}, member="choices")

    @endpoint
    def board(self, *, at: int | None = None, lang: Language | None = None) -> Call[bytes]:
        """A PNG of what the caller may see."""
        return Call("GET", f"{self.path}/board.png", {"at": at, "lang": lang})

    @endpoint
    def commits(
        self, *, after: int = 0, limit: int | None = None, lang: Language | None = None
    ) -> Call[shapes.CommitPage]:
        """A page of history. Pass its `next` as `after` until it is None."""
        return Call("GET", f"{self.path}/commits", {"after": after, "limit": limit, "lang": lang})
