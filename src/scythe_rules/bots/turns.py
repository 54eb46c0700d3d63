"""The promising ways to finish a turn: as the rules of thumb would, or straying a little."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from .. import Move, Phase, State, apply_unchecked, legal_moves, score
from ..components.mats import MOST_STARS
from ..engine.search import UNFORESEEN, distinct_moves
from ..model.moves import END_TURN, PASS
from .appraisal import Appraisal
from .fights import FIGHTING, risk_of
from .lineups import without_automa
from .plans import IN_ANY_ORDER, Route, plans
from .prices import GUESSED

#: With so many stars, one decision may end the game.
NEAR_THE_END = MOST_STARS - 2
#: How many choices are tried in a phase, and the toll in coins for any but the best.
_FORKS = {
    **dict.fromkeys((Phase.SECTION, *FIGHTING), (5, 0.0)),
    **dict.fromkeys((Phase.MOVE, Phase.CHOICE, Phase.ENCOUNTER), (5, 0.4)),
    **dict.fromkeys((Phase.RESOURCES, Phase.PRODUCE, Phase.BOTTOM, Phase.PAY), (3, 1.0)),
    **dict.fromkeys((Phase.UPGRADE, Phase.DEPLOY, Phase.BUILD, Phase.ENLIST), (4, 1.5)),
}
_LAST_RESORT, _MOST_LOSSES = 20.0, 100


class Ending(NamedTuple):
    """A turn that is about to end, or that has ended the game."""

    #: The player's decisions, as far as they can be planned.
    route: Route
    end: Appraisal
    #: Whether it ran into a card or a combat, and what bad luck in combat costs on average.
    is_open: bool = False
    risk: float = 0.0


def _offered(state: State) -> Sequence[Move]:
    return legal_moves(state) if state.phase in IN_ANY_ORDER else distinct_moves(state)


def reflex(state: State) -> Move:
    """What the rules of thumb choose for whoever has to decide."""
    moves = _offered(state)
    if len(moves) == 1 or state.to_act is None:
        return moves[len(moves) // 2]
    return plans(Appraisal(state, state.to_act, GUESSED.at(state)), moves)[0][1][0]


def is_lost(now: Appraisal) -> bool:
    places = score(now.state) if now.state.is_over else ()
    return any(each.faction is now.faction and each.place > 1 for each in places)


def ended(now: Appraisal) -> Appraisal:
    """Some goals of the modules give their star only as the turn ends."""
    if len(now.me.stars) >= NEAR_THE_END and without_automa(now.state.modules):
        after = apply_unchecked(now.state, END_TURN)
        if len(after.player(now.faction).stars) == MOST_STARS:
            return now.after(after)
    return now


def endings(start: Appraisal, wide: int, foresees: bool = False) -> Iterator[Ending]:
    """So many, with those that stray least first. One that loses the game is not counted.

    A route stops where the real game may go otherwise than this deal, unless one `foresees` it.
    """
    first, order, losses = start.state, count(), 0
    forks = [(0.0, next(order), start, Route(), Route(), list[Route]())]
    while forks and wide and losses < _MOST_LOSSES:
        strayed, _, now, route, plan, spurned = heappop(forks)
        state, is_open, risk = now.state, False, 0.0
        while not state.is_over and state.turn == first.turn and plan != (END_TURN,):
            if plan:
                state, played = _carried_out(state, plan)
                route, plan = route if is_open else route + played, ()
                if first.on_turn is not now.faction:
                    break  # In an opponent's turn there is only this decision to make.
                if state.phase is Phase.BATTLE and not is_open:
                    risk = risk_of(now.after(state))
                news = state.phase in UNFORESEEN and state.phase is not first.phase
                is_open |= (news or first.phase in FIGHTING) and not foresees
            elif state.to_act is not now.faction:
                state = apply_unchecked(state, reflex(state))
            elif len(moves := _offered(state)) == 1:
                plan = (moves[0],)
            else:
                now = now.after(state)
                regrets, found = zip(*_choices(now, moves, wide > 1, spurned), strict=True)
                plan = found[0]
                # A fork never comes back to a better choice, or it would only change the order.
                for rank in range(1, 1 if is_open else len(found)):
                    fork = now, route, found[rank], [*spurned, *found[:rank]]
                    heappush(forks, (strayed + regrets[rank], next(order), *fork))
        end = ended(now.after(state)) if plan == (END_TURN,) else now.after(state)
        lost = is_lost(end)
        wide, losses = wide - (not lost), losses + lost
        yield Ending(route if is_open else route + plan, end, is_open, risk)


def _choices(
    now: Appraisal, moves: Sequence[Move], forks: bool, spurned: list[Route]
) -> Iterator[tuple[float, Route]]:
    """The best plans first, each with how far it strays from the first."""
    width, toll = _FORKS.get(now.state.phase, (1, 0.0)) if forks else (1, 0.0)
    # Near the end, any choice may be the one that does not lose.
    most = max(width, len(moves)) if len(now.me.stars) >= NEAR_THE_END else width
    found = plans(now, moves, most + len(spurned))
    found = [each for each in found if each[1] not in spurned][:most] or found[:1]
    # Every section deserves a try before the details of one do.
    scale = 0.15 if now.state.phase is Phase.SECTION else 0.4
    for rank, (worth, plan) in enumerate(found):
        yield (toll if rank < width else _LAST_RESORT) + scale * (found[0][0] - worth), plan


def _carried_out(state: State, plan: Route) -> tuple[State, Route]:
    """A plan as far as it proves legal, with the moves that were played."""
    played: list[Move] = []
    for move in plan:
        if played and move not in legal_moves(state):
            break
        state = apply_unchecked(state, move)
        played.append(move)
    if state.phase is Phase.STEP and len(plan) > 1 and PASS in legal_moves(state):
        return apply_unchecked(state, PASS), (*played, PASS)
    return state, tuple(played)
