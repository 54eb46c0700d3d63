"""The type of an expression, as far as the annotations give it away.

A type is an annotation. Where it is None, Cython treats the value as any Python object, which is
slower and never wrong.
"""

from __future__ import annotations

import ast
from functools import cache

from .c_types import NAMES, c_type, members_of
from .modules import public_names, source_of, tree_of

Type = ast.expr | None
INT, BOOL = ast.Name("int"), ast.Name("bool")
_CACHES = ("cache", "lru_cache", "memo")
_WHOLE = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.BitAnd, ast.BitOr, ast.BitXor)


@cache
def definition(module: str, name: str) -> tuple[str, ast.AST | None]:
    """The module that defines a global, and the statement. A submodule has no statement."""
    body = tree_of(module).body
    for node in [y for x in body for y in (x.body if isinstance(x, ast.If) else [x])]:
        match node:
            case ast.ImportFrom(names=names) if node.level and source_of(module, node) != module:
                for alias in names:
                    if name == (alias.asname or alias.name):
                        return definition(source_of(module, node), alias.name)
            case (
                ast.FunctionDef(name=own) | ast.ClassDef(name=own) | ast.AnnAssign(ast.Name(own))
            ) if own == name:
                return module, node
            case ast.Assign(targets) if any(name in names_in(target) for target in targets):
                return module, node
    return f"{module}.{name}", None


def names_in(target: ast.expr) -> list[str]:
    return [node.id for node in ast.walk(target) if isinstance(node, ast.Name)]


def _expanded(module: str, kind: Type) -> Type:
    """Without aliases, and without `| None`, but for a number."""
    match kind:
        case ast.Constant(str(text)):
            return ast.Name(text)
        case ast.BinOp(left, ast.BitOr(), ast.Constant(None)):
            inner = _expanded(module, left)
            return None if is_number(inner) else inner
        case ast.Name(name):
            home, node = definition(module, name)
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Subscript):
                return _expanded(home, node.value)
        case ast.Subscript(outer, inner):
            return ast.Subscript(outer, _expanded(module, inner) or ast.Name("object"))
        case ast.Tuple(items) | ast.List(items):
            return ast.Tuple([_expanded(module, x) or ast.Name("object") for x in items])
    return kind


def is_number(kind: Type) -> bool:
    return c_type(kind) in ("long long", "bint")


def _is_variable(kind: Type) -> bool:
    return isinstance(kind, ast.Name) and kind.id == "_T"


def _tuple_of(item: Type) -> Type:
    items = [item or ast.Name("object"), ast.Constant(...)]
    return ast.Subscript(ast.Name("tuple"), ast.Tuple(items))


def item_of(kind: Type, index: int | None = None) -> Type:
    match kind:
        case ast.Name("Stock"):
            return INT
        case ast.Subscript(ast.Name("tuple"), ast.Tuple([item, ast.Constant()])):
            return item
        case ast.Subscript(ast.Name("tuple"), ast.Tuple(items)) if index is not None:
            return items[index]
        case ast.Subscript(ast.Name("list" | "Iterable" | "Sequence"), item):
            return item
    return None


def _common(*kinds: Type) -> Type:
    if all(map(is_number, kinds)):
        return BOOL if {c_type(each) for each in kinds} == {"bint"} else INT
    if len({each and ast.dump(each) for each in kinds}) == 1:
        return kinds[0]
    return _tuple_of(None) if {c_type(each) for each in kinds} == {"tuple"} else None


class Scope:
    """The names of a function or a module. A local has a type if all that it is given agree."""

    def __init__(self, module: str, function: ast.FunctionDef | None = None, owner: str = ""):
        self.module = module
        self.types: dict[str, Type] = {}
        self._fixed: set[str] = set()
        nodes = list(ast.walk(function)) if function else []
        stored = [x for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)]
        parameters = {x.arg for x in nodes if isinstance(x, ast.arg)}
        self._bound = {x.id for x in stored} | parameters
        loops = [x.target for x in nodes if isinstance(x, ast.comprehension)]
        #: The function's own, which those of a comprehension are not.
        self.variables = sorted(self._bound - {y for x in loops for y in names_in(x)} | parameters)
        if function:
            self._fix("self", ast.Name(owner))
            if function.name in ("__init__", *public_names()):
                # A user's number may be of any size, or be none and get a better error.
                for each in (
                    x for x in nodes if isinstance(x, ast.arg) and is_number(x.annotation)
                ):
                    self._fix(each.arg, None)
            # Again, since a disagreement that is found late undoes what was made of the name.
            for _ in range(3):
                self._learn(function)

    def _fix(self, name: str, kind: Type) -> None:
        self._fixed.add(name)
        self.types[name] = _expanded(self.module, kind)

    def bind(self, target: ast.expr, kind: Type) -> None:
        match target:
            case ast.Name(name) if name not in self._fixed:
                self.types[name] = _common(self.types.get(name, kind), kind)
            case ast.Tuple(items):
                starred = any(isinstance(item, ast.Starred) for item in items)
                for index, item in enumerate(items):
                    self.bind(item, None if starred else item_of(kind, index))
            case ast.Starred(item):
                self.bind(item, None)

    def _learn(self, node: ast.AST) -> None:
        match node:
            case ast.arg(name, kind) if name not in self._fixed:
                self._fix(name, kind)
            case ast.arguments(vararg=several, kwarg=named):
                for each in ast.iter_child_nodes(node):
                    self._learn(each)
                self.types |= {each.arg: None for each in (several, named) if each}
                return
            case ast.AnnAssign(ast.Name(name), kind):
                self._fix(name, kind)
            case ast.Assign(targets, value):
                self._learn(value)
                for target in targets:
                    self.bind(target, self.of(value))
                return
            case ast.NamedExpr(target, value):
                self.bind(target, self.of(value))
            case ast.AugAssign(target, operator, value):
                self.bind(target, self.of(ast.BinOp(target, operator, value)))
            case ast.For(target, source) | ast.comprehension(target, source):
                self.bind(target, item_of(self.of(source)))
            case ast.withitem(_, ast.Name(name)) | ast.MatchAs(_, str(name)):
                self._fix(name, None)
        for child in ast.iter_child_nodes(node):
            self._learn(child)

    def is_local(self, name: str) -> bool:
        return name in self._bound or name in self.types

    def defined(self, node: ast.expr) -> tuple[str, ast.AST | None]:
        """Where a global, or a name in another module, is defined."""
        match node:
            case ast.Name(name) if not self.is_local(name):
                return definition(self.module, name)
            case ast.Attribute(ast.Name() as outer, name):
                home, found = self.defined(outer)
                if home and found is None and tree_of(home).body:
                    return definition(home, name)
        return "", None

    def wrapper(self, function: ast.expr) -> str:
        """What a callable was made by, such as `lru_cache` or `copier`."""
        match self.defined(function)[1]:
            case ast.FunctionDef(decorator_list=[maker]):
                return names_in(maker)[0]
            case ast.Assign(value=ast.Call(maker)) | ast.AnnAssign(value=ast.Call(maker)):
                return names_in(maker)[0]
        return ""

    def is_cached(self, function: ast.expr) -> bool:
        return self.wrapper(function) in _CACHES

    def of(self, node: ast.expr) -> Type:
        home, found = self.defined(node)
        match found:
            case ast.AnnAssign(_, kind):
                return _expanded(home, kind)
            case ast.Assign([target, *_]):
                outer = Scope(home)
                outer.bind(target, outer.of(found.value))
                return outer.types.get(ast.unparse(node).rpartition(".")[2])
        return self._of_form(node)

    def _of_form(self, node: ast.expr) -> Type:
        match node:
            case ast.Constant(bool()) | ast.UnaryOp(ast.Not()):
                return BOOL
            case ast.Constant(int(number)) if number < 1 << 31:
                return INT
            case ast.Name(name):
                return self.types.get(name)
            case ast.Attribute(ast.Name() as outer, name) if name.isupper():
                return outer if c_type(outer) == NAMES else None
            case ast.Attribute(value, name):
                return _expanded(*members_of(self.of(value)).get(name, (self.module, None)))
            case ast.Subscript(value, index):
                return self._of_item(self.of(value), index)
            case ast.Call(function, arguments):
                return self._of_call(function, arguments)
            case ast.NamedExpr(_, value):
                return self.of(value)
            case ast.UnaryOp(_, value):
                return INT if is_number(self.of(value)) else None
            case ast.BinOp(left, operator, right) if isinstance(operator, _WHOLE):
                kind = _common(self.of(left), self.of(right))
                return INT if is_number(kind) else kind if c_type(kind) == "tuple" else None
            case ast.IfExp(_, one, ast.Tuple([])) | ast.IfExp(_, ast.Tuple([]), one):
                return kind if c_type(kind := self.of(one)) == "tuple" else None
            case ast.IfExp(_, one, other):
                return _common(self.of(one), self.of(other))
            case ast.Tuple(items) if not any(isinstance(x, ast.Starred) for x in items):
                kinds = [self.of(item) or ast.Name("object") for item in items]
                return ast.Subscript(ast.Name("tuple"), ast.Tuple(kinds))
            case ast.List([ast.Starred(source)]):
                return ast.Subscript(ast.Name("list"), item_of(self.of(source)) or ast.Name("Any"))
        return None

    def _of_item(self, kind: Type, index: ast.expr) -> Type:
        match kind, index:
            case ast.Subscript(ast.Name("dict" | "Fixed"), ast.Tuple([_, value])), _:
                return value
            case _, ast.Slice():
                return kind if c_type(kind) == "tuple" and item_of(kind) else None
            case _, ast.Constant(int(number)):
                return item_of(kind, number)
        return item_of(kind)

    def _of_call(self, function: ast.expr, arguments: list[ast.expr]) -> Type:
        home, found = self.defined(function)
        match found or function, arguments:
            case ast.FunctionDef() as called, _:
                return self._of_result(home, called, arguments)
            case ast.ClassDef(name) | ast.Assign(value=ast.Call(_, [ast.Name(name)])), _:
                return ast.Name(name)
            case ast.Name("len"), _:
                return INT
            case ast.Attribute(of, "count" | "index" | "bit_length"), _ if self.of(
                of
            ) and not self.of(function):
                return INT
            case ast.Name("min" | "max"), [_, _]:
                return INT if all(is_number(self.of(each)) for each in arguments) else None
            case ast.Name("range"), _:
                return ast.Subscript(ast.Name("Iterable"), INT)
            case ast.Name("enumerate"), [source]:
                pair = ast.Tuple([INT, item_of(self.of(source)) or ast.Name("object")])
                return ast.Subscript(ast.Name("Iterable"), ast.Subscript(ast.Name("tuple"), pair))
            case ast.Name("tuple"), [source]:
                return _tuple_of(source if c_type(source) == NAMES else item_of(self.of(source)))
        match self.of(function):
            case ast.Subscript(ast.Name("Callable"), ast.Tuple([_, result])):
                return result
        return None

    def _of_result(self, home: str, function: ast.FunctionDef, arguments: list[ast.expr]) -> Type:
        """A type variable stands for what all the arguments that mention it agree on."""
        returns = _expanded(home, function.returns)
        if not returns or "_T" not in names_in(returns):
            return returns
        kinds: list[Type] = []
        unpacked = any(isinstance(each, ast.Starred) for each in arguments)
        for place, parameter in enumerate(function.args.args):
            wanted = parameter.annotation
            if wanted and "_T" in names_in(wanted):
                given = None if unpacked or place >= len(arguments) else self.of(arguments[place])
                inner = item_of(given) if _is_variable(item_of(wanted)) else None
                kinds.append(given if _is_variable(wanted) else inner)
        agreed = _common(*kinds) if kinds else None
        if _is_variable(returns):
            return agreed
        is_uniform = c_type(returns) == "tuple" and _is_variable(item_of(returns))
        return _tuple_of(agreed) if is_uniform else None
