"""A module's source as Cython gets it: the same statements on the same lines, with types spelt out.

Each rewriting here keeps the meaning, and replaces a look-up by a C variable or by `storage.h`.
"""

from __future__ import annotations

import ast
import re
from copy import deepcopy
from itertools import accumulate
from typing import Any

from .c_types import NAMES, c_type, is_c_class, is_slotted, members_of, spelt
from .constants import bound_by, constant_in
from .declarations import typed_locals
from .inference import Scope, is_number, item_of, names_in
from .modules import tree_of

_MOST_RECALLED = 5
#: By the global that it follows: each C variable, and the statement that sets it.
_Variables = dict[str, dict[str, str]]


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name), list(arguments), [])


def _cast(node: ast.expr, kind: str) -> ast.expr:
    check = [] if kind == "long long" else [ast.keyword("typecheck", ast.Constant(True))]
    return ast.Call(ast.Name("cython.cast"), [ast.Name(spelt(kind)), node], check)


class _Lowering(ast.NodeTransformer):
    """`declared` are the locals whose types Cython has been told."""

    def __init__(self, scope: Scope, declared: set[str], variables: _Variables) -> None:
        self.scope, self.declared, self.variables = scope, declared, variables

    def _variable(self, node: ast.expr, kind: str, part: str = "") -> ast.expr:
        value = ast.unparse(node) + part
        name = "sr_the_" + value.replace(".", "_")
        declaration = f"{name} = cython.declare({spelt(kind)}, {value})"
        self.variables.setdefault(names_in(node)[0], {})[name] = declaration
        return ast.Name(name)

    def _is_known(self, node: ast.expr) -> bool:
        match node:
            case _ if constant_in(self.scope, node):
                return True
            case ast.Name(name):
                return name in self.declared
            case ast.Attribute(value):
                return is_c_class(self.scope.of(value)) and c_type(self.scope.of(node)) != "object"
            case ast.Call(function):
                return not self.scope.wrapper(function) and not self.scope.of(function)
        return not isinstance(node, ast.Subscript)

    def _typed(self, node: ast.expr) -> ast.expr:
        """For a place where None would be an error in any case."""
        kind, known = c_type(self.scope.of(node)), self._is_known(node)
        lowered: ast.expr = self.visit(node)
        return lowered if known or kind in ("object", "long long", "bint") else _cast(lowered, kind)

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):
            return node
        if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store):
            return super().visit(node)
        kind = c_type(self.scope.of(node))
        if constant_in(self.scope, node):
            return self._variable(node, kind)
        boxed = kind == "long long" and not self._is_known(node)
        return _cast(super().visit(node), kind) if boxed else super().visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        is_field = node.attr in members_of(self.scope.of(node.value))
        node.value = self._typed(node.value) if is_field else self.visit(node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        match self.scope.of(node.value), node.ctx:
            case ast.Name("Stock"), _:
                return _call("sr_item", self.visit(node.value), self.visit(node.slice))
            case ast.Subscript(ast.Name("Fixed")), ast.Load():
                return _call("sr_look_up", self.visit(node.value), self.visit(node.slice))
        node.value, node.slice = self._typed(node.value), self.visit(node.slice)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        source, node.iter = self._typed(node.iter), ast.Constant(None)
        self.generic_visit(node)
        node.iter = source
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.iter, node.ifs = self._typed(node.iter), [*map(self.visit, node.ifs)]
        return node

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        own = {name for each in node.generators for name in names_in(each.target)}
        return _Lowering(self.scope, self.declared - own, self.variables).generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node.targets:
            case [ast.Attribute(draft, "__class__")] if is_c_class(self.scope.of(draft)):
                recast = _call("sr_recast", self.visit(draft), self.visit(node.value))
                return ast.copy_location(ast.Expr(recast), node)
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.target, node.value = self.visit(node.target), node.value and self.visit(node.value)
        return node

    def _are_unique(self, items: ast.expr, item: ast.expr) -> bool:
        """Whether what is equal is the same object, so that a search need not compare."""
        kind, all_of = self.scope.of(item), self.scope.of(items)
        among = item_of(all_of) if c_type(all_of) == "tuple" else None
        if not kind or not among or c_type(kind) not in (NAMES, "MoveFields"):
            return False
        return set(names_in(kind)) <= set(names_in(among)) and c_type(among) == c_type(kind)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        match node:
            case ast.Compare(x, [ast.In() | ast.NotIn() as op], [xs]) if self._are_unique(xs, x):
                sign = ast.NotEq() if isinstance(op, ast.In) else ast.Eq()
                count = _call("sr_count_of", self.visit(xs), self.visit(x))
                return ast.Compare(count, [sign], [ast.Constant(0)])
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function, scope = node.func, self.scope
        wrapper = scope.wrapper(function) if constant_in(scope, function) else ""
        match node:
            case ast.Call(keywords=[_, *_]):
                pass
            case ast.Call(_, [first, ast.Starred(rest)]) if c_type(scope.of(rest)) == "tuple":
                return _call("sr_call_with", *map(self.visit, (function, first, rest)))
            case _ if any(isinstance(each, ast.Starred) for each in node.args):
                pass
            case ast.Call(ast.Attribute(items, "count"), [item]) if self._are_unique(items, item):
                return _call("sr_count_of", self.visit(items), self.visit(item))
            case ast.Call(_, [mask]) if wrapper == "memo" and is_number(scope.of(mask)):
                uncached = self._variable(function, "object", ".__wrapped__")
                return _call("sr_recall_set", uncached, self.visit(mask))
            case ast.Call(_, given) if scope.is_cached(function) and len(given) <= _MOST_RECALLED:
                return _call(f"sr_recall_{len(given)}", *map(self.visit, (function, *given)))
            case ast.Call(_, given) if wrapper in ("copier", "builder"):
                maker = self._variable(function, f"{wrapper}_{c_type(scope.of(node))}")
                return ast.Call(ast.Attribute(maker, "make"), [*map(self.visit, given)], [])
        return self.generic_visit(node)


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def _on_their_lines(tree: ast.Module) -> str:
    """So that a traceback names the right lines of the source."""
    text = re.sub(r"(?m)^(\S.*)((?:\nsr_the_.*)+)", _on_one_line, ast.unparse(tree))
    pairs = zip(_statements(tree), _statements(ast.parse(text)), strict=True)
    shifts = {now.lineno: getattr(was, "lineno", 0) - now.lineno for was, now in pairs}
    lines = text.splitlines()
    total = list(accumulate((shifts.get(n, 0) for n in range(len(lines) + 1)), max))
    return "".join("\n" * (total[n + 1] - total[n]) + x + "\n" for n, x in enumerate(lines))


def _on_one_line(found: re.Match[str]) -> str:
    return found[0].replace("\n", "; ")


def lowered(module: str) -> str:
    tree, variables = deepcopy(tree_of(module)), _Variables()
    for outer in tree.body:
        for node in outer.body if isinstance(outer, ast.ClassDef) else [outer]:
            if isinstance(node, ast.FunctionDef):
                scope = Scope(module, node, getattr(outer, "name", ""))
                in_c = not isinstance(outer, ast.ClassDef) or is_slotted(outer)
                lowering = _Lowering(
                    scope, {*typed_locals(scope, node)} if in_c else set(), variables
                )
                node.body = [lowering.visit(statement) for statement in node.body]
    body: list[ast.stmt] = []
    for statement in tree.body:
        following = [x for name in bound_by(statement) for x in variables.get(name, {}).values()]
        body += statement, *(ast.Expr(ast.Name(each)) for each in following)
    body.insert(2, ast.Import([ast.alias("cython")]))
    return _on_their_lines(ast.Module(body, []))
