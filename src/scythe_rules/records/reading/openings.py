"""Several turns of a game of one on a single line, with arrows or round numbers between them."""

import re

import attrs

from ...components.names import Section
from ...notation.actions import BottomAction, FactoryAction, Skipping, TopAction
from ...notation.forms import Clause
from ...notation.moving import Moving
from ...notation.words import BOTTOMS, SECTIONS
from .. import syntax as s
from .frames import read_line
from .parse_lines import head_of, split
from .people import People

#: An arrow, or the space before a round's number: `->`, `→`, ` 2. `, `, T2:`.
_DIVIDER = re.compile(
    r"[-=]{0,3}>|[\u2190-\u21ff\u2794-\u27bf\u27f5-\u27ff]\ufe0f?"
    r"|[\s,;](?=[0-9]{1,9}[.)] |[^\W\d]{1,9} ?[0-9]{1,9} ?:)"
)
_TOP = (Moving, TopAction, FactoryAction, Skipping)
_ACTIONS = frozenset({*SECTIONS, *BOTTOMS, "skip"})
_LONGEST_TURN = 500


def _ends_a_turn(before: s.Turn, after: Clause) -> bool:
    actions = [each for each in before.clauses if isinstance(each, (*_TOP, BottomAction))]
    if not actions:
        return False
    if isinstance(after, BottomAction):
        return isinstance(actions[-1], BottomAction)
    if getattr(after, "section", None) is Section.FACTORY and isinstance(actions[-1], Moving):
        return bool(getattr(after, "choices", ()))  # A bare "factory" is where the unit goes.
    card_moves = getattr(actions[-1], "section", None) is Section.FACTORY
    return isinstance(after, _TOP) and not (card_moves and isinstance(after, Moving))


def _begins_an_action(text: str) -> bool:
    return any(word in _ACTIONS for word in head_of(text[split(text)[1] :])[:1])


def turns_in(line: s.Line, people: People) -> list[s.Line]:
    """The turns on a line, each in its place. The line itself, unless it is several."""
    body = line.source.partition("#")[0]
    dividers = [x for x in _DIVIDER.finditer(body) if _begins_an_action(body[x.end() :][:40])]
    if not dividers:
        return [line]

    def part(start: int, end: int) -> s.Line:
        return read_line(line.number, " " * start + line.source[start:end], people)

    turns, begun = [], 0
    ends = [*(each.start() for each in dividers[1:]), len(body)]
    for divider, end in zip(dividers, ends, strict=True):
        if divider.start() - begun > _LONGEST_TURN:
            break
        done, following = part(begun, divider.start()), part(divider.end(), end).content
        if not isinstance(done.content, s.Turn):
            continue
        first = following.clauses[:1] if isinstance(following, s.Turn) else ()
        if first and _ends_a_turn(done.content, *first):
            turns.append(done)
            begun = divider.end()
    last = part(begun, len(line.source))
    if not turns or not isinstance(last.content, s.Turn):
        return [line]
    return [attrs.evolve(each, source=line.source) for each in (*turns, last)]
