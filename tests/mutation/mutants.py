"""The mutants that Cosmic Ray's operators make of a folder, and a seeded sample of them."""

import hashlib
from collections import Counter
from difflib import ndiff
from typing import NamedTuple

from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.ast.ast_query import ASTQuery
from cosmic_ray.mutating import mutate_code


class Site(NamedTuple):
    """One change that an operator can make."""

    file: str
    line: int
    function: str
    operator: str
    occurrence: int
    #: Holds no line number, so that an edit elsewhere leaves the site in the sample.
    identity: tuple


class Change(NamedTuple):
    """What a mutant does to the source, as harmless.json names it."""

    file: str
    function: str
    was: str
    now: str


def _outside_annotations(node):
    yield node
    previous = None
    for child in getattr(node, "children", ()):
        opener = "->" if node.type == "funcdef" else ":"
        if not (node.type in ("funcdef", "tfpdef", "annassign") and previous == opener):
            yield from _outside_annotations(child)
        previous = child


def sites(package, file):
    """Every site in a file, except those in type annotations, which never run."""
    source = (package / file).read_text(encoding="utf-8")
    lines, tree = source.splitlines(), get_ast(source)
    nodes, running = list(ast_nodes(tree)), {id(node) for node in _outside_annotations(tree)}
    seen = Counter()
    for name in plugins.operator_names():
        kind = plugins.get_operator(name)
        if kind.arguments():
            continue  # Such an operator does nothing until it is told which variables to change.
        operator = kind()
        places = ((node, start) for node in nodes for start, _ in operator.mutation_positions(node))
        for occurrence, (node, (line, _)) in enumerate(places):
            if id(node) in running:
                function = ASTQuery(node).get_definition_name() or ""
                place = (file, function, lines[line - 1].strip(), name)
                seen[place] += 1
                yield Site(file, line, function, name, occurrence, (*place, seen[place]))


def sample(population, size, seed):
    """A uniform sample. Unlike `random.sample`, it hardly changes when the source is edited."""

    def lot(site):
        return hashlib.sha256(repr((seed, site.identity)).encode()).digest()

    # In the order drawn, so that a run which is cut short is a fair sample too.
    return sorted(population, key=lot)[:size]


def mutate(site, source):
    """The mutant's source, and how it differs."""
    mutant = mutate_code(source, plugins.get_operator(site.operator)(), site.occurrence)
    difference = list(ndiff(source.splitlines(), mutant.splitlines()))
    was, now = (
        " ".join(line[1:].strip() for line in difference if line[0] == sign) for sign in "-+"
    )
    return mutant, Change(site.file, site.function, was, now)
