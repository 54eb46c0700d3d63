"""The seeds of generated games: the same in every quick run, and fresh in every long one."""

first = 0


def seeds(count):
    return range(first, first + count)
