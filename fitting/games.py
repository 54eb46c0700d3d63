"""The games that the weights are fitted to."""

import scythe_rules as sr
from scythe_rules import bots
from scythe_rules.bots import lineups
from scythe_rules.bots.baselines import COMMITTING
from scythe_rules.bots.lines import WIN, Search, reflex
from scythe_rules.bots.valuation import TURN, Portrait, Valuer

MOST_ROUNDS = 30
#: A number of players, or a level of the Automa.
TABLES = [2] * 6 + [1, 3, 4, 4] + ["automa", "automaszyna"] * 4 + ["autometta", "ultimaszyna"]
#: In coins: the error with which a learner chooses, so that it tries more than its favourite.
NOISE = 0.3


def deal(rng, tables=TABLES):
    table = rng.choice(tables)
    size, levels = (table, []) if isinstance(table, int) else (1, [sr.Mat(table)])
    lineup = lineups.lineup_of((), (), (), levels)
    pairs = lineup.deal(size, levels[0] if levels else None, rng.getrandbits(48))
    return lineup.start(pairs, rng.getrandbits(48))


def total(state, faction):
    return next(each.total for each in sr.score(state) if each.faction is faction)


class Race(Search):
    """Ends a game whenever it can. No input shows who leads, so none could explain a wait."""

    def worth(self, state, depth=0):
        if len(state.player(self.faction).stars) == 6:
            return 100 + total(state, self.faction)
        return super().worth(state, depth)


class Learner(bots.MCTSBot):
    """Looks no further than its turn."""

    def __init__(self, weights, seed):
        super().__init__(seed=seed)
        self.weights = weights

    def _plan(self, observation):
        state = sr.determinize(observation, self._rng.getrandbits(48))
        if state.phase in COMMITTING:
            return (reflex(state),)
        race = Race(state, observation.faction, self._rng)
        race.valuer.weights = self.weights
        lines = race.turns(state, 2)[:6]
        return max(lines, key=lambda line: line.value + self._rng.gauss(0, NOISE)).turns[0]


def played(state, make_bot):
    """The first state, each one in which a turn is about to end, and the last."""
    players, states = {each.faction: make_bot() for each in state.players}, [state]
    while not state.is_over and state.round <= MOST_ROUNDS:
        move = players[state.to_act].choose(sr.observe(state, state.to_act))
        states += [state] if move is sr.parse_move("end turn") else []
        state = sr.apply(state, move)
    return [*states, state]


def careers(states):
    """For each player: the facts after each turn, and what the last of those led to."""
    first, *middle, last = states
    for seat, player in enumerate(last.players):
        if player.mat not in lineups.LEVELS:
            own = [first, *(each for each in middle if each.on_turn is player.faction)]
            facts = [Portrait(Valuer(each, seat, None), each).facts for each in own]
            result = total(last, player.faction) + (WIN - TURN) * (len(player.stars) == 6)
            yield facts, result if last.is_over else None


def judged(rng, games):
    """From games of `mcts:1`: the start of each turn, with each seat's share of the win."""
    for _ in range(games):
        start = deal(rng, [each for each in TABLES if each != 1])
        *states, last = played(start, lambda: bots.MCTSBot(budget=1, seed=rng.getrandbits(48)))
        winners = [each.faction for each in sr.score(last) if each.place == 1]
        won = [(each.faction in winners) / len(winners) for each in last.players]
        starts = [start, *(sr.apply(each, sr.parse_move("end turn")) for each in states[1:])]
        yield [each for each in starts if each.phase == "section"], won
