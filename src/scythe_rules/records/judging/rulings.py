"""The lines for rulings, corrections among them, and those that claim a result."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import attrs

from ...components.names import Ending
from ...engine.rulings import Ruling
from ...errors import BrokenRule, Reason
from ...model.position import Whole
from ...model.state import State
from ...notation.entries import FACTS, Fact, Repeated, Setup
from ...notation.facts import facts_between, put_facts
from ...notation.headers import RESIGNS
from ...rules.ranking import Score
from ...rules.scoring import score
from .. import syntax as s

RULINGS = ("adjust", "ended")
#: The headers that say how the game came out. They are checked last.
CLAIMS = ("result", "winner")
#: Each is a faction and a number, or a faction and the sum `25 - 20 = 5`.
Totals = Sequence[tuple[Any, ...]]
#: The comment on a line that is no part of the correction above it.
APART = "# separately"
_SAID = ("players", "stocks", "encounter_tokens", "parts", "table")


def ruling_of(line: s.Setting, state: State) -> Ruling:
    """What an `adjust` or `ended` line says."""
    if line.values == (Ending.TIME,):
        return Ruling("call_time")
    faction = line.faction or line.values[0]
    if all(player.faction is not faction for player in state.players):
        key = "score.adjustment" if line.faction else "end.called/absent"
        raise BrokenRule(Reason(key, faction=faction))
    return Ruling("adjust", faction, *line.values) if line.faction else Ruling("resign", faction)


def setting_of(ruling: Ruling) -> s.Setting:
    if ruling.kind == "adjust":
        return s.Setting("adjust", (ruling.coins,), ruling.faction)
    return s.Setting("ended", (ruling.faction, RESIGNS) if ruling.faction else (Ending.TIME,))


def rulings_between(state: State, end: State) -> Iterator[Ruling]:
    """The called ending and the adjustments that a later state has."""
    if end.ending in (Ending.TIME, Ending.RESIGNATION) and not state.is_over:
        yield Ruling("resign" if end.table.resigned else "call_time", end.table.resigned)
    so_far, final = (dict(each.table.adjustments) for each in (state, end))
    for faction in sorted(so_far | final):
        if change := final.get(faction, 0) - so_far.get(faction, 0):
            yield Ruling("adjust", faction, change)


def is_a_correction(line: s.Line) -> bool:
    return isinstance(line.content, s.Facts) and line.content.kind == "correct"


def grouped(lines: Sequence[s.Line]) -> list[list[s.Line]]:
    """Each line that is no remark by itself, but those of one correction together."""
    groups: list[list[s.Line]] = []
    for line in lines:
        if (
            is_a_correction(line)
            and groups
            and is_a_correction(groups[-1][0])
            and line.comment != APART
        ):
            groups[-1].append(line)
        elif line.content and type(line.content) is not s.Header:
            groups.append([line])
    return groups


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


def _is_ranked(claimed: Totals, scores: Sequence[Score]) -> bool:
    """Players who share a place may come in either order."""
    places = {each.faction: each.place for each in scores}
    return all(places[a] <= places[b] for (a, *_), (b, *_) in pairwise(claimed))


def _gives(claimed: Totals, scores: Sequence[Score]) -> bool:
    sums = {(x.faction, x.total + x.bid, "-", x.bid, "=", x.total) for x in scores}
    true = sums | {(each.faction, each.total) for each in scores}
    return {*claimed} <= true and len({each[0] for each in claimed}) == len(claimed) == len(scores)


def _listed(scores: Sequence[Score]) -> tuple[Reason, ...]:
    return tuple(Reason("total", faction=each.faction, total=each.total) for each in scores)


def check_claim(state: State, claim: s.Setting) -> None:
    """record.result. Players who share the first place must all be named as winners.

    Totals before the bids may be ranked as they stand, or as the game ends.
    """
    if not state.is_over:
        raise BrokenRule(Reason("record.result/running"))
    final, claimed = score(state), claim.values
    actual: object = _listed(final)
    if claim.name == "winner":
        holds = {*claimed} == {each.faction for each in final if each.place == 1}
    else:
        gross = score(attrs.evolve(state, table=attrs.evolve(state.table, bids=())))
        given = [scores for scores in (final, gross) if _gives(claimed, scores)]
        holds = bool(given) and any(_is_ranked(claimed, scores) for scores in (final, *given))
        if state.table.bids:
            actual = Reason("totals-and-bids", final=actual, gross=_listed(gross))
    if not holds:
        key = "record.result" if state.bonus else "record.result/no-bonus"
        raise BrokenRule(Reason(key, actual=actual))
