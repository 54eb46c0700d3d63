"""A strict `cattrs` converter for each version, between values and plain JSON data."""

from collections.abc import Callable
from functools import cache, partial
from types import NoneType
from typing import Any, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn_from_attrs, override

from ..components.names import Name
from ..model import released
from ..model.events import Event, kind_of
from ..model.moves import Move, parse_move
from ..model.parts import Part
from ..notation.vocabulary import quoted
from .faults import WrongField, expect, require, within, wrong
from .shapes import EXACT, TAGGED, Field, fields_of, members, stored_name

VERSION = 2


def is_in_version_1(value: object) -> bool:
    """Of a name, a move or a table itself, and not of what else a value holds."""
    if isinstance(value, Name):
        return value.number < len(type(value))
    if isinstance(value, Move):
        return 0 <= value.number < released.ACTIONS
    return abs(getattr(value, "seed", None) or 0) <= EXACT


def _exactly(value: Any, kind: type) -> Any:
    """Left to itself, cattrs would take "3" or 3.7 for 3, and any text for a list."""
    require(type(value) is kind, "", kind.__name__)
    return value


def _is_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple


def _is_name(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Name)


def _is_choice(kind: Any) -> bool:
    """A union of several kinds of name, or of text with something else."""
    kinds = [each for each in get_args(kind) if each is not NoneType]
    plain = all(_is_name(each) or each in (str, int) for each in kinds)
    return get_origin(kind) not in (tuple, dict) and len(kinds) > 1 and plain


@cache
class Converter:
    """Each hook refuses, in either direction, what its version cannot hold."""

    def __init__(self, version: int) -> None:
        self.version, self._cattrs = version, cattrs.Converter()
        self.write, c = self._cattrs.unstructure, self._cattrs
        tuples = c.get_structure_hook(tuple[int, ...], cache_result=False)
        c.register_structure_hook_func(_is_tuple, lambda x, kind: tuples(_exactly(x, list), kind))
        for kind in (int, bool, str):
            c.register_structure_hook(kind, _exactly)
        c.register_structure_hook(Name, self._read_name)
        c.register_structure_hook(Move, self._read_move)
        c.register_structure_hook_func(_is_choice, self._read_name)
        c.register_structure_hook_factory(attrs.has, self._reader)
        c.register_structure_hook_func(lambda kind: kind in TAGGED, self._read_tagged)
        c.register_structure_hook_func(lambda kind: kind == dict[str, Part], self._read_parts)
        c.register_unstructure_hook_factory(attrs.has, self._writer)
        for shown in (Name, Move):
            c.register_unstructure_hook(shown, lambda value: str(self._held(value)))

    def _held(self, value: Any) -> Any:
        require(self.version > 1 or is_in_version_1(value), "", "later")
        return value

    def _read_name(self, value: Any, wanted: Any) -> Any:
        kinds = get_args(wanted) or (wanted,)
        names = [name for kind in kinds if _is_name(kind) for name in kind.every()]
        name = names[names.index(value)] if value in names else None
        # On a sheet of version 1, "vesna" is anybody's name.
        if name and (self.version > 1 or is_in_version_1(name) or str not in kinds):
            return self._held(name)
        if type(value) in kinds:
            return value
        require(names, "", "int")
        raise wrong("str") if str in kinds else wrong("one-of", values=tuple(map(str, names)))

    def _read_move(self, value: Any, _: Any) -> Any:
        try:
            move = parse_move(_exactly(value, str))
        except ValueError:
            raise wrong("move") from None
        return self._held(move)

    def _read_parts(self, value: Any, _: Any) -> dict[str, Part]:
        kinds, parts = members(Part), {}
        for name, part in value.items():
            require(name in kinds, "", "extra", name=quoted(name))
            with within(f".{name}"):
                parts[name] = self.read(part, kinds[name])
        return parts

    def _read_tagged(self, value: Any, base: type) -> Any:
        kinds, fields = members(base), dict(_exactly(value, dict))
        expect(name := fields.pop("kind", None), tuple(kinds), ".kind")
        if base is Event:
            require(type(fields.pop("text", "")) is str, ".text", "str")
        return self._reader(kinds[name])(fields, None)

    def _read_field(self, field: Field, value: Any, _: Any) -> Any:
        checked = _exactly(value, dict) if get_origin(field.type) is dict else value
        return field.restored(self._cattrs.structure(checked, field.type))

    @cache  # noqa: B019
    def _reader(self, kind: type) -> Callable[[Any, Any], Any]:
        fields = fields_of(kind, self.version)
        hooks: dict[str, Any] = {
            each.attribute.name: override(rename=name, struct_hook=partial(self._read_field, each))
            for name, each in fields.items()
        }
        attributes = [each.attribute for each in fields.values()]
        generated: Any = make_dict_structure_fn_from_attrs(attributes, kind, self._cattrs, **hooks)

        def read(value: Any, _: Any) -> Any:
            for name in _exactly(value, dict):
                require(name in fields_of(kind, VERSION), "", "extra", name=quoted(name))
                require(name in fields, f".{name}", "later")
            return generated(value, kind)

        return read

    def _writer(self, kind: type) -> Callable[[Any], Any]:
        tag = {"kind": kind_of(kind)} if issubclass(kind, TAGGED) else {}
        if tag and not any(kind in members(base).values() for base in TAGGED):
            raise TypeError(f"no module lists {kind.__name__} among its `kinds`")
        fields = fields_of(kind, self.version)
        later = [x.attribute for name, x in fields_of(kind, VERSION).items() if name not in fields]

        def write(value: Any) -> Any:
            # What equal values may differ in, such as a tie-break, is no reason for version 2.
            require(all(getattr(value, x.name) == x.default for x in later if x.eq), "", "later")
            self._held(value)
            held = {name: getattr(value, each.attribute.name) for name, each in fields.items()}
            return tag | {name: self.write(fields[name].stored(x)) for name, x in held.items()}

        return write

    def read(self, data: Any, kind: Any) -> Any:
        """Plain data as a value, or an error with the path of the first wrong field."""
        errors: list[BaseException] = []

        def note(error: BaseException, _: Any) -> str:
            errors.append(error)
            return ""

        try:
            return self._cattrs.structure(data, kind)
        except cattrs.BaseValidationError as error:
            first = cattrs.transform_error(error, "", note)[0]
        with within(stored_name(first.removeprefix(" @ "))):
            if isinstance(errors[0], WrongField):
                raise errors[0]
            raise wrong("missing" if isinstance(errors[0], KeyError) else "shape")
