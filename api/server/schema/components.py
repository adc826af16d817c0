"""Adjusts msgspec's JSON Schemas to what is sent: redacted fields may be null, and unions get names."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from ransen.api.server.schema.naming import class_of, named_types, names_of, owner_of, pascal
from ransen.api.server.schema.shapes import SENT_BY_CLIENTS, Shape, shapes_of
from ransen.domain.kernel.base.secrecy import plan_of
from ransen.domain.kernel.engine.messages import Command, Event
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.engine.ruling import RulingOf
from ransen.domain.kernel.mechanics.joining import Join
from ransen.domain.kernel.model.views import View
from ransen.domain.kernel.rulings.setup import CreateFight
from ransen.services.commands.carrying import CarriedOver

Schema = dict[str, Any]

NULL = {"type": "null"}
CONCEALED = "Null for those who may not see it."
# Python's `$` needs this guard. JSON Schema's does not, and some validators cannot read a lookahead.
NEWLINE_GUARD = r"(?!\n)"


class Components:
    """The schemas of the rulesets' shapes, and of other types that clients send or are answered with."""

    def __init__(
        self, rulesets: Sequence[Ruleset], base: str, sent: Sequence[Any] = (), answered: Sequence[Any] = ()
    ) -> None:
        self._base = base
        self._rulesets = rulesets
        sent = [
            *sent,
            CarriedOver,
            *(shapes_of(each)[shape] for each in rulesets for shape in SENT_BY_CLIENTS),
        ]
        roots = [*sent, *answered, *(kind for each in rulesets for kind in shapes_of(each).values())]
        kinds = named_types(roots)
        names = names_of(kinds, rulesets)
        self.schemas: dict[str, Schema] = {}
        self._unions: dict[str, Schema] = {}

        # Each named type is also passed by itself, to learn the name that msgspec gave it.
        generated, definitions = msgspec.json.schema_components([*kinds, *roots], ref_template="{name}")
        given = {kind: schema["$ref"] for kind, schema in zip(kinds, generated, strict=False)}
        self._references = {given[kind]: base + names[kind] for kind in kinds}
        self._roots = dict(zip(roots, generated[len(kinds) :], strict=True))
        for ruleset in rulesets:
            self._name_unions(ruleset)
        inputs = set(named_types(sent))
        for kind in kinds:
            schema = self.schemas[names[kind]] = self._tidy(definitions[given[kind]]) | {"title": names[kind]}
            if issubclass(class_of(kind), Struct):
                self._refine(kind, schema, is_input=kind in inputs)

    def of(self, kind: Any) -> Schema:
        return self._tidy(self._roots[kind])

    def of_shape(self, shape: Shape, rulesets: Sequence[Ruleset]) -> Schema:
        """The schema of a shape, as the union over these rulesets."""
        options = {each.id: self.of(shapes_of(each)[shape]) for each in rulesets}
        if shape not in (Shape.CREATION, Shape.VIEW) or len(options) == 1:
            return any_of(options.values())
        mapping = {ruleset: option["$ref"] for ruleset, option in options.items()}
        discriminator = {"propertyName": "ruleset", "mapping": mapping}
        return {"oneOf": list(options.values()), "discriminator": discriminator}

    def definition(self, kind: Any) -> Schema:
        return self.schemas[self.of(kind)["$ref"].removeprefix(self._base)]

    def standalone(self, kind: Any) -> Schema:
        """One document, with the definitions that it needs."""
        root = self.of(kind)
        needed = {name: self.schemas[name] for name in sorted(self.reached_from(root))}
        return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": needed}

    def reached_from(self, document: object) -> set[str]:
        reached: set[str] = set()
        waiting = list(_references(document))
        while waiting:
            name = waiting.pop().removeprefix(self._base)
            if name in self.schemas and name not in reached:
                reached.add(name)
                waiting.extend(_references(self.schemas[name]))
        return reached

    def _name_unions(self, ruleset: Ruleset) -> None:
        for shape in (Shape.COMMAND, Shape.EVENT, Shape.CLIENT_FRAME, Shape.SERVER_FRAME):
            name = pascal(f"{ruleset.id}_{shape}")
            union = self._roots[shapes_of(ruleset)[shape]]
            self.schemas[name] = {"title": name, **self._union(union["discriminator"])}
            self._unions[name] = union["discriminator"]["mapping"]

    def _union(self, discriminator: Schema) -> Schema:
        mapping = discriminator["mapping"]
        for name, members in self._unions.items():
            if members.items() <= mapping.items():
                others = [self._references[target] for tag, target in mapping.items() if tag not in members]
                return any_of([{"$ref": target} for target in (self._base + name, *others)])
        mapping = {tag: self._references[target] for tag, target in sorted(mapping.items())}
        options = [{"$ref": target} for target in mapping.values()]
        return {"oneOf": options, "discriminator": discriminator | {"mapping": mapping}}

    def _tidy(self, schema: Schema) -> Schema:
        """A copy of a schema that uses our names, and only the forms that code generators understand."""
        if "discriminator" in schema:
            return self._union(schema["discriminator"])
        if "x-shape" in schema:  # A `Raw` field declares its shape this way.
            return self.of_shape(Shape(schema["x-shape"]), self._rulesets)
        tidy = dict(schema)
        if "$ref" in tidy:
            tidy["$ref"] = self._references[tidy["$ref"]]
        if "pattern" in tidy:
            tidy["pattern"] = tidy["pattern"].removesuffix(NEWLINE_GUARD)
        if "enum" in tidy and all(isinstance(value, str) for value in tidy["enum"]):
            tidy["type"] = "string"
        if (parts := tidy.get("prefixItems")) and parts.count(parts[0]) == len(parts):
            tidy["items"] = tidy.pop("prefixItems")[0]
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(tidy.get(key), dict):
                tidy[key] = self._tidy(tidy[key])
        if "prefixItems" in tidy:
            tidy["prefixItems"] = [self._tidy(part) for part in tidy["prefixItems"]]
            del tidy["items"]  # `maxItems` already says this.
        if "anyOf" in tidy:
            tidy |= any_of(map(self._tidy, tidy.pop("anyOf")))
        if "properties" in tidy:
            tidy["properties"] = {name: self._tidy(part) for name, part in tidy["properties"].items()}
        if isinstance(tidy.get("default"), dict):
            del tidy["default"]  # Its fields have their own defaults.
        return tidy

    def _refine(self, kind: Any, schema: Schema, is_input: bool) -> None:
        struct = class_of(kind)
        config, properties = struct.__struct_config__, schema.get("properties", {})
        if config.tag_field is not None:
            properties[config.tag_field] = _constant(config.tag)
        if not is_input:
            schema.pop("additionalProperties", None)  # Answers may gain fields.
            if not config.omit_defaults:
                _require_what_is_always_sent(struct, schema)
        for name in _concealable(struct):
            properties[name] = any_of([properties[name], NULL]) | {"description": CONCEALED}
        if issubclass(struct, CreateFight | View) and (owner := owner_of(kind, self._rulesets)):
            properties["ruleset"] = _constant(owner.id)
        if issubclass(struct, Command):
            self._refine_command(struct, schema)

    def _refine_command(self, struct: type[Command[Any]], schema: Schema) -> None:
        properties, carried_over = schema["properties"], self.of(CarriedOver)
        schema["x-gm-only"] = struct.gm_only
        schema["x-ruling"] = issubclass(struct, RulingOf)
        schema["x-statuses"] = sorted(struct.statuses)
        if issubclass(struct, CreateFight):
            schema["required"].remove("type")
            properties["combatants"]["items"] = any_of([properties["combatants"]["items"], carried_over])
        if issubclass(struct, Join):
            properties["combatant"] = any_of([properties["combatant"], carried_over])


def any_of(options: Iterable[Schema]) -> Schema:
    distinct: list[Schema] = []
    for option in options:
        distinct += [each for each in option.get("anyOf", [option]) if each not in distinct]
    return dict(distinct[0]) if len(distinct) == 1 else {"anyOf": distinct}


def _constant(value: str) -> Schema:
    return {"type": "string", "const": value}


def _require_what_is_always_sent(struct: type[Struct], schema: Schema) -> None:
    omitted = {
        field.encode_name for field in msgspec.structs.fields(struct) if field.default is msgspec.UNSET
    }
    schema["required"] = [name for name in schema["properties"] if name not in omitted]
    for part in schema["properties"].values():
        part.pop("default", None)


def _concealable(struct: type[Struct]) -> list[str]:
    """The fields that redaction can null. It is only ever applied to events and to structs with marks."""
    plan = plan_of(struct)
    if len(plan.secrets) == len(struct.__struct_fields__) and not issubclass(struct, Event):
        return []
    types = {field.name: field.type for field in msgspec.structs.fields(struct)}
    absent = [name for name in plan.nested if _has_subject(types[name])]
    return [*plan.secrets, *(name for _, guarded in plan.guarded for name in guarded), *absent]


def _has_subject(hint: object) -> bool:
    info = msgspec.inspect.type_info(hint)
    return isinstance(info, msgspec.inspect.StructType) and bool(plan_of(class_of(info.cls)).subjects)


def _references(part: object) -> Iterator[str]:
    if isinstance(part, dict):
        if isinstance(part.get("$ref"), str):
            yield part["$ref"]
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from _references(each)
