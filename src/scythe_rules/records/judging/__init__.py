"""From the syntax tree of a game to its decisions and its verdict."""
