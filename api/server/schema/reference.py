"""The OpenAPI document as one page of plain HTML. It loads nothing, so it also works saved to a file."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from markdown_it import MarkdownIt

from ransen.api.server.schema.components import Schema

STYLE = files(__package__).joinpath("reference.css").read_text()
BOUNDS = {
    "minimum": "≥ {}",
    "maximum": "≤ {}",
    "maxLength": "up to {} characters",
    "maxItems": "up to {} items",
    "default": "default {}",
}
EXTRA_SCHEMAS = {"x-client-frame": "Client frames", "x-server-frame": "Server frames"}

_markdown = MarkdownIt("js-default")


def reference_page(document: Schema) -> str:
    components = document["components"]
    groups: dict[str, list[str]] = defaultdict(list)
    for path, methods in (document["paths"] | document["webhooks"]).items():
        for method, operation in methods.items():
            groups[operation.get("tags", ["webhooks"])[0]].append(_operation(method, path, operation))
    groups["errors"] = [_error(name, response) for name, response in components["responses"].items()]
    groups["types"] = [_definition(name, schema) for name, schema in components["schemas"].items()]
    links = "".join(f'<a href="#on-{name}">{_title(name)}</a>' for name in groups)
    sections = "".join(
        f'<h2 id="on-{name}">{_title(name)}</h2>{"".join(parts)}' for name, parts in groups.items()
    )
    return f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Ransen API</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><style>{STYLE}</style>
<nav>{links}<a href="openapi.json">openapi.json</a></nav>
<main><h1>Ransen API {escape(document["info"]["version"])}</h1>{_about(document["info"])}{sections}</main>"""


def _operation(method: str, path: str, operation: Schema) -> str:
    parameters = _table(
        _row(each["name"], each["schema"] | each, each.get("required", False), each["in"])
        for each in operation["parameters"]
    )
    parts = [_about(operation), parameters, *_bodies("Body", operation.get("requestBody", {}))]
    parts += [
        f"<p><b>{label}</b> {_type(operation[key])}"
        for key, label in EXTRA_SCHEMAS.items()
        if key in operation
    ]
    errors = []
    for status, response in operation["responses"].items():
        if "$ref" in response:
            errors.append(f'<a href="#Problem{status}">{status}</a>')
        else:
            bodies = list(_bodies(status, response))
            parts += bodies or [f"<p><b>{status}</b> {escape(response['description'])}"]
    if errors:
        parts.append(f"<p><b>Errors</b> {' '.join(errors)}")
    heading = f'<h3><span class="method">{method.upper()}</span> <code>{escape(path)}</code></h3>'
    return f'<section id="{operation.get("operationId", path)}">{heading}{"".join(parts)}</section>'


def _bodies(label: str, holder: Schema) -> Iterator[str]:
    for media, content in holder.get("content", {}).items():
        schema = content.get("x-event-data", content["schema"])
        yield f"<p><b>{label}</b> {_type(schema)} <small>{media}</small>"
        for name, example in content.get("examples", {}).items():
            text = escape(json.dumps(example["value"], ensure_ascii=False))
            yield f"<details><summary>Example: {escape(name)}</summary><pre>{text}</pre></details>"


def _error(name: str, response: Schema) -> str:
    heading = f"<h3>{name.removeprefix('Problem')}</h3>"
    return f'<section id="{name}">{heading}{_about(response)}{"".join(_bodies("Body", response))}</section>'


def _definition(name: str, schema: Schema) -> str:
    if "properties" in schema:
        fields = schema["properties"].items()
        body = _table(_row(field, part, field in schema["required"]) for field, part in fields)
    else:
        body = f"<p>{_type(schema)}"
    note = " <small>GM only</small>" if schema.get("x-gm-only") else ""
    return f'<section id="{name}"><h3>{name}{note}</h3>{_about(schema)}{body}</section>'


def _table(rows: Iterable[str]) -> str:
    return f"<table>{body}</table>" if (body := "".join(rows)) else ""


def _row(name: str, schema: Schema, required: bool, place: str = "") -> str:
    label = f"<code>{escape(name)}</code> <small>{place} {'' if required else 'optional'}</small>"
    return f"<tr><th>{label}<td>{_type(schema)}{_about(schema)}"


def _type(schema: Schema) -> str:
    exact = "minItems" in schema and schema["minItems"] == schema.get("maxItems")
    shown = [
        key for key in BOUNDS if schema.get(key) not in (None, [], "") and not (exact and key == "maxItems")
    ]
    notes = ", ".join(BOUNDS[key].format(_literal(schema[key])) for key in shown)
    return _bare_type(schema, exact) + (f" <small>({notes})</small>" if notes else "")


def _bare_type(schema: Schema, exact: bool) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f'<a href="#{name}">{name}</a>'
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(map(_type, options))
    if values := schema.get("enum") or ([schema["const"]] if "const" in schema else ()):
        return " | ".join(f"<code>{_literal(value)}</code>" for value in values)
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type, schema['prefixItems']))}]"
    if "items" in schema:
        how_many = f" × {schema['maxItems']}" if exact else ", …"
        return f"[{_type(schema['items'])}{how_many}]"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"{{string: {_type(values)}}}"
    return str(schema.get("type", "any JSON"))


def _literal(value: object) -> str:
    return escape(json.dumps(value, ensure_ascii=False))


def _about(holder: Schema) -> str:
    return str(_markdown.render(holder.get("description", "")))


def _title(tag: str) -> str:
    return tag.replace("_", " ").capitalize()
