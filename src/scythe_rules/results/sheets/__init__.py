"""Score sheets: from lines to `rows`, by `tables` and `columns` to `entries`, and so to `games`."""
