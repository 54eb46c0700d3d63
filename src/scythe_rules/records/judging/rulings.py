"""What an event adds to a game: bids, a referee's adjustments, a called ending, and the result."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import attrs

from ...components.names import Ending, Faction
from ...engine.rulings import Ruling
from ...errors import BrokenRule, Reason
from ...model.state import State
from ...notation.entries import Setting
from ...notation.headers import RESIGNS
from ...rules.ranking import Score
from ...rules.scoring import score

RULINGS = ("adjust", "ended")
#: Each is a faction and a number, or a faction and the sum `25 - 20 = 5`.
Totals = Sequence[tuple[Any, ...]]


def bids_of(listed: Totals, playing: Sequence[Faction]) -> dict[Faction, int]:
    bids: dict[Faction, int] = {}
    for faction, *_, bid in listed:
        if faction in bids or faction not in playing:
            key = "score.bid/twice" if faction in bids else "score.bid/absent"
            raise BrokenRule(Reason(key, faction=faction))
        bids[faction] = bid
    return bids


def ruling_of(line: Setting, state: State) -> Ruling:
    """What an `adjust` or `ended` line says."""
    if line.values == (Ending.TIME,):
        return Ruling("call_time")
    faction = line.faction or line.values[0]
    if all(player.faction is not faction for player in state.players):
        key = "score.adjustment" if line.faction else "end.called/absent"
        raise BrokenRule(Reason(key, faction=faction))
    return Ruling("adjust", faction, *line.values) if line.faction else Ruling("resign", faction)


def setting_of(ruling: Ruling) -> Setting:
    if ruling.kind == "adjust":
        return Setting("adjust", (ruling.coins,), ruling.faction)
    return Setting("ended", (ruling.faction, RESIGNS) if ruling.faction else (Ending.TIME,))


def rulings_between(state: State, end: State) -> Iterator[Ruling]:
    """The called ending and the adjustments that a later state has."""
    if end.ending in (Ending.TIME, Ending.RESIGNATION) and not state.is_over:
        yield Ruling("resign" if end.table.resigned else "call_time", end.table.resigned)
    so_far, final = (dict(each.table.adjustments) for each in (state, end))
    for faction in sorted(so_far | final):
        if change := final.get(faction, 0) - so_far.get(faction, 0):
            yield Ruling("adjust", faction, change)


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


def check_result(state: State, claimed: Totals) -> None:
    """record.result. Totals before the bids may be ranked as they stand, or as the game ends."""
    if not state.is_over:
        raise BrokenRule(Reason("record.result/running"))
    final = gross = score(state)
    if state.table.bids:
        gross = score(attrs.evolve(state, table=attrs.evolve(state.table, bids=())))
    for scores in (final, gross):
        if _gives(claimed, scores) and (_is_ranked(claimed, final) or _is_ranked(claimed, scores)):
            return
    actual: object = _listed(final)
    if gross is not final:
        actual = Reason("totals-and-bids", final=actual, gross=_listed(gross))
    key = "record.result" if state.bonus else "record.result/no-bonus"
    raise BrokenRule(Reason(key, actual=actual))


def check_winner(state: State, claimed: Sequence[Faction]) -> None:
    """record.result. Players who share the first place must all be named."""
    if not state.is_over:
        raise BrokenRule(Reason("record.result/running"))
    final = score(state)
    if {*claimed} != {each.faction for each in final if each.place == 1}:
        key = "record.result" if state.bonus else "record.result/no-bonus"
        raise BrokenRule(Reason(key, actual=_listed(final)))


#: The headers that say how the game came out. They are checked last.
CLAIMS: dict[str, Callable[[State, Any], None]] = {"result": check_result, "winner": check_winner}
