"""Write the JSON Schema from the stored fields: python -m tests.records.make_schema"""

import json
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

import attrs

from scythe_rules import (
    Asset,
    Bottom,
    Box,
    Event,
    Faction,
    Move,
    Resource,
    Space,
    Terrain,
    documents,
)
from scythe_rules.components import Deal
from scythe_rules.documents import components, shapes
from scythe_rules.model.declared import declared
from scythe_rules.model.events import kind_of
from scythe_rules.model.parts import Part

PLAIN = {int: "integer", str: "string", bool: "boolean", NoneType: "null"}
LISTS = {field: type(next(iter(declared(field)))[0]) for field in components.LISTS}


@attrs.frozen
class Hex:
    name: Space
    terrain: Terrain
    x: int
    y: int
    neighbours: tuple[Space, ...]
    tunnel: bool
    encounter: bool
    yields: Resource | None
    home_of: Faction | None


@attrs.frozen
class Board:
    spaces: tuple[Hex, ...]
    rivers: tuple[tuple[Space, Space], ...]


COMPONENTS = {
    "board": Board,
    **{field: tuple[kind, ...] for field, kind in LISTS.items()},
    "combat_deck": dict[str, int],
    "boxes": dict[Box, int],
    "recruit_bonuses": dict[Bottom, Asset],
    "names": dict[str, dict[str, str]],
}


def _object(properties, required):
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


class Definitions(dict):
    """Those of one version, by name."""

    def __init__(self, version):
        self.version, self.kinds = version, {}

    def of(self, kind):
        origin, args = get_origin(kind), get_args(kind)
        if kind == dict[str, Part]:
            return _object({name: self.of(x) for name, x in shapes.members(Part).items()}, [])
        if kind in shapes.TAGGED:
            members = sorted(shapes.members(kind).values(), key=lambda each: each.__name__)
            return {"oneOf": [self._named(each) for each in members]}
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(each) for each in args]}
        if origin is Literal:
            return {"enum": [each for each in args if self.version > 1 or each != "correct"]}
        if origin is dict:
            keys, values = map(self.of, args)
            return {"type": "object", "propertyNames": keys, "additionalProperties": values}
        if origin is tuple and args[-1] is ...:
            return {"type": "array", "items": self.of(args[0])}
        if origin is tuple:
            items = [self.of(each) for each in args]
            return {"type": "array", "prefixItems": items, "items": False, "minItems": len(items)}
        return {"type": PLAIN[kind]} if kind in PLAIN else self._named(kind)

    def _named(self, kind):
        name = kind.__name__
        if issubclass(kind, shapes.TAGGED):
            name += "Event" if issubclass(kind, Event) else "Decision"
        name += "2" if self.version == 2 else ""
        assert self.kinds.setdefault(name, kind) is kind, name
        if name not in self:
            self[name] = {}
            self[name] = self._definition(kind)
        return {"$ref": f"#/$defs/{name}"}

    def _definition(self, kind):
        if kind is Move:
            return {"type": "string", "description": "The text of a move, as in docs/moves.md."}
        if kind is shapes.Stock:
            count = {"type": "integer", "minimum": 0}
            return _object(dict.fromkeys(shapes.fields_of(kind, self.version), count), [])
        if issubclass(kind, Enum):
            names = kind if self.version == 1 else kind.every()
            return {"enum": [str(name) for name in names]}
        fields = shapes.fields_of(kind, self.version)
        properties = {name: self.of(field.type) for name, field in fields.items()}
        required = [name for name, x in fields.items() if x.attribute.default is attrs.NOTHING]
        if issubclass(kind, shapes.TAGGED):
            properties = {"kind": {"const": kind_of(kind)}} | properties
            required.insert(0, "kind")
        if issubclass(kind, Event):
            properties["text"] = self.of(str)
        if kind is Deal or kind in LISTS.values():
            more = {"text": dict[str, str]} | ({} if kind is Deal else {"module": str})
            properties |= {name: self.of(each) for name, each in more.items()}
            required = properties
        return _object(properties, required)


def _when(version, then, **fields):
    given = {name: {"const": each} for name, each in {"version": version, **fields}.items()}
    return {"if": {"properties": given}, "then": {"properties": then}}


def make_schema():
    first, second = Definitions(1), Definitions(2)
    data = {name: second.of(kind) for name, kind in documents.KINDS.items()}
    data["components"] = _object({name: second.of(x) for name, x in COMPONENTS.items()}, COMPONENTS)
    cases = [
        _when(1, {"kind": {"enum": list(documents.FIRST_KINDS)}}),
        *(_when(1, {"data": first.of(documents.KINDS[x])}, kind=x) for x in documents.FIRST_KINDS),
        *(_when(2, {"data": schema}, kind=name) for name, schema in data.items()),
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A scythe-rules document",
        "description": "The names of the definitions of version 2 end in 2.",
        "type": "object",
        "properties": {
            "format": {"const": documents.FORMAT},
            "version": {"enum": [1, 2]},
            "kind": {"enum": list(data)},
        },
        "required": ["format", "version", "kind", "data"],
        "allOf": cases,
        "$defs": dict(sorted((first | second).items())),
    }


def written(schema):
    """With a line for each case and each definition."""
    cases = ",\n".join(f"  {json.dumps(each)}" for each in schema["allOf"])
    named = ",\n".join(f'  "{name}": {json.dumps(x)}' for name, x in schema["$defs"].items())
    values = {name: json.dumps(each) for name, each in schema.items()}
    values |= {"allOf": f"[\n{cases}\n ]", "$defs": f"{{\n{named}\n }}"}
    return "{\n" + ",\n".join(f' "{name}": {each}' for name, each in values.items()) + "\n}\n"


if __name__ == "__main__":
    path = Path(documents.__file__).with_name("schema.json")
    path.write_text(written(make_schema()), encoding="utf-8")
