"""Least-squares temporal differences: the weights that make each value agree with the next."""

import numpy as np

from scythe_rules.bots.valuation import TURN

from .guess import GUESS

MOST_INPUTS = 768
LAMBDA = 0.5
#: In coins: the luck of one turn, and how far a weight is expected to lie from its guess.
LUCK, DOUBT = 4.0, 0.4


class Model:
    def __init__(self):
        self.names = {name: number for number, name in enumerate(GUESS)}
        self.guess = np.zeros(MOST_INPUTS)
        self.guess[: len(GUESS)] = list(GUESS.values())
        self.weights = self.guess.copy()
        self.cross, self.square = np.zeros((2, MOST_INPUTS, MOST_INPUTS))
        self.gains = np.zeros(MOST_INPUTS)

    def row(self, facts):
        names = [name for name_inputs, *fact in facts for name in name_inputs(*fact)]
        found = [self.names.setdefault(name, len(self.names)) for name in names]
        return np.bincount(found, minlength=MOST_INPUTS).astype(np.float32)

    def learn(self, careers, memory):
        """Each career is its facts and any result. `memory` is what older games still count for."""
        traces, changes, gains = [], [], []
        for facts, result in careers:
            rows, trace = [self.row(each) for each in facts], 0
            for row, following in zip(rows, [*rows[1:], None], strict=True):
                trace = LAMBDA * trace + row
                if following is not None or result is not None:
                    traces.append(trace)
                    changes.append(row if following is None else row - following)
                    gains.append(result if following is None else -TURN)
        traces, changes = np.array(traces, float), np.array(changes, float)
        error = np.std(changes @ self.weights - gains)
        self.cross = memory * self.cross + traces.T @ changes
        self.square = memory**2 * self.square + traces.T @ traces
        self.gains = memory * self.gains + traces.T @ gains
        # The method of moments, with the guess as a prior.
        weighed = np.linalg.solve(self.square + np.eye(MOST_INPUTS), self.cross).T / LUCK**2
        prior = np.full(MOST_INPUTS, DOUBT**-2)
        prior[0] = 1e-4
        surprise = weighed @ (self.gains - self.cross @ self.guess)
        self.weights = self.guess + np.linalg.solve(weighed @ self.cross + np.diag(prior), surprise)
        return error

    def exported(self):
        return {name: round(self.weights[index], 3) for name, index in sorted(self.names.items())}


def fit_odds(samples):
    """Softmax regression by Newton's method. A sample is each seat's signs and share of the win."""
    names = sorted({name for seats, _ in samples for seat in seats for name in seat})
    tables = [
        (np.array([[seat.get(name, 0) for name in names] for seat in seats]), np.array(won))
        for seats, won in samples
    ]
    # The positions of one game are much alike, so the prior must be strong to be felt.
    weights, prior = np.zeros(len(names)), 20_000
    for _ in range(8):
        slope, curve = -prior * weights, prior * np.eye(len(names))
        for table, won in tables:
            shares = np.exp(table @ weights - (table @ weights).max())
            shares /= shares.sum()
            centred = table - shares @ table
            slope += table.T @ (won - shares)
            curve += centred.T * shares @ centred
        weights += np.linalg.solve(curve, slope)
    return {name: round(weight, 4) for name, weight in zip(names, weights, strict=True)}
