"""From what speaks for each player to the chance to win."""

import numpy as np

#: The positions of one game are much alike, so the prior must be strong to be felt.
PRIOR = 5_000


def fit_odds(samples):
    """Softmax regression by Newton's method. A sample is each seat's signs and share of the win."""
    names = sorted({name for seats, _ in samples for seat in seats for name in seat})
    tables = [
        (np.array([[seat.get(name, 0) for name in names] for seat in seats]), np.array(won))
        for seats, won in samples
    ]
    weights = np.zeros(len(names))
    for _ in range(8):
        slope, curve = -PRIOR * weights, PRIOR * np.eye(len(names))
        for table, won in tables:
            shares = np.exp(table @ weights - (table @ weights).max())
            shares /= shares.sum()
            centred = table - shares @ table
            slope += table.T @ (won - shares)
            curve += centred.T * shares @ centred
        weights += np.linalg.solve(curve, slope)
    return {name: round(weight, 4) for name, weight in zip(names, weights, strict=True)}
