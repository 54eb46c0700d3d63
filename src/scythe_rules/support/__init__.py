"""Plumbing that holds no rule of the game."""
