"""Between the two implementations: a state as a world, and all that the engine can make of it."""

import scythe_rules as sr

from .world import MATS, RESOURCES, Side, World, plus


def _side(player):
    units = [("mech", at) for at in player.mechs] + [("worker", at) for at in player.workers]
    own = {
        "units": plus(units, ("character", player.character)),
        "structures": plus(player.structures.items()),
        "abilities": plus(player.abilities, MATS["factions"][player.faction]["ability"]),
        "traps": tuple((trap.space, trap.penalty, trap.armed) for trap in player.traps),
    }
    return Side(*[own[name] if name in own else getattr(player, name) for name in Side._fields])


class _Memo:
    """Most parts of a state are shared with the one before, and are translated only once."""

    def __init__(self, translate):
        self.translate, self.known = translate, {}

    def __call__(self, part):
        if id(part) not in self.known:
            if len(self.known) > 500:
                self.known.clear()
            self.known[id(part)] = part, self.translate(part)
        return self.known[id(part)][1]


def _tokens(stocks):
    return plus(
        (space, kind)
        for space, stock in zip(_SPACES, stocks, strict=True)
        if any(stock)
        for kind, count in zip(RESOURCES, stock, strict=True)
        for _ in range(count)
    )


_SPACES = tuple(sr.Space)
_side_of, _goods_of = _Memo(_side), _Memo(_tokens)


def world_of(state):
    sides = tuple(map(_side_of, state.players))
    me = sides[state.active]
    # The engine lifts the token just before the card is drawn; the naive rules just after.
    lifted = [me.character] if state.phase == "reveal" else []
    attacks = [
        (attack.unit, attack.origin, attack.target, attack.cargo)
        for attack in (state.movement.attacks if state.movement else ())
        if sum(attack.target in side.fighters for side in sides) == 2
    ]
    return World(
        sides,
        state.active,
        _goods_of(state.stocks),
        frozenset([*state.encounters, *lifted]),
        state.deck,
        state.discards,
        state.factory_offer,
        state.bonus,
        state.used,
        state.routed,
        plus(attacks),
        state.is_over,
    )


def explore(state, move, until, limit):
    """Every state in one of the phases `until`, or at the end, that first follows the move.

    Nothing if the move is not legal, and None if there are over `limit` states on the way.
    """
    if move not in sr.legal_moves(state):
        return []
    stack, seen, ends = [sr.apply(state, move)], set(), []
    while stack:
        state = stack.pop()
        size = len(seen)
        seen.add(state)
        if len(seen) == size:
            continue
        if size > limit:
            return None
        if state.is_over or state.phase in until:
            ends.append(state)
        else:
            moves = sr.legal_moves(state)
            assert moves, f"a dead end: {state!r}"
            stack += [sr.apply(state, each) for each in moves]
    return ends


def differences(world, other):
    """The fields in which `world` differs from `other`."""
    found = {name: a for name, a, b in zip(World._fields, world, other, strict=True) if a != b}
    found.pop("sides", None)
    for mine, theirs in zip(world.sides, other.sides, strict=True):
        for name, a, b in zip(Side._fields, mine, theirs, strict=True):
            if a != b:
                found[f"{mine.faction} {name}"] = a
    return found


def assert_same(start, engine, naive):
    for fault, worlds in (("lacks", naive - engine), ("adds", engine - naive)):
        if worlds:
            example = min((differences(world, start) for world in worlds), key=len)
            raise AssertionError(
                f"the engine {fault} {len(worlds)} outcomes, such as {example}\nfrom {start}"
            )
