"""The compiled build: the busiest modules of the package, put through Cython unchanged.

docs/architecture.md says how it works. Nothing here is installed, and nothing here is a rule.
"""
