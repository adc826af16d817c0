"""One route as an OpenAPI operation."""

import inspect
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from http import HTTPStatus

from ransen.api.server.http.event_stream import SERVER_SENT
from ransen.api.server.http.route import BYTES, JSON, Access, PerRuleset, Route
from ransen.api.server.schema.components import NULL, Components, Schema, any_of
from ransen.api.server.schema.examples import examples_of
from ransen.api.server.schema.shapes import Shape
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.services.base.requests import KEY

WHO = {
    Access.PUBLIC: "Needs no token.",
    Access.ADMIN: "Needs the admin token.",
    Access.ADMIN_OR_LINK: "Needs the admin token, or the one in a link from `ransen token --link`.",
    Access.GM: "Needs a GM's token.",
}
IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "The same key with the same request gets the first answer again, and changes nothing.",
    "schema": {"type": "string", "pattern": f"^{KEY.pattern}$"},
}
ACTING_SEAT = {
    "name": "Ransen-Seat",
    "in": "header",
    "description": "With a GM's token, act and read as the seat with this `id` or `external_id`.",
    "schema": {"type": "string"},
}
LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "Resume after the event with this `id`.",
    "schema": {"type": "string", "pattern": "^[0-9]{1,9}$"},
}


class Operations:
    def __init__(self, components: Components, rulesets: Sequence[Ruleset]) -> None:
        self._components = components
        self._rulesets = rulesets

    def described(self, route: Route) -> Iterator[tuple[str, Schema]]:
        """The route's path and operation. A path with `{ruleset}` gets one per ruleset, with its types."""
        if "{ruleset}" not in route.path or not isinstance(route.answer, PerRuleset):
            yield route.path, self._of(route, route.handler.__name__)
            return
        for ruleset in self._rulesets:
            if ruleset.readers or "{file}" not in route.path:
                own = replace(route, path=route.path.replace("{ruleset}", ruleset.id))
                name = f"{route.handler.__name__}_{ruleset.id.replace('-', '_')}"
                yield own.path, Operations(self._components, [ruleset])._of(own, name)

    def _of(self, route: Route, name: str) -> Schema:
        about = inspect.getdoc(route.handler) or ""
        operation: Schema = {
            "operationId": name,
            "summary": name.replace("_", " ").capitalize(),
            "description": f"{about}\n\n{WHO.get(route.access, 'Needs the token of any seat.')}",
            "tags": [route.handler.__module__.rpartition(".")[2]],
            "security": _security(route),
            "parameters": [*self._path(route), *self._query(route), *_headers(route)],
            "responses": {str(route.status): self._answer(route)}
            | {str(status): {"$ref": f"#/components/responses/Problem{status}"} for status in _errors(route)},
        }
        if route.body is not None:
            operation["requestBody"] = {"required": True, **self._body(route)}
        if route.status == HTTPStatus.SWITCHING_PROTOCOLS:
            for shape in (Shape.CLIENT_FRAME, Shape.SERVER_FRAME):
                operation[f"x-{shape}"] = self._components.of_shape(shape, self._rulesets)
        return operation

    def _body(self, route: Route) -> Schema:
        if route.body is not bytes:
            return {"content": {route.body_media: self._content(route.body, route.body_media)}}
        about = f"The file as it is ({route.body_media}). Its `Content-Type` is not read."
        return {"description": about, "content": {BYTES: self._content(bytes, BYTES)}}

    def _path(self, route: Route) -> Iterator[Schema]:
        choices = {"ruleset": [each.id for each in self._rulesets], "shape": list(Shape)}
        choices["file"] = [name for each in self._rulesets for name in each.readers]
        for name in re.findall(r"{(\w+)}", route.path):
            schema: Schema = {"type": "integer", "minimum": 1} if name == "version" else {"type": "string"}
            if name in choices:
                schema["enum"] = choices[name]
            yield {"name": name, "in": "path", "required": True, "schema": schema}

    def _query(self, route: Route) -> Iterator[Schema]:
        query = self._components.definition(route.query)
        for name, given in query.get("properties", {}).items():
            if name == "ticket":  # It is listed as a security scheme.
                continue
            # A parameter is left out rather than null.
            schema = any_of(option for option in given.get("anyOf", [given]) if option != NULL)
            parameter = {"name": name, "in": "query", "required": name in query["required"]}
            if about := schema.pop("description", None) or given.get("description"):
                parameter["description"] = about
            yield parameter | {"schema": schema}

    def _answer(self, route: Route) -> Schema:
        answer: Schema = {"description": HTTPStatus(route.status).phrase}
        if route.answer is not None:
            answer["content"] = {route.answer_media: self._content(route.answer, route.answer_media)}
            if not route.answer_media.startswith("text/") and route.answer_media != JSON:
                # Code generators treat only this type as a download.
                answer["content"][BYTES] = self._content(bytes, BYTES)
        return answer

    def _content(self, kind: object, media: str) -> Schema:
        if media == SERVER_SENT:
            return {"schema": {"type": "string"}, "x-event-data": self._content(kind, JSON)["schema"]}
        if media != JSON or kind is bytes:
            text = media.startswith("text/") or "json" in media
            return {"schema": {"type": "string"} if text else {"type": "string", "format": "binary"}}
        if not isinstance(kind, PerRuleset):
            return {"schema": self._components.of(kind)}
        shape = Shape.COMMIT if kind is PerRuleset.RECEIPT else Shape[kind.name]
        content = {"schema": self._components.of_shape(shape, self._rulesets)}
        examples = {
            name: {"value": value}
            for ruleset in self._rulesets
            for name, value in examples_of(ruleset).get(shape, {}).items()
        }
        return content | {"examples": examples} if examples else content


def _security(route: Route) -> list[Schema]:
    if route.access is Access.PUBLIC:
        return []
    return [{"token": []}, {"ticket": []}] if route.takes_ticket else [{"token": []}]


def _headers(route: Route) -> Iterator[Schema]:
    if route.access in (Access.SEAT, Access.SEAT_CONFIRMED_BY_WRITE):
        yield ACTING_SEAT
    if route.idempotent:
        yield IDEMPOTENCY_KEY
    if route.answer_media == SERVER_SENT:
        yield LAST_EVENT_ID


def _errors(route: Route) -> list[HTTPStatus]:
    guarded, of_fight = route.access is not Access.PUBLIC, "{fight}" in route.path
    possible = {
        HTTPStatus.BAD_REQUEST: guarded or bool(route.query.__struct_fields__),
        HTTPStatus.UNAUTHORIZED: guarded,
        HTTPStatus.FORBIDDEN: guarded,
        HTTPStatus.NOT_FOUND: guarded or "{" in route.path,
        HTTPStatus.CONFLICT: route.idempotent,
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE: route.body is not None,
        HTTPStatus.UNPROCESSABLE_ENTITY: of_fight or route.method != "GET",
        HTTPStatus.TOO_MANY_REQUESTS: guarded,
        HTTPStatus.SERVICE_UNAVAILABLE: True,
    }
    return [status for status, can_be in possible.items() if can_be]
