"""Invaders from Afar."""
