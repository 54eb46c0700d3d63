"""A second implementation of docs/rules.md, in plain sets and loops, to compare the engine with.

It imports nothing from `scythe_rules`, and reads only the three component files. Where the engine
asks for one small decision at a time, a function here returns every world that a whole action can
lead to.
"""
