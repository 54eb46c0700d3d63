"""Write the JSON Schema from the classes: python -m tests.records.make_schema"""

import json
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

import attrs

from scythe_rules import Move, State, Stock
from scythe_rules.model.agenda import Movement
from scythe_rules.model.parts import Part
from scythe_rules.records import documents
from scythe_rules.records.documents import converter

PLAIN = {int: "integer", str: "string", bool: "boolean", NoneType: "null"}


def _object(properties, required):
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def _definition(kind, known):
    if kind is Move:
        return {"type": "string", "description": "The text of a move, as in docs/moves.md."}
    if kind is Stock:
        return _object({name: {"type": "integer", "minimum": 0} for name in Stock._fields}, [])
    if issubclass(kind, Enum):
        return {"enum": [member.value for member in kind.every()]}
    stored = converter.StoredMovement if kind is Movement else kind
    fields = attrs.fields(attrs.resolve_types(stored))
    fields = [field for field in fields if field.name not in converter.NEVER_STORED.get(kind, ())]
    reshaped = converter.RESHAPED if kind is State else {}
    names = {field: converter.RENAMED.get(field.name, field.name) for field in fields}
    properties = {names[f]: _schema(reshaped.get(f.name, f.type), known) for f in fields}
    return _object(properties, [names[f] for f in fields if f.default is attrs.NOTHING])


def _schema(kind, known):
    origin, args = get_origin(kind), get_args(kind)
    if kind == tuple[Part, ...]:
        return _object({name: _schema(x, known) for name, x in converter.part_kinds().items()}, [])
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(each, known) for each in args]}
    if origin is Literal:
        return {"enum": list(args)}
    if origin is dict:
        keys, values = (_schema(each, known) for each in args)
        return {"type": "object", "propertyNames": keys, "additionalProperties": values}
    if origin is tuple and args[-1] is ...:
        return {"type": "array", "items": _schema(args[0], known)}
    if origin is tuple:
        items = [_schema(each, known) for each in args]
        return {"type": "array", "prefixItems": items, "items": False, "minItems": len(items)}
    if kind in PLAIN:
        return {"type": PLAIN[kind]}
    if kind.__name__ not in known:
        known[kind.__name__] = {}
        known[kind.__name__] = _definition(kind, known)
    return {"$ref": f"#/$defs/{kind.__name__}"}


def make_schema():
    known = {}
    by_kind = [
        {
            "if": {"properties": {"kind": {"const": name}}},
            "then": {"properties": {"data": _schema(kind, known)}},
        }
        for name, kind in documents.KINDS.items()
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A scythe-rules document",
        "type": "object",
        "properties": {
            "format": {"const": documents.FORMAT},
            "version": {"const": documents.VERSION},
            "kind": {"enum": list(documents.KINDS)},
        },
        "required": ["format", "version", "kind", "data"],
        "allOf": by_kind,
        "$defs": dict(sorted(known.items())),
    }


if __name__ == "__main__":
    path = Path(documents.__file__).with_name("schema.json")
    path.write_text(json.dumps(make_schema(), indent=1) + "\n", encoding="utf-8")
