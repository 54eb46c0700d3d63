"""One game between bots. The state stays here, and a bot sees only its observations."""

from __future__ import annotations

import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..components.names import Faction
from ..engine.play import apply
from ..engine.views import observe
from ..errors import IllegalMove
from ..model.moves import Move
from ..model.state import State
from .baselines import Bot
from .entrants import Entrant, maker_of

#: Invitations to bribe can go on for ever. Without them a turn has some dozens of decisions.
MOST_DECISIONS = 10_000
_MOST_TEXT = 300
_LIBRARY = __name__.partition(".")[0]


class Failure(NamedTuple):
    seat: int
    reason: str


class Foul(Exception):
    pass


def play_game(
    state: State, entrants: Sequence[Entrant], seeds: Sequence[int], max_turns: int
) -> tuple[list[Move], State, Failure | None]:
    """Play a seeded game with an entrant in each seat. Returns the moves and where they led."""
    makers = [maker_of(entrant) for entrant in entrants]
    bots: list[Bot] = []
    moves: list[Move] = []
    for make, seed in zip(makers, seeds, strict=True):
        try:
            bots.append(make(seed))
        except (Exception, SystemExit) as error:
            return moves, state, Failure(len(bots), f"could not start: {raised(error)}")
    turn_began = 0
    while state.actor is not None and state.turn < max_turns:
        faction = state.players[state.actor].faction
        try:
            move, after = decide(bots[state.actor], state, faction)
        except Foul as foul:
            return moves, state, Failure(state.actor, str(foul))
        moves.append(move)
        if after.turn > state.turn:
            turn_began = len(moves)
        state = after
        if len(moves) - turn_began >= MOST_DECISIONS:
            reason = f"did not end its turn in {MOST_DECISIONS} decisions"
            return moves, state, Failure(state.active, reason)
    return moves, state, None


def decide(bot: Bot, state: State, faction: Faction) -> tuple[Move, State]:
    observation = observe(state, faction)
    try:
        move: object = bot.choose(observation)
    except (Exception, SystemExit) as error:
        raise Foul(raised(error)) from None
    if not isinstance(move, Move):
        raise Foul(f"returned {type(move).__name__}, not a Move")
    try:
        return move, apply(state, move)
    except IllegalMove as error:
        raise Foul(f"played the illegal move '{move}': {error}") from None


def raised(error: BaseException) -> str:
    """The exception on one line, with the last place that it passed outside this library."""
    text = " ".join("".join(traceback.format_exception_only(error)).split())[:_MOST_TEXT]
    place = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        # By module and not by path, since a compiled module's path is that of its build.
        if str(frame.f_globals.get("__name__")).partition(".")[0] != _LIBRARY:
            place = f" ({Path(frame.f_code.co_filename).name}, line {line})"
    return f"raised {text}{place}"
