"""From the bytes of a file to the syntax tree of each game."""
