"""Score sheets. `tables` finds each player's cells in `rows`, by the `columns` and their `words`.

`seating` says who played together, `entries` reads their figures, and `games` checks the result.
"""
