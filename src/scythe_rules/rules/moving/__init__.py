"""The Move action, and what it leads to."""
