"""The base rules. Comments name them by the ids of docs/rules.md. They name no ability.

A function that takes a `State` only reads. One that takes a `Draft` carries out a move, and may
assume that the move is legal. Beside it, a `why_not` function explains a move that is not on offer:
it decides nothing, and returns None unless it finds a cause. Each file ends with its `RULES`.
"""
