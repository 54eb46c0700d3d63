"""What an event decides from outside the game (end.called, score.adjustment)."""

from typing import Literal

import attrs

from ..components.names import Ending, Faction, Section
from ..errors import BrokenRule
from ..model.agenda import TO_NEXT_TURN, Job
from ..model.draft import edit, fire, freeze, task, thaw
from ..model.position import Position
from ..model.state import State, Who, require_state, seat_of
from ..model.values import whole
from ..rules.ending import end_game, why_over
from .corrections import correct, require_between_turns
from .play import run_on

#: What has been decided but not yet carried out. All else that is pending is dropped.
_SETTLED = (Job.DISPLACE, Job.ROUT, Job.STARS)


def _call(state: State, ending: Ending, seat: int) -> State:
    if state.is_over:
        raise BrokenRule(why_over(state))
    game = thaw(state)
    fire(game, "call_time" if ending is Ending.TIME else "resign")
    for job in state.agenda:
        run = state.rules.jobs[job.job.number].run
        if run and job.job in _SETTLED and not game.is_over:
            run(game, job)
    if not game.is_over:
        if ending is Ending.RESIGNATION:
            game.table = attrs.evolve(game.table, resigned=state.players[seat].faction)
        end_game(game, ending, seat)
    game._moves = ()
    return freeze(game)


def call_time(state: State) -> State:
    """End a game as it stands. A combat that is not yet decided is undone.

    Raises:
        ScytheError: If the game is over already.
    """
    require_state(state)
    return _call(state, Ending.TIME, state.active)


def resign(state: State, faction: Who) -> State:
    """End a game as `call_time` does, with this player in the last place."""
    require_state(state)
    return _call(state, Ending.RESIGNATION, seat_of(state, faction))


def pass_turn(state: State) -> State:
    """Pass over the turn that is about to begin. Nothing changes, and any section may follow it.

    It stands for a turn that nobody wrote down, and is the null move of a search.

    Raises:
        ValueError: If the state is in the middle of a turn.
        ScytheError: If the game is over.
    """
    require_between_turns(state)
    if state.is_over:
        raise BrokenRule(why_over(state))
    return break_off(state, None, "pass_turn")


def break_off(state: State, section: Section | None, trigger: str = "break_off") -> State:
    """Drop the rest of a turn, between two of its actions. It counts as one with this section."""
    game = thaw(state)
    fire(game, trigger)
    edit(game, game.active).section = section
    game.agenda = (task(TO_NEXT_TURN),)
    run_on(game)
    return freeze(game)


def adjust(state: State, faction: Who, coins: int) -> State:
    """Change a player's final total, as a referee may, during the game or after it."""
    require_state(state)
    changes, name = dict(state.table.adjustments), state.player(faction).faction
    changes[name] = whole(changes.get(name, 0) + whole(coins, "coins"), "coins")
    adjustments = tuple(sorted(each for each in changes.items() if each[1]))
    game = thaw(state)
    fire(game, "adjust")
    game.table = attrs.evolve(state.table, adjustments=adjustments)
    return freeze(game)


@attrs.frozen
class Ruling:
    """A step of `Match.history` that is no move. Called on a state, it gives the next.

    Attributes:
        kind: The name of the function that makes it.
        faction: Who resigns, or whose total is adjusted by `coins`.
        position: For a correction. In a history it is the whole position that resulted.
    """

    kind: Literal["call_time", "resign", "adjust", "pass_turn", "correct"]
    faction: Faction | None = None
    coins: int = 0
    position: Position | None = attrs.field(default=None, hash=False, repr=False)

    def __call__(self, state: State) -> State:
        match self.kind:
            case "call_time":
                return call_time(state)
            case "resign":
                return resign(state, self.faction)
            case "adjust":
                return adjust(state, self.faction, self.coins)
            case "pass_turn":
                return pass_turn(state)
            case "correct":
                return correct(state, self.position)  # type: ignore[arg-type]
        raise ValueError(f"there is no ruling called {self.kind!r}")
