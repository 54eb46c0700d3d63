"""Fits `bots/weights.json` to self-play. Run `python -m fitting`, which needs NumPy."""
