"""The search: a player's own turns, one after another, while the opponents stand still."""

from collections.abc import Iterable
from math import inf, tanh
from operator import attrgetter
from typing import NamedTuple

import attrs

from .. import Faction, Phase, State, apply_unchecked, legal_moves, pass_turn, queries
from ..model.moves import END_TURN
from .appraisal import Appraisal
from .efforts import turns_left
from .fights import lead
from .plans import Route
from .survey import Survey
from .turns import Ending, ended, endings, is_lost, reflex

#: What winning or losing weighs when it is some turns off.
_RESULT = 30.0
#: About what a turn adds to a position's worth, and to an opponent's score.
_TURN, _DRIFT = 5.0, 4.0
#: What a coin of the lead weighs if the game ends at once, beside one of a position's worth.
_SCORE = 1.3
VALUE = attrgetter("value")


class Line(NamedTuple):
    """Some turns of the searcher's own."""

    #: In coins: a mean of what each turn leads to, by the odds that the game gets no further.
    value: float
    last: Ending
    #: What the last position is worth, and the share of the value that a further turn revises.
    worth: float = 0.0
    share: float = 1.0
    turns: tuple[Route, ...] = ()


class Search:
    """One decision's search, from a state with every secret dealt."""

    foresees = False

    def __init__(self, start: Appraisal) -> None:
        self.start, self._root, state = start, Line(0.0, Ending((), start)), start.state
        self.patience = 1 - start.prices["impatience"]
        rivals = [turns_left(state, x.faction) for x in state.players if x is not start.me]
        #: When an opponent could first end the game, and its chance to in each turn from then.
        self._least, self._hazard = min(rivals, default=inf), 0.75 if queries.automa(state) else 0.3
        self._offset = Survey(start).worth() - _SCORE * lead(start)

    def worth(self, ending: Ending, depth: int) -> float:
        """After so many further turns of the searcher's."""
        end, worth = ending.end, Survey(ending.end).worth()
        if not end.state.is_over:
            return worth
        if depth:
            return worth + _RESULT * tanh((lead(end) - _DRIFT * depth) / 8)
        return worth + _RESULT * (-4 if is_lost(end) else 3 if ending.is_open else 4)

    def first_turns(self, wide: int) -> list[Line]:
        """So many promising ways to finish the turn."""
        return [self._longer(self._root, x) for x in endings(self.start, wide, self.foresees)]

    def following(self, line: Line, wide: int) -> list[Line]:
        """The line with each of so many promising next turns."""
        now = line.last.end
        if now.state.is_over:
            share = line.share * self.patience
            return [line._replace(value=line.value + share * _TURN, share=share)]
        start = now.after(_next_turn(now.state, now.faction))
        return [self._longer(line, ending) for ending in endings(start, wide, self.foresees)]

    def finished(self, state: State, route: Route) -> Line:
        """The turn that begins with these moves, as far as another deal allows them."""
        turn = state.turn
        for move in route:
            while state.to_act not in (None, self.start.faction) and state.turn == turn:
                state = apply_unchecked(state, reflex(state))
            if move not in legal_moves(state) or state.turn != turn:
                break
            if move is END_TURN:
                return self._longer(self._root, Ending(route, ended(self.start.after(state))))
            state = apply_unchecked(state, move)
        now = self.start.after(state)
        ends = [each.end for each in endings(now, 1)] if state.turn == turn else [now]
        return max([self._longer(self._root, Ending(route, x, True)) for x in ends], key=VALUE)

    def _longer(self, line: Line, ending: Ending) -> Line:
        depth = len(line.turns)
        worth, share = self.worth(ending, depth), line.share * (self.patience if depth else 1)
        # A later turn meets only one deal, and is kept where that went well.
        value = line.value + share * (worth - line.worth - ending.risk * bool(depth))
        # If an opponent ends the game here, only the score counts.
        hazard = self._hazard * 0.4 ** max(0, self._least - 1 - depth)
        if hazard > 0.03 and not ending.end.state.is_over:
            value += share * hazard * (_SCORE * lead(ending.end) + self._offset - worth)
            share *= 1 - hazard
        return Line(value, ending, worth, share, (*line.turns, ending.route))


def _next_turn(state: State, faction: Faction) -> State:
    """The player's own, with those of the opponents passed over."""
    if END_TURN in legal_moves(state):
        if queries.automa(state):
            # It would play within `end turn`, and a search would count on the card that it saw.
            turn = state.turn + len(state.players)
            return attrs.evolve(state, phase=Phase.SECTION, turn=turn, used=(), routed=False)
        state = apply_unchecked(state, END_TURN)
    while not state.is_over and (state.phase, state.to_act) != (Phase.SECTION, faction):
        passes = state.phase is Phase.SECTION
        state = pass_turn(state) if passes else apply_unchecked(state, reflex(state))
    return state


def distinct(lines: Iterable[Line], width: int) -> list[Line]:
    """The best few. Lines that differ only in their details would crowd the others out."""
    crowds: dict[object, int] = {}
    ranked: list[tuple[float, int, Line]] = []
    # Two that are worth the same have come to the same position.
    places = {round(line.worth, 4): line for line in sorted(lines, key=VALUE)}
    for line in sorted(places.values(), key=VALUE, reverse=True):
        sections = tuple([route[:1] for route in line.turns])
        crowds[sections] = crowds.get(sections, -1) + 1
        ranked.append((0.7 * crowds[sections] - line.value, len(ranked), line))
    return [line for *_, line in sorted(ranked)[:width]]
