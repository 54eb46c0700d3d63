"""Mutation testing of the rules: run `python -m tests.mutation` (docs/testing.md)."""
