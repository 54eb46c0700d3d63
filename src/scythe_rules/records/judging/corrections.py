"""`correct` lines: the ruling that they come to, and the way back (record.correction)."""

from collections.abc import Sequence

from ...engine.rulings import Ruling
from ...errors import BrokenRule, Reason
from ...model.position import Whole
from ...model.state import State
from ...notation.entries import FACTS, Fact, Repeated, Setup
from ...notation.facts import facts_between, put_facts
from .. import syntax as s

#: The comment on a line that is no part of the correction above it.
APART = "# separately"
_MOST_TRIED = 20
_SAID = ("players", "stocks", "encounter_tokens", "parts", "table")


def is_a_correction(line: s.Line) -> bool:
    return isinstance(line.content, s.Facts) and line.content.kind == "correct"


def grouped(lines: Sequence[s.Line]) -> list[tuple[s.Line, list[s.Line]]]:
    """Each line, and with the first of a correction all its lines. Remarks may stand between."""
    found: list[tuple[s.Line, list[s.Line]]] = []
    together: list[s.Line] = []
    for line in lines:
        if not is_a_correction(line):
            together = together if isinstance(line.content, s.Header | None) else []
            found.append((line, []))
        elif together and line.comment != APART:
            together.append(line)
        else:
            found.append((line, together := [line]))
    return found


def correction_of(state: State, lines: Sequence[s.Facts]) -> Ruling:
    """The lines are one correction, so no invariant need hold between two of them."""
    setup = Setup([player.faction for player in state.players])
    setup.fields[None]["encounters"] = set(state.encounters)
    for each in state.players:
        # These start as they are, so that `none` can take them away.
        kept = {"factory_card": each.factory_card, "section": each.section}
        setup.fields[each.faction] |= kept | {"structures": Whole(each.structures)}
        setup.fields[each.faction]["slots"] = each.slots or None
    said = [(line.faction, fact) for line in lines for fact in line.facts]
    put_facts(setup, said)
    if absent := [whose for whose in setup.fields if whose and whose not in setup.playing]:
        raise BrokenRule(Reason("setup.position/absent", faction=absent[0]))
    for seat, player in enumerate(state.players):
        own = [fact for whose, fact in said if whose is player.faction]
        for form in (x for x in FACTS.values() if isinstance(x, Repeated)):
            if (given := [x.values for x in own if x.name == form.name]) and all(given):
                kept_too = form.besides([x.values for x in form.stated(state, seat)], given)
                put_facts(setup, [(player.faction, Fact(form.name, x)) for x in kept_too])
        # A hand that has that size already keeps its cards.
        size = setup.facts.get(("hand", player.faction))
        if size == (len(player.hand),) and ("cards", player.faction) not in setup.facts:
            del setup.facts["hand", player.faction]
    for complete in filter(None, (form.complete for form in FACTS.values())):
        complete(setup)
    return Ruling("correct", position=setup.position())


def blamed(state: State, lines: Sequence[s.Facts], reason: Reason) -> int:
    """The index of the first line with which a correction has this fault."""
    for index in range(min(len(lines), _MOST_TRIED)):
        try:
            correction_of(state, lines[: index + 1])(state)
        except BrokenRule as error:
            if error.reason == reason:
                return index
    return len(lines) - 1


def lines_between(before: State, state: State) -> list[s.Facts]:
    """The `correct` lines that make the one state of the other, but for the decks and discards.

    Raises:
        ValueError: If no facts can say it.
    """
    lines = []
    for seat, whose in (*enumerate(x.faction for x in state.players), (0, None)):
        facts = facts_between(before, state, whose)
        for form in (x for x in FACTS.values() if whose and isinstance(x, Repeated)):
            then, now = ([x.values for x in form.stated(each, seat)] for each in (before, state))
            if {form.key(x) for x in then} - {form.key(x) for x in now}:
                facts.insert(0, Fact(form.name, ()))
        lines += [s.Facts("correct", whose, tuple(facts))] if facts else []
    again = correction_of(before, lines)(before)
    said = _SAID if state.is_over else (*_SAID, "turn", "active")
    if any(getattr(again, name) != getattr(state, name) for name in said):
        raise ValueError("a record cannot correct whose turn it is, the turn's number or the tile")
    return lines
