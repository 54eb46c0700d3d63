"""Score sheets: from `rows` and `columns` to `seats`, and from their `entries` to `games`."""
