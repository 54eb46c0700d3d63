"""The search: a player's own turns, one after another, while the opponents stand still."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from random import Random
from typing import NamedTuple

from .. import queries, score
from ..components import YIELDS
from ..components.mats import MOST_STARS
from ..components.names import Faction, Section
from ..engine.guessing import determinize
from ..engine.play import apply_unchecked, legal_moves
from ..engine.rulings import pass_turn
from ..engine.sensible import sensible_moves
from ..engine.views import observe
from ..model.machine import BETWEEN_ACTIONS, Phase
from ..model.moves import END_TURN, PASS, Move, Verb
from ..model.state import State
from . import fights
from .baselines import COMMITTING, usual_move
from .marches import Scout
from .valuation import TURN, Portrait, Valuer
from .weights import fitted

Route = tuple[Move, ...]

#: What ending the game with a win is worth besides the score: in any case, and when it can be now.
WIN, WIN_NOW = 6.0, 30.0
_LOSS = 100.0
#: Here a card or an opponent has had a word, so what follows cannot be planned.
UNFORESEEN = (Phase.BATTLE, Phase.ENCOUNTER, Phase.FACTORY)
_SHORTLISTED = (Phase.UPGRADE, Phase.DEPLOY, Phase.BUILD, Phase.ENLIST, Phase.FACTORY)
_SEARCHED = (Phase.CHOICE, Phase.GAIN, Phase.RESOURCES, Phase.PRODUCE, Phase.ENCOUNTER)
VALUE = attrgetter("value")


class Line(NamedTuple):
    """Some turns of the searcher's own."""

    value: float
    #: Where the last of them is about to end.
    state: State
    #: The searcher's decisions in each turn, as far as they can be planned.
    turns: tuple[Route, ...]
    #: What an average deal would add to the value of this one.
    luck: float = 0.0
    #: Whether the last turn ran into something unforeseen.
    open: bool = False


def reflex(state: State) -> Move:
    """A quick decision, for those that a search does not branch on."""
    moves = sensible_moves(state)
    if len(moves) == 1 or state.to_act is None:
        return moves[len(moves) // 2]
    if state.phase in COMMITTING:
        return fights.quick_commitment(state, moves)
    if state.phase is Phase.PLACE:
        workers = state.player(state.to_act).workers
        return max(moves, key=lambda move: workers.count(move.space) if move.args else -1)
    if state.phase is Phase.PAY:
        return min(
            moves, key=lambda move: move.card if move.verb is Verb.PAY_CARD else -move.amount
        )
    return usual_move(state)


class Search:
    """One decision's search, on states with every secret dealt.

    Args:
        state: Where it starts.
        faction: Who searches.
        rng: Deals the secrets afresh, to see what a risk brings on average. None foresees them.
    """

    def __init__(self, state: State, faction: Faction, rng: Random | None) -> None:
        self.faction, self.rng = faction, rng
        self.valuer = Valuer(state, state.players.index(state.player(faction)), fitted())
        self._rivalry = self.valuer.setting(state).rivalry
        self._shortlists: dict[Sequence[Move], list[Move]] = {}

    def worth(self, state: State, depth: int = 0) -> float:
        """After so many further turns of the searcher's."""
        if not state.is_over:
            portrait = Portrait(self.valuer, state)
            worth = portrait.worth() + self._rivalry - portrait.setting.rivalry
            return worth - TURN * depth
        totals = {each.faction: each for each in score(state)}
        mine, ended = totals.pop(self.faction), state.players[self.valuer.seat].stars
        worth = mine.total - TURN * depth
        if len(ended) < MOST_STARS:
            return worth + (WIN if mine.place == 1 else 0 if depth else -WIN)
        if not depth:
            return worth + (WIN + WIN_NOW if mine.place == 1 else -_LOSS)
        # Opponents who stood still would not have.
        still = TURN * depth * (queries.automa(state) is None)
        return worth + (WIN if all(mine.total > x.total + still for x in totals.values()) else -WIN)

    def turns(self, state: State, wide: int, before: Line | None = None) -> list[Line]:
        """The promising ways to finish the turn, best first. `wide` is how many trips or pieces."""
        past, luck = (before.turns, before.luck) if before else ((), 0.0)
        found: dict[Route, Line] = {}
        for route, end, is_open in self._endings(state, wide):
            value = self.worth(end, len(past)) + luck
            if end.is_over and not (past or is_open) and score(end)[0].faction is self.faction:
                value += _LOSS
            if route not in found or value > found[route].value:
                found[route] = Line(value, end, (*past, route), luck, is_open)
        lines = sorted(found.values(), key=VALUE, reverse=True)
        if self.rng:
            # A lucky deal puts a risk in front, so the first few are tried on other deals.
            for rank, line in enumerate(lines[:wide]):
                if line.open and line.value > lines[0].value - wide:
                    others = [self._again(state, line) for _ in range(2 * wide - 2 - bool(past))]
                    change = (sum(others) + line.value) / (len(others) + 1) - line.value
                    lines[rank] = line._replace(value=line.value + change, luck=luck + change)
            lines = sorted([x for n, x in enumerate(lines) if n < wide or not x.open], key=VALUE)[
                ::-1
            ]
        return lines

    def _again(self, state: State, line: Line) -> float:
        assert self.rng
        deal = determinize(observe(state, self.faction), self.rng.getrandbits(48))
        return self.finished(deal, line.turns[-1], len(line.turns) - 1).value + line.luck

    def finished(self, state: State, route: Route, depth: int = 0) -> Line:
        """The best end to a turn that begins with these moves, as far as this deal allows them."""
        turn = state.turn
        for move in route:
            while state.to_act not in (None, self.faction) and state.turn == turn:
                state = apply_unchecked(state, reflex(state))
            if move not in legal_moves(state) or state.turn != turn:
                break
            if move is END_TURN:
                return Line(self.worth(end := self._ended(state), depth), end, (route,))
            state = apply_unchecked(state, move)
        ends = [end for _, end, _ in self._endings(state, 1)] if state.turn == turn else [state]
        return max([Line(self.worth(end, depth), end, (route,)) for end in ends], key=VALUE)

    def deepen(self, lines: Iterable[Line], width: int, depth: int) -> Line:
        """The best line after so many more turns, keeping the best few at each."""
        beam = list(lines)
        for _ in range(depth):
            beam = [longer for line in distinct(beam, width) for longer in self.following(line)]
        return max(beam, key=VALUE)

    def following(self, line: Line, wide: int = 2) -> list[Line]:
        """The line with each promising next turn."""
        state = line.state
        if END_TURN in legal_moves(state):
            state = apply_unchecked(state, END_TURN)
        while not state.is_over and (
            state.phase is not Phase.SECTION or state.to_act != self.faction
        ):
            passes = state.phase is Phase.SECTION
            state = pass_turn(state) if passes else apply_unchecked(state, reflex(state))
        if not state.is_over:
            return self.turns(state, wide, line)
        if state is line.state:
            return [line]
        return [
            line._replace(state=state, value=self.worth(state, len(line.turns) - 1) + line.luck)
        ]

    def _ended(self, state: State) -> State:
        """Some goals of the modules give their star only as the turn ends."""
        if state.modules and len(state.players[self.valuer.seat].stars) >= MOST_STARS - 2:
            after = apply_unchecked(state, END_TURN)
            if len(after.players[self.valuer.seat].stars) == MOST_STARS:
                return after
        return state

    def _endings(self, start: State, wide: int) -> Iterator[tuple[Route, State, bool]]:
        stack: list[tuple[State, Route, bool]] = [(start, (), False)]
        scouts: dict[Section | None, Scout] = {}
        seen = set()
        while stack:
            state, route, is_open = stack.pop()
            if (
                state.turn != start.turn
                or state.is_over
                or (start.on_turn is not self.faction and route)
            ):
                yield route, state, is_open
                continue
            if state.to_act is not self.faction:
                stack.append((apply_unchecked(state, reflex(state)), route, is_open))
                continue
            is_open |= (
                state.phase in UNFORESEEN and state.phase is not start.phase and bool(self.rng)
            )
            if state.phase in (Phase.MOVE, Phase.BOTTOM) and not is_open:
                # The same trips in another order.
                if (trips := (state.players[self.valuer.seat], frozenset(route))) in seen:
                    continue
                seen.add(trips)
            for moves in self._choices(state, route, scouts, 1 if is_open else wide):
                if moves[0] is END_TURN:
                    yield (route if is_open else route + moves), self._ended(state), is_open
                    continue
                after, played = state, list[Move]()
                for move in moves:
                    if move in legal_moves(after) and (not played or after.phase is Phase.STEP):
                        after = apply_unchecked(after, move)
                        played.append(move)
                if len(moves) > 1 and after.phase is Phase.STEP and PASS in legal_moves(after):
                    after = apply_unchecked(after, PASS)
                    played.append(PASS)
                stack.append((after, route if is_open else (*route, *played), is_open))

    def _choices(
        self, state: State, route: Route, scouts: dict[Section | None, Scout], wide: int
    ) -> Sequence[Route]:
        phase, me = state.phase, state.players[self.valuer.seat]
        moves = sensible_moves(state)
        if len(moves) == 1:
            return [(moves[0],)]
        if phase is Phase.MOVE:
            moved = sum([move.verb is Verb.PICK for move in route])
            most = 2 * wide if not moved else (wide + 1) // 2 if moved == 1 else 1
            if me.section not in scouts:
                scouts[me.section] = Scout(Portrait(self.valuer, state))
            return scouts[me.section].routes(state, moves, most) or [(moves[0],)]
        if phase in BETWEEN_ACTIONS:
            met = [move for move in moves if move.verb is Verb.OBJECTIVE]
            if met and phase is not Phase.BOTTOM and len(me.stars) < MOST_STARS - 2:
                moves = met[:1]
        elif phase in _SHORTLISTED or (phase in _SEARCHED and len(moves) > 14):
            if moves not in self._shortlists:
                worths = {move: self.worth(self._gained(state, move)) for move in moves}
                self._shortlists[moves] = sorted(moves, key=worths.__getitem__, reverse=True)
            moves = [*self._shortlists[moves][: max(1, wide - 1)], *[PASS] * (PASS in moves)]
        elif phase is Phase.CHOICE and me.section is Section.TRADE:
            # Two kinds are worth a trade only if one of them completes a cost.
            wants = Portrait(self.valuer, state).wants
            last = [kind for terrain, kind in YIELDS.items() if wants[terrain][1] == 1]
            pairs = [x for x in moves if x.verb is Verb.COLLECT and len({*x.args}) == 2]
            moves = [x for x in moves if x not in pairs or x.args[0] in last or x.args[1] in last]
        elif phase is Phase.PAY and moves[0].verb is not moves[-1].verb:
            cards = [move for move in moves if move.verb is Verb.PAY_CARD]
            moves = [reflex(state), cards[0]]
        elif phase not in _SEARCHED:
            moves = [reflex(state)]
        return [(move,) for move in moves]

    def _gained(self, state: State, move: Move) -> State:
        """With what comes of the move by itself, such as a recruit's bonus."""
        state = apply_unchecked(state, move)
        if state.phase in (Phase.GAIN, Phase.PLACE) and state.to_act is self.faction:
            return apply_unchecked(state, reflex(state))
        return state


def distinct(lines: Iterable[Line], width: int) -> list[Line]:
    """The best few. Lines that differ only in their details would crowd the others out."""
    crowds: dict[object, int] = {}
    ranked: list[tuple[float, int, Line]] = []
    for line in {round(x.value, 3): x for x in sorted(lines, key=VALUE, reverse=True)}.values():
        plan = tuple([route[:1] for route in line.turns])
        crowds[plan] = crowds.get(plan, -1) + 1
        ranked.append((0.7 * crowds[plan] - line.value, len(ranked), line))
    return [line for *_, line in sorted(ranked)[:width]]
