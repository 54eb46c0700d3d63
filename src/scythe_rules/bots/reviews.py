"""Where a recorded game was won and lost."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from random import Random

import attrs

from .. import Faction, Move, Phase, State, Verb, apply, legal_moves, observe, records
from ..engine.search import UNFORESEEN
from ..support.parallel import parallel_map
from .analysis import weighed
from .chances import evaluate
from .mcts import checked_budget, ranked

BUDGET = 12


@attrs.frozen
class TurnReview:
    """One turn, judged by what its player could know.

    Attributes:
        line: The number of its line in the record.
        round: Its round.
        faction: Who played it.
        text: The turn, in clean notation.
        before: The player's chance to win before it. Likewise `after`, which includes its luck.
        loss: How many coins of the final lead it gave away, beside the best turn found.
        better: That turn, or the part from where a card showed, if the loss is beyond the noise.
        chances: Each faction's chance to win after it, as a spectator sees the game.
    """

    line: int
    round: int
    faction: Faction
    text: str
    before: float
    after: float
    loss: float
    better: str | None
    chances: dict[Faction, float]


def review(
    game: records.Game | records.Replay, *, budget: int = BUDGET, executor: Executor | None = None
) -> Iterator[TurnReview]:
    """Lazily, a review of each turn of a record, as far as it is legal.

    Args:
        game: One game from `records.loads`, or its replay.
        budget: As for `analyse`.
        executor: Where to work. The results are the same on any.
    """
    if not isinstance(game, records.Game | records.Replay):
        raise TypeError(f"review takes one game from records.loads, not {type(game).__name__}")
    turns = (records.replay(game) if isinstance(game, records.Game) else game).turns
    shown = [
        (x.line, x.before.on_turn, m.card)
        for x in turns
        for m in x.moves
        if m.verb is Verb.OBJECTIVE
    ]
    return parallel_map(partial(_reviewed, checked_budget(budget), shown), turns, executor)


def _reviewed(
    budget: int, shown: list[tuple[int, Faction, int]], turn: records.PlayedTurn
) -> TurnReview:
    faction, rng, loss, better = turn.before.on_turn, Random(turn.before.turn), 0.0, []
    cards = [card for when, holder, card in shown if holder is faction and when >= turn.line]
    for state, played in _parts(turn):
        seen = observe(_holding(state, cards), faction)
        if len(seen.legal_moves) > 1:
            found = weighed(seen, [played, *ranked(seen, budget, rng)[:2]], budget, rng)
            loss += found[played].loss
            if found[played].loss > found[played].noise:
                better.append((found[played].loss, next(iter(found.values())).turn.text))
    before, after = (evaluate(observe(x, faction))[faction] for x in (turn.before, turn.state))
    facts = turn.line, turn.before.round, faction, turn.text, before, after, loss
    return TurnReview(
        *facts, max(better)[1] if better else None, evaluate(observe(turn.state, None))
    )


def _parts(turn: records.PlayedTurn) -> list[tuple[State, tuple[Move, ...]]]:
    """The player's decisions, cut wherever something new showed. A combat's are not judged."""
    state, parts, fighting = turn.before, list[tuple[State, list[Move]]](), False
    for move in turn.moves:
        if move not in legal_moves(state):
            break  # A later line has named a Trap, which the replay did not have to spring.
        if state.to_act is turn.before.on_turn and turn.before.phase is Phase.SECTION:
            news = state.phase in UNFORESEEN and state.phase is not parts[-1][0].phase
            if not parts or news or (fighting and state.phase in (Phase.BOTTOM, Phase.END)):
                parts.append((state, []))
                fighting = state.phase is Phase.BATTLE
            parts[-1][1].append(move)
        state = apply(state, move)
    return [(start, tuple(moves)) for start, moves in parts if start.phase is not Phase.BATTLE]


def _holding(state: State, shown: list[int]) -> State:
    """A record seldom names objectives. The player held those that show later: guess no other."""
    me = state.player(state.on_turn)
    held = [card for card in shown if card not in me.objectives]
    cards = (*filter(None, me.objectives), *held[: me.objectives.count(0)])
    players = (attrs.evolve(x, objectives=cards) if x is me else x for x in state.players)
    return attrs.evolve(state, players=tuple(players))
