"""One game between bots. The state stays here, and a bot sees only its observations."""

import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from .. import Faction, IllegalMove, Move, State, apply, events, observe
from .baselines import Bot
from .entrants import Entrant, maker_of

#: Invitations to bribe can go on for ever. Without them a turn has some dozens of decisions.
MOST_DECISIONS = 10_000
_MOST_TEXT = 300
_LIBRARY = __name__.partition(".")[0]


class Failure(NamedTuple):
    faction: Faction
    reason: str


class Foul(Exception):
    pass


def play_game(
    state: State, entrants: Mapping[Faction, tuple[Entrant, int]], max_turns: int
) -> tuple[list[Move], State, Failure | None]:
    """Play a seeded game, each entrant with its seed. Returns the moves and where they led."""
    bots: dict[Faction, Bot] = {}
    moves: list[Move] = []
    for faction, (entrant, seed) in entrants.items():
        make = maker_of(entrant)
        try:
            bots[faction] = make(seed)
        except (Exception, SystemExit) as error:
            return moves, state, Failure(faction, f"could not start: {raised(error)}")
    turn_began = 0
    while state.to_act and state.turn < max_turns:
        try:
            move, after = decide(bots[state.to_act], state, state.to_act)
        except Foul as foul:
            return moves, state, Failure(state.to_act, str(foul))
        for faction, bot in bots.items():
            try:
                tell(bot, state, move, faction)
            except Foul as foul:
                return moves, state, Failure(faction, str(foul))
        moves.append(move)
        if after.turn > state.turn:
            turn_began = len(moves)
        state = after
        if len(moves) - turn_began >= MOST_DECISIONS:
            reason = f"did not end its turn in {MOST_DECISIONS} decisions"
            return moves, state, Failure(state.on_turn, reason)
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


def tell(bot: Bot, state: State, move: Move, faction: Faction) -> None:
    """Let a bot that has the method `hear` know what its player sees of a move."""
    if hear := getattr(bot, "hear", None):
        try:
            for event in events(state, move, faction):
                hear(event)
        except (Exception, SystemExit) as error:
            raise Foul(raised(error)) from None


def raised(error: BaseException) -> str:
    """The exception on one line, with the last place that it passed outside this library."""
    text = " ".join("".join(traceback.format_exception_only(error)).split())[:_MOST_TEXT]
    place = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        # By module and not by path, since a compiled module's path is that of its build.
        if str(frame.f_globals.get("__name__")).partition(".")[0] != _LIBRARY:
            place = f" ({Path(frame.f_code.co_filename).name}, line {line})"
    return f"raised {text}{place}"
