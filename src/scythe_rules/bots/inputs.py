"""What is weighed. Each function turns one small fact about a player into the names of inputs."""

from ..components import factory_card

Names = list[str]


def ladder(name: str, count: float, top: int, rung: int = 1) -> Names:
    """One input for each rung that a count has reached, so that like counts are judged alike."""
    return [f"{name} {level}" for level in range(rung, min(int(count), top) + 1, rung)]


def named(kind: str, *names: object) -> Names:
    return [f"{kind} {name}" for name in names]


def track(name: str, count: int, top: int, for_a_star: bool) -> Names:
    return ladder(name, count, top) + ladder(f"{name} for a star", count * for_a_star, top)


def clock(effort: int, deadline: int) -> Names:
    """`effort` is left to the player's own sixth star, and `deadline` to the nearest opponent's."""
    names = ladder("deadline", deadline, 14, 2) + ladder("effort", effort, 8)
    return ["always", *names, *ladder("behind", effort - deadline, 12, 2)]


def amount(name: str, count: int) -> Names:
    return [name] * count


def engine(time: int, upgrades: int, mechs: int, recruits: int) -> Names:
    """What pays off in each turn that is left."""
    counts = {"upgrades": upgrades, "mechs": mechs, "recruits": recruits}
    return [f"{name} in time" for name, count in counts.items() for _ in range(count * time // 3)]


def upkeep(workers: int, no_power: bool, unloved: bool, no_coins: bool, stage: int) -> Names:
    idle = (workers >= 4 and no_power) or (workers >= 6 and unloved) or (workers == 8 and no_coins)
    return ["cannot produce"] * (idle and stage < 4) + [f"workers at {stage}"] * workers


def earnings(kind: str, count: int, stage: int, band: int) -> Names:
    """What scores at the end, and so counts for more as that nears."""
    return [kind, f"{kind} at {stage}", *[f"{kind} at {stage}, band"] * band] * count


def fame(popularity: int, stage: int) -> Names:
    """How near the next band is."""
    return [f"popularity {x} at {stage}" for x in (3, 5, 6, 7, 9, 11, 12, 13) if popularity >= x]


def card(number: int, barred: bool) -> Names:
    deal = factory_card(number).top
    names = [f"card pays {x}" for x, _ in deal.pay] + [f"card gives {x}" for x, _ in deal.gain]
    return ["card", *names, *["card barred"] * barred]


def column(
    action: str, top: str, coins: int, cost: int, left: int, held: int, barred: bool, star: bool
) -> Names:
    """A section of the mat, with the pieces `left` to it and the resources `held` for it. Its
    `star` is among those nearest."""
    useful, short = min(held, left * cost), max(0, cost - held)
    ready = min(held // cost, left)
    names = ladder(f"{action} left", left, 6) + [f"{action} useful"] * useful
    names += [f"{action} below {top} left"] * left + ["coins left"] * (coins * left // 2)
    names += ladder(f"{action} lacks", left * cost - useful, 16, 2) if star else []
    names += ["star useful"] * (useful * star) + ["star ready"] * (ready * star)
    names += ladder(f"{action} ready", ready, 3) + ladder(f"{top} ready", ready, 2)
    names += [f"{action} costs {cost}"] * left + [f"{top} barred"] * barred
    if left:
        names += [f"{top} short {short}", f"{action} short {short}"]
        names += [f"{top} barred short {short}"] * barred + ["last piece"] * (left == 1 and star)
    else:
        names += [f"{top} done", *["income"] * (coins * (not short)), *["rent"] * (coins // cost)]
    return names


def crew(
    terrain: str, size: int, need: int, short: int, due: bool, star: bool, carried: bool
) -> Names:
    """Workers on one territory. `need` is all that is still wanted from it, and `short` what the
    next piece lacks. It is `due` if Produce itself leads to that piece."""
    useful = min(size, need)
    names = ladder(f"{terrain} crew", size, 4) + ladder(f"{terrain} yield", useful, 4)
    names += ladder("need", need * bool(useful), 9, 3) + ladder("due", useful * due, 3)
    names += [f"enough {due}"] * (0 < short <= useful) + ladder("idle", size - useful, 3)
    return names + ladder("star yield", useful * star, 5) + ladder("carried", size * carried, 4)


def explorer(encounter: int, factory: int, stage: int) -> Names:
    """How near the character is to each."""
    names = ladder("encounter", encounter, 5) + ladder("factory", factory, 5)
    return names + [f"encounter at {stage}"] * encounter + [f"factory at {stage}"] * factory


def hunter(nearness: int, edge: int, centre: int, stage: int) -> Names:
    """A fighter: how near it is to a combat star and to the Factory, and how strong."""
    names = ladder("prey", nearness, 5) + [f"centre at {stage}"] * centre
    return names + ladder(f"edge {nearness >= 4}", (edge + 4) * (nearness >= 2), 8, 2)
