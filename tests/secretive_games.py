"""Games that are full of secrets, and ways to change one secret without the code under test."""

import random
from functools import cache
from itertools import islice

import attrs

import scythe_rules as sr
from scythe_rules import Phase, PlayerPosition, Position, Trap, Verb, records, testing
from scythe_rules.records.recorder import steps_of, transcribe_steps
from scythe_rules.records.syntax import Line, Turn

PAIRS = [("crimea", "industrial"), ("nordic", "militant"), ("togawa", "patriotic")]
#: Three armies around the Factory, with Scout, Traps, and an objective that is soon met.
CROWDED = Position(
    players={
        "crimea": PlayerPosition(
            character="C3",
            mechs=["E4", "E4"],
            abilities=["scout", "speed"],
            power=7,
            hand=[2, 3, 4, 5],
            objectives=[12, 1],
            coins=19,
        ),
        "nordic": PlayerPosition(
            character="D5", mechs=["C5"], abilities=["speed"], power=7, hand=[2, 2, 3, 5]
        ),
        "togawa": PlayerPosition(
            character="F5",
            mechs=["E3"],
            abilities=["toka"],
            power=7,
            hand=[3, 3, 4],
            traps=[Trap("C3", "cards", armed=False), Trap("F4", "power"), Trap("D4", "coins")],
        ),
    }
)


def _eager(state, rng):
    """A random move that prefers whatever makes a secret."""
    moves = sr.sensible_moves(state)
    if state.phase is Phase.STEP:
        others = [p for p in state.players if p.faction is not state.on_turn]
        targets = {sr.Space.D4, *state.encounters}
        targets.update(s for p in others for s in (p.character, *p.mechs))
        targets.update(trap.space for p in others for trap in p.traps)
        keen = [m for m in moves if m.verb is Verb.STEP and m.args[0] in targets]
    else:
        wanted = ("move", "trap", "objective", "pick character", "pick mech")
        keen = [m for m in moves if str(m).startswith(wanted)]
    return rng.choice(keen if keen and rng.random() < 0.8 else moves)


def eager_walk(state, rng):
    while not state.is_over:
        move = _eager(state, rng)
        yield move, (state := sr.apply(state, move))


def seen(state, move, viewer):
    """All that a viewer learns from a move."""
    return sr.events(state, move, viewer), sr.observe(sr.apply(state, move), viewer).state


def line_of(state, moves):
    """One turn in the notation, with every draw named."""
    steps = [step[:2] for step in steps_of(state, moves) if step[0].turn == state.turn]
    return records.dumps(records.Game((Line(Turn("", None, transcribe_steps(steps))),)))


def walk(state, seed, turns):
    rng, states = random.Random(seed), [state]
    while not state.is_over and state.turn < turns:
        state = sr.apply(state, _eager(state, rng))
        states.append(state)
    return states


@cache
def games(chance="seeded"):
    """Every state of a few games, game by game."""
    starts = [sr.new_game(PAIRS, seed=n, chance=chance, position=CROWDED) for n in range(6)]
    played = [walk(start, seed, 15) for seed, start in enumerate(starts)]
    for size, options in ((2, ["base-cards"]), (7, ["bribes"])):
        played.append(walk(sr.new_game(size, seed=1, chance=chance, options=options), size, 28))
    return played


def states(chance="seeded"):
    return [state for game in games(chance) for state in game]


#: What random games with modules seldom come to.
_RARE = [
    {
        "modules": ["automa"],
        "stage": "mid",
        "players": [("togawa", "automa"), ("nordic", "militant")],
    },
    {"modules": ["fenris", "rivals", "war-track"], "stage": "late"},
    {"modules": ["vesna", "rivals"], "stage": "start", "chance": "explicit"},
    {"modules": ["automa"], "chance": "explicit"},
    {"options": ["bribes"], "stage": "late", "chance": "unknown"},
]


def _scripted():
    """Starts, and the moves that lead from them to the rarest phases."""
    fenris = PlayerPosition(character="C3", mechs=["C3"], abilities=["horrify"], base="albion")
    nordic = PlayerPosition(character="A4", workers=["A4", "B5", "D5"], mechs=[], popularity=5)
    onto_token = "move; pick character at A4; step to B5; pass"
    for card, moves in (
        (42, f"{onto_token}; option 2; load oil; load worker; load character; step to B4"),
        (31, f"{onto_token}; option 3; look at fenris"),
        (1, "gain; pass; end turn; move; pick character at C3; step to D4; pass; pass"),
    ):
        position = Position(
            players={"nordic": nordic, "fenris": fenris},
            resources={"B5": sr.Stock(oil=2)},
            encounter_deck=[card],
        )
        pairs = [("nordic", "industrial"), ("fenris", "militant")]
        yield sr.new_game(pairs, seed=card, position=position), moves
    raider = attrs.evolve(fenris, mechs=["D4"])
    position = Position(players={"nordic": nordic, "fenris": raider}, to_act="fenris")
    yield (
        sr.new_game(pairs, seed=1, position=position),
        "move; pick mech at D4; step to D5; horrify 1",
    )
    togawa = PlayerPosition(mechs=["C3"], abilities=["shinobi"], traps=[Trap("E4", "power", False)])
    start = sr.new_game(
        [("togawa", "militant")], seed=1, position=Position(players={"togawa": togawa})
    )
    yield start, "move; pick mech at C3; step to E4; arm"


def _steps(before, rng, decisions):
    for move, after in islice(testing.random_walk(before, rng), decisions):
        yield before, move, after
        before = after


def varied_game(seed, decisions=120):
    """The state before, the move and the state after, along a game with any modules."""
    rng = random.Random(seed)
    given = _RARE[seed // 2 % len(_RARE)] if seed % 2 else {"modules": None}
    return _steps(testing.random_setup(rng, **given).new_game(), rng, decisions)


@cache
def varied(games=40):
    """Steps through every phase, in every module."""
    steps = [step for seed in range(games) for step in varied_game(seed)]
    for state, moves in _scripted():
        for move in map(sr.parse_move, moves.split(";")):
            steps.append((state, move, state := sr.apply(state, move)))
        steps += _steps(state, random.Random(0), 5)
    return steps


def situation(state):
    first = state.agenda[0].job if state.agenda else None
    return state.phase, first, bool(state.combat), "automa" in state.modules


@cache
def situations(games=40, each=1):
    """So many states of each situation that those games come to."""
    found = {}
    for before, _, after in varied(games):
        for state in (before, after) if after.is_over else (before,):
            found.setdefault(situation(state), []).append(state)
    rng = random.Random(0)
    return [x for states in found.values() for x in rng.sample(states, min(each, len(states)))]


def with_player(state, seat, **changes):
    players = list(state.players)
    players[seat] = attrs.evolve(players[seat], **changes)
    return attrs.evolve(state, players=tuple(players))


def _with_cards(state, **changes):
    return attrs.evolve(state, cards=attrs.evolve(state.cards, **changes))


def _swapped(held, deck):
    """Exchange the first card held for a different one of the deck."""
    new = next(card for card in deck if card != held[0])
    rest = list(deck)
    rest.remove(new)
    return tuple(sorted((new, *held[1:]))), tuple(sorted((held[0], *rest)))


def twins(state):
    """(secret, the seats that know it, the state with just that secret changed)."""
    cards, fight, seats = state.cards, state.combat, range(len(state.players))
    yield "seed", set(), attrs.evolve(state, table=attrs.evolve(state.table, seed=12345))
    for seat, player in enumerate(state.players):
        seen = any(glimpse.holder == seat for glimpse in cards.glimpses)
        if player.hand and len(set(state.deck)) > 1 and not seen and not fight:
            hand, deck = _swapped(player.hand, state.deck)
            yield "hand", {seat}, attrs.evolve(with_player(state, seat, hand=hand), deck=deck)
        if player.objectives and cards.objective_deck:
            held, deck = _swapped(player.objectives, cards.objective_deck)
            changed = with_player(state, seat, objectives=held)
            yield "objective", {seat}, _with_cards(changed, objective_deck=deck)
        spare = [a for a in sr.Asset if a not in [trap.penalty for trap in player.traps]]
        for trap in player.traps if spare else ():
            other = attrs.evolve(trap, penalty=spare[0])
            traps = tuple(other if each is trap else each for each in player.traps)
            secret = ("shown trap", set(seats)) if trap.shown else ("trap", {seat})
            yield *secret, with_player(state, seat, traps=traps)
    if cards.shelved:
        (owner, card), *rest = cards.shelved
        (new,), deck = _swapped((card,), cards.objective_deck)
        shelved = ((owner, new), *rest)
        yield "shelved", {owner}, _with_cards(state, shelved=shelved, objective_deck=deck)
    for glimpse in cards.glimpses:
        rest = tuple(each for each in cards.glimpses if each is not glimpse)
        yield "glimpse", {glimpse.viewer}, _with_cards(state, glimpses=rest)
    visitors = {seat for seat in seats if state.players[seat].factory_card}
    visitors |= {state.actor} if state.phase is Phase.FACTORY else set()
    # Vesna uses her card up, and the Automa's own would show in the rest of the offer.
    if cards.factory_offer and cards.factory_deck and not {"vesna", "automa"} & {*state.modules}:
        offer, deck = _swapped(cards.factory_offer, cards.factory_deck)
        yield "factory", visitors, _with_cards(state, factory_offer=offer, factory_deck=deck)
    if state.phase in (Phase.DIAL, Phase.CARDS) and "automa" not in state.modules:
        yield from _other_commitments(state)
    for seat in seats if state.phase == "rivals" else ():
        if sr.queries.rivals(state, state.players[seat].faction):
            *others, part = state.parts
            yield "rivals", {seat}, attrs.evolve(state, parts=(*others, part.with_stars(seat, ())))


def _other_commitments(state):
    fight, attacker = state.combat, {state.active}

    def changed(**changes):
        return attrs.evolve(state, combat=attrs.evolve(fight, **changes))

    if fight.attack_dial:
        yield "attack dial", attacker, changed(attack_dial=0)
    if fight.attack_cards:
        yield "attack cards", attacker, changed(attack_cards=())
    if fight.defence_dial:
        yield "defence dial", {fight.defender}, changed(defence_dial=0)


@cache
def secrets():
    """(secret, whether the faction knows it, faction, state, twin), a few dozen of each kind."""
    found = {}
    for state in states():
        for secret, knowers, twin in twins(state):
            for seat, player in enumerate(state.players):
                case = (secret, seat in knowers, player.faction, state, twin)
                found.setdefault(case[:2], []).append(case)
    return [case for cases in found.values() for case in cases[:: 1 + len(cases) // 60]]
