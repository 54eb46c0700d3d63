"""A second implementation of the manual's rules, in plain sets and loops, to judge the engine by.

It imports nothing from `scythe_rules`, and reads only the four component files. Where the engine
asks for one small decision at a time, a function here returns every world that a whole action can
lead to.
"""
