"""Between the two implementations: a state as a world, and all that the engine can make of it."""

import scythe_rules as sr

from .world import AUTOMA, FACTIONS, RESOURCES, Side, Solo, World, plus


def _side(player):
    units = [("mech", at) for at in player.mechs] + [("worker", at) for at in player.workers]
    faction = FACTIONS[player.faction]
    innate = [] if player.mat in AUTOMA["trackers"] else [faction["ability"]]
    own = {
        "units": plus(units, ("character", player.character)),
        "structures": plus(player.structures.items()),
        "abilities": plus(player.abilities, *innate),
        "home": f"{player.faction}-base",
        "slots": plus(player.slots or faction["mechs"]),
        "traps": tuple((trap.space, trap.penalty, trap.armed) for trap in player.traps),
    }
    names = [name for name in Side._fields if name not in Side._field_defaults]
    return Side(*[own[name] if name in own else getattr(player, name) for name in names])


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


def _world_of(state):
    sides = tuple(map(_side_of, state.players))
    me = sides[state.active]
    # The engine lifts the token just before the card is drawn; the naive rules just after.
    lifted = [me.character] if state.phase == "reveal" else []
    attacks = [
        (attack.unit, attack.origin, attack.target, attack.cargo)
        for attack in (state.movement.attacks if state.movement else ())
        if sum(attack.target in side.fighters for side in sides) == 2
    ]
    world = World(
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
        state.cards.objective_deck,
        state.modules,
    )
    table = state.table
    return (
        _with_modules(world, state)
        if state.parts or table.bids or table.ending or table.adjustments
        else world
    )


def _with_modules(world, state):
    table, sides = state.table, []
    for seat, side in enumerate(world.sides):
        facts = {k: v for part in state.parts for k, v in part.facts(state, seat).items()}
        sides.append(
            side._replace(
                home=dict(table.bases).get(side.faction, side.home),
                encounters=sum(facts.get("encounters", ())),
                rivals=sr.queries.rivals(state, side.faction),
                influence=sr.queries.influence_held(state, side.faction),
                own_cards=facts.get("factory-cards", ()),
                past_factory=any(facts.get("past-factory", ())),
                bid=state.bids.get(side.faction, 0),
                adjustment=dict(table.adjustments).get(side.faction, 0),
                resigned=table.resigned == side.faction,
            )
        )
        if side.is_automa:
            played, fought = facts["played"], frozenset(facts["fought"])
            top = played[-1] if played else None
            world = world._replace(solo=Solo(*facts["marker"], frozenset(played), top, fought))
    lying = frozenset(sr.queries.influence(state))
    return world._replace(sides=tuple(sides), goals=table.goals, lying=lying)


world_of = _Memo(_world_of)


def explore(state, move, until, limit, listed=sr.legal_moves):
    """Every state in one of the phases `until`, or at the end, that first follows the move.

    Nothing if the move is not legal, and None if there are over `limit` states on the way.
    """
    if move not in sr.legal_moves(state) and move.verb is not sr.Verb.STATED:
        return []
    try:
        stack, seen, ends = [sr.apply(state, move)], set(), []
    except sr.IllegalMove:
        assert move.verb is sr.Verb.STATED
        return []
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
            moves = listed(state)
            assert moves, f"a dead end: {state!r}"
            stack += [sr.apply(state, each) for each in moves]
    return ends


def some_ends(state, move, until, rng, listed):
    """Where a few random ways through a large action lead, each with the loads that it carried."""
    for _ in range(10):
        end, loads = sr.apply(state, move), set()
        while not end.is_over and end.phase not in until:
            step = rng.choice(listed(end))
            if step.verb == "step":
                loads.add(plus(end.movement.cargo))
            end = sr.apply(end, step)
        yield end, frozenset(loads)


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
    faults = [
        f"the engine {fault} {len(worlds)} outcomes, such as "
        + str(min((differences(world, start) for world in worlds), key=len))
        for fault, worlds in (("lacks", naive - engine), ("adds", engine - naive))
        if worlds
    ]
    if faults:
        raise AssertionError("\n".join([*faults, f"from {start}"]))
