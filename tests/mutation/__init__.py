"""Mutation testing of `rules/`: run `python -m tests.mutation` (docs/testing.md)."""
