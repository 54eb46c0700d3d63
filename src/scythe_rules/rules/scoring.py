"""What each player has when the game ends (score.total, score.bid)."""

from collections.abc import Sequence

from ..model.state import Player, State, require_state
from ..model.traits import Holdings
from .control import controlled, stock_on
from .ranking import Score, rank, standing, tally
from .tiles import structure_bonus


def _score_of(state: State, player: Player) -> Score:
    has, table = Holdings(controlled(state, player)), state.table
    for change in player._traits.scores:
        change(state, player, has)
    factory = 2 if has.held & state.board._factory.bit else 0
    return tally(
        player.faction,
        popularity=player.popularity,
        coins=player.coins,
        stars=len(player.stars),
        territories=has.held.bit_count() + factory + has.further_territories,
        resources=sum(stock_on(state, has.held)) if has.scores_resources else 0,
        structure_bonus=structure_bonus(state, player),
        encounter_bonus=has.encounter_bonus,
        influence=has.influence,
        bid=dict(table.bids).get(player.faction, 0),
        adjustment=dict(table.adjustments).get(player.faction, 0),
        resigned=player.faction is table.resigned,
    )


def score(state: State) -> Sequence[Score]:
    """Each player's score as it would stand if the game ended now, in ranking order.

    Printing the result gives a table.
    """
    require_state(state)
    scores = [_score_of(state, player) for player in state.players]
    keys = [
        standing(each, len(player.workers + player.mechs) + player._built.bit_count(), player.power)
        for each, player in zip(scores, state.players, strict=True)
    ]
    return rank(scores, keys)
