"""A small HTTP client for tests: a table, its seats, and its fights."""

import json
from contextlib import contextmanager

from httpx_sse import connect_sse


def ok(response):
    """The body of an answer that must be a success."""
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json() if response.content else None


class Seat:
    """Makes requests with one token. `get`, `post`, `put` and `delete` give httpx's response."""

    def __init__(self, server, token, id=None):
        self.server, self.token, self.id = server, token, id
        self.headers = {"Authorization": f"Bearer {token}"}

    def on(self, server):
        """The same seat, through another node."""
        return Seat(server, self.token, self.id)

    def request(self, method, path, headers=None, **options):
        return self.server.http.request(method, path, headers=self.headers | (headers or {}), **options)

    def get(self, path, **params):
        return self.request("GET", path, params=params or None)

    def post(self, path, body=None, **options):
        return self.request("POST", path, json=body, **options)

    def put(self, path, body=None, **options):
        return self.request("PUT", path, json=body, **options)

    def delete(self, path):
        return self.request("DELETE", path)


class Table:
    def __init__(self, server, name="Test table"):
        self.server = server
        self.admin = Seat(server, server.admin_token)
        created = ok(self.admin.post("/v1/tables", {"name": name}))
        self.id = created["id"]
        self.path = f"/v1/tables/{self.id}"
        self.gm = Seat(server, created["gm_token"])

    def seat(self, role="player", name="Player"):
        created = ok(self.gm.post(f"{self.path}/seats", {"name": name, "role": role}))
        return Seat(self.server, created["token"], created["id"])

    def fight(self, ruleset, combatants, **fields):
        body = {"ruleset": ruleset, "name": "Test fight", "map": {"width": 12, "height": 12}, **fields}
        created = ok(self.gm.post(f"{self.path}/fights", body | {"combatants": combatants}))
        return Fight(created["id"], self.gm)


class Fight:
    """Each call is the GM's, unless `by` names another seat."""

    def __init__(self, id, gm):
        self.id, self.gm = id, gm
        self.path = f"/v1/fights/{id}"

    def send(self, command, by=None, key=None, expected_version=None):
        """The response to a command, whatever it is."""
        headers = {"Idempotency-Key": key} if key else {}
        params = {} if expected_version is None else {"expected_version": expected_version}
        return (by or self.gm).post(f"{self.path}/commands", command, headers=headers, params=params)

    def do(self, type, by=None, **fields):
        """The receipt of a command that must be accepted."""
        return ok(self.send({"type": type, **fields}, by))

    def read(self, part="", by=None, **params):
        """The view, or a part such as "/grid"."""
        return ok((by or self.gm).get(self.path + part, **params))

    def commits(self, by=None):
        commits, after = [], 0
        while after is not None:
            page = self.read("/commits", by, after=after)
            commits += page["commits"]
            after = page["next"]
        return commits

    @contextmanager
    def stream(self, by=None, **params):
        """The feed's messages, decoded, without its heartbeats."""
        seat = by or self.gm
        with connect_sse(
            seat.server.http, "GET", f"{self.path}/stream", headers=dict(seat.headers), params=params
        ) as source:
            assert source.response.status_code == 200, source.response.read()
            yield (json.loads(message.data) for message in source.iter_sse() if message.data)
