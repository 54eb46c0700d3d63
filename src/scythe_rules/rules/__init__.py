"""The rules. Comments name them by the ids of docs/rules.md.

A function that takes a `State` only reads. One that takes a `Draft` carries out a move, and may
assume that the move is legal. `engine.py` ties them to the phases.
"""
