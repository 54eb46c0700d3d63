"""Fits `bots/weights.json` to self-play. It needs NumPy."""
