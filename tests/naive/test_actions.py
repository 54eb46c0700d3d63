"""The engine and the naive rules reach exactly the same outcomes, action by action."""

from random import Random

import attrs
import pytest

import scythe_rules as sr
from scythe_rules import parse_move
from tests.properties.samples import duel, play

from . import actions, fighting, moving
from .basics import controlled
from .bridge import explore, world_of
from .referee import AFTER_MOVE, Referee, assert_what_follows
from .world import CARDS, LAKES


@pytest.fixture
def referee(effort):
    return Referee(effort)


def with_player(state, **fields):
    players = list(state.players)
    players[state.active] = attrs.evolve(players[state.active], **fields)
    return attrs.evolve(state, players=tuple(players))


MOVEMENT_ABILITIES = {
    "nordic": ["swim", "seaworthy", "riverwalk", "speed"],
    "rusviet": ["township", "riverwalk", "speed"],
    "togawa": ["maifuku", "toka", "suiton", "shinobi"],
    "crimea": ["wayfare", "riverwalk", "speed"],
    "saxony": ["underpass", "riverwalk", "speed"],
    "polania": ["submerge", "riverwalk", "speed"],
    "albion": ["exalt", "burrow", "rally"],
}


@pytest.mark.parametrize("faction", MOVEMENT_ABILITIES)
def test_a_units_move(referee, record_property, faction):
    referee.expect(*MOVEMENT_ABILITIES[faction])
    states = [state for state in referee.states("move") if state.on_turn == faction]
    for count, state in enumerate(states):
        if count >= 15 * referee.effort and not referee.missing():
            break
        me, spent = world_of(state).me, state.movement.spent
        assert spent or state.movement.units_left == moving.units_allowed(me)
        for unit, space in sorted(set(me.units) - set(spent)):
            text, until = f"pick {unit} at {space}", {"move", *AFTER_MOVE}
            ends = referee.compare(state, text, until, moving.unit_move, unit, space, limit=100)
            assert_what_follows(ends)
    referee.finish(record_property)


def test_every_first_and_later_step(referee):
    """Far more positions than whole moves allow, since one step is cheap."""
    compared = 0
    for state in referee.states("step", 3000):
        now, world = state.movement.mover, world_of(state)
        offered = {move.args[0] for move in sr.legal_moves(state) if move.verb == "step"}
        if offered or now.at not in LAKES:
            assert offered == set(moving.steps(world, now.unit, now.at)), world
            compared += 1
    assert compared > 1000


def test_traps_and_displacement(referee, record_property):
    penalties = ("power", "popularity", "coins", "cards")
    referee.expect(*penalties)
    for state in referee.states("move"):
        world = world_of(state)
        traps = {
            at: cost for side in world.others(world.active) for at, cost, on in side.traps if on
        }
        for unit, space in sorted(set(world.me.units) - set(state.movement.spent)) if traps else ():
            near = [traps[at] for at in traps if at in moving.steps(world, unit, space)]
            if any(referee.seen[cost] < 8 * referee.effort for cost in near):
                text, until = f"pick {unit} at {space}", {"move", *AFTER_MOVE}
                if referee.compare(state, text, until, moving.unit_move, unit, space, limit=100):
                    referee.seen.update(near)
    referee.finish(record_property)


THREE = [("move", "deploy")]
WHOLE_MOVES = {
    "from the start": lambda: duel("nordic"),
    "a mech lifts a worker that has moved": lambda: duel(
        "saxony", upgrades=THREE, workers=["F1", "G1"], mechs=["G1"], abilities=["disarm"]
    ),
    "a worker does not move both before and after a lift": lambda: duel(
        "saxony", upgrades=THREE, workers=["C3", "home"], mechs=["D4"], abilities=["disarm"]
    ),
    "a lift with Speed": lambda: duel(
        "saxony", upgrades=THREE, workers=["F1", "G1"], mechs=["G1"], abilities=["speed"]
    ),
    "two mechs and three workers": lambda: duel(
        "crimea",
        workers=["H1", "H1", "G3"],
        mechs=["G3", "H1"],
        abilities=["scout", "speed"],
        character="G3",
    ),
    "one Toka for two fighters": lambda: duel(
        "togawa", character="G5", mechs=["G5"], abilities=["toka"], workers=["home", "home"]
    ),
    "cargo on a lake": lambda: duel(
        "nordic",
        character="B1",
        mechs=["B1"],
        abilities=["seaworthy"],
        workers=["B1", "home"],
        resources={"B1": sr.Stock(oil=1)},
    ),
    "workers that a combat blocks, and a way that is cleared": lambda: duel(
        "saxony",
        upgrades=THREE,
        workers=["G1", "G1"],
        mechs=["G1"],
        abilities=["disarm"],
        theirs={"character": "F2", "workers": ["F1", "F2"]},
    ),
}


@pytest.mark.parametrize("name", WHOLE_MOVES)
def test_a_whole_move_action(referee, record_property, name):
    state = WHOLE_MOVES[name]()
    referee.expect()

    def naive(world):
        return moving.move_action(world.change(world.active, section="move"))

    assert_what_follows(referee.compare(state, "move", AFTER_MOVE, naive, limit=50_000))
    referee.finish(record_property)


def test_the_sections_on_offer(referee):
    repeats = 0
    for state in referee.states("section", 1500):
        me, moves = world_of(state).me, sr.legal_moves(state)
        sections = actions.open_sections(me)
        assert {move.args[0] for move in moves if move.verb == "skip"} == sections
        assert (
            (parse_move("move") in moves) == (parse_move("gain") in moves) == ("move" in sections)
        )
        repeats += me.section in sections
    assert repeats


@pytest.mark.parametrize("action", ["gain", "bolster", "trade", "produce"])
def test_a_top_action(referee, record_property, action):
    referee.expect("relentless", *["sixth star"] * (action != "gain"))
    # Rusviet, on the section of its last turn, and one short of every star that it lacks.
    fifth = {"bolster": ["workers", "popularity"], "trade": ["workers", "power"]}.get(action)
    brink = duel(
        "rusviet",
        section="move" if action == "gain" else action,
        stars=["combat", "combat", "objective", *(fifth or ["power", "popularity"])],
        workers=["C6"] * (8 if fifth else 7),
        power=15,
        popularity=17,
    )
    for state in brink, *referee.states("section", {"trade": 90, "produce": 120}.get(action, 200)):
        referee.compare(state, action, {"bottom"}, actions.top_action, action)
    referee.finish(record_property)


@pytest.mark.parametrize("action", actions.BOTTOMS)
def test_a_bottom_action(referee, record_property, action):
    referee.expect("coercion", "sixth star", "split payment", "neighbour")
    done = 0
    for count, state in enumerate(referee.states("bottom")):
        if count >= 1500 * referee.effort and not referee.missing():
            break
        world, legal = world_of(state), parse_move(action) in sr.legal_moves(state)
        if not legal:
            assert not actions.bottom_action(world, action)
        wanted = done < 20 * referee.effort or not all(map(referee.seen.get, referee.expected))
        if (
            legal
            and wanted
            and referee.compare(state, action, {"end"}, actions.bottom_action, action)
        ):
            done += 1
            kind, mine = actions.BOTTOMS[action][0], controlled(world, world.active)
            referee.seen["split payment"] += sum((at, kind) in world.goods for at in mine) > 1
            referee.seen["neighbour"] += action in world.sides[world.active - 1].recruits
    referee.finish(record_property)


@pytest.mark.parametrize("card", [int(card) for card in CARDS["factory"]])
def test_a_factory_card(referee, record_property, card):
    referee.expect("paid", "too dear")
    states = referee.states("section")
    Random(card).shuffle(states)
    # Crimea comes first, since Coercion changes what a cost in resources can be.
    crimea = [state for state in states if state.on_turn == "crimea"][:3]
    for state in crimea + states:
        state = with_player(state, factory_card=card, section=sr.Section.MOVE)
        legal = parse_move("factory") in sr.legal_moves(state)
        if not legal or referee.seen["paid"] < 8 * referee.effort:
            ends = referee.compare(state, "factory", {"bottom"}, actions.top_action, "factory")
            referee.seen["paid"] += bool(ends)
            referee.seen["too dear"] += not legal
        elif referee.seen["too dear"]:
            break
    referee.finish(record_property)


def test_taking_a_factory_card(referee):
    for state in referee.states("factory"):
        assert tuple(move.card for move in sr.legal_moves(state)) == state.factory_offer
        for move in sr.legal_moves(state):
            referee.check(state, move)
    assert referee.compared


@pytest.mark.parametrize("card", [int(card) for card in CARDS["encounters"]])
def test_an_encounter(referee, record_property, card):
    referee.expect(1, 2, 3, "meander")
    states = [s for s in referee.states("reveal") if card in s.cards.encounter_deck]
    Random(card).shuffle(states)
    enough = (30 if card == 42 else 4) * referee.effort
    for tried, state in enumerate(states):
        if tried >= enough and all(map(referee.seen.get, referee.expected)):
            break
        if tried >= enough and state.on_turn != "polania":
            continue
        state = sr.apply(state, parse_move(f"encounter {card}"))
        assert state.encounter_card == card
        for option in (1, 2, 3):
            text = f"option {option}"
            ends = referee.compare(state, text, AFTER_MOVE, actions.encounter, card, option)
            assert_what_follows(ends)
            referee.seen[option] += bool(ends)
    referee.finish(record_property)


@pytest.mark.parametrize(
    ("pay", "gain"),
    [
        ({"power": 2}, {"wood": 3, "workers": 1}),
        ({"cards": 1, "coins": 1}, {"deploy": 1, "popularity": 1}),
        ({"any_resources": 2}, {"build": 1}),
    ],
)
def test_a_stated_encounter(referee, pay, gain):
    states = [
        x for x in referee.states("reveal") if x.table.seed is None and x.on_turn != "polania"
    ]
    move, deal = sr.stated_encounter(pay, gain, 55), {"pay": pay, "gain": gain}
    for state in [each for each in states if "base-cards" not in each.options][:5]:
        referee.compare(state, str(move), AFTER_MOVE, actions.stated_encounter, deal)
    assert referee.compared + referee.sampled


def test_an_airlifted_character_may_arm_a_trap_again(referee):
    trap = sr.Trap(sr.Space.F5, sr.Asset.COINS, armed=False)
    state = duel("togawa", character="G6", mechs=["G6"], abilities=["shinobi"], traps=[trap])
    state = play(state, "move", "pick character at G6", "step to F6", "pass", "encounter 42")
    ends = referee.compare(state, "option 2", AFTER_MOVE, actions.encounter, 42, 2)
    assert any(trap.space == "F5" and trap.armed for e in ends for trap in e.player("togawa").traps)


def test_abilities_before_a_combat(referee, record_property):
    referee.expect("artillery", "scout", "disarm", "sword", "shield", "ronin", "sixth star")
    for state in referee.states("battle"):
        world = world_of(state)
        fronts = set(world.me.fighters) & world.enemy_spaces(world.active)
        assert {move.args[0] for move in sr.legal_moves(state) if move.verb == "fight"} == fronts
        for space in sorted(fronts):
            referee.compare(state, f"fight at {space}", {"dial"}, fighting.before_combat, space)
    referee.finish(record_property)


def test_the_result_of_a_combat(referee, record_property):
    referee.expect(
        *("seaworthy", "camaraderie", "dominate", "exalt", "maifuku", "shinobi", "sixth star"),
        *("peoples-army", "suiton", "tie", "called off", "reshuffle"),
    )
    rng = Random(0)
    for state in referee.states("dial"):
        if state.actor != state.active:
            continue
        world, space, committed = world_of(state), state.combat.space, []
        for seat in (world.active, fighting.defender_at(world, space)):
            side = world.sides[seat]
            assert state.to_act == side.faction
            allowed = fighting.commitments(world, seat, space)
            dials = [move for move in sr.legal_moves(state) if move.verb == "dial"]
            dial = rng.choice([0, rng.choice(dials).args[0]])
            dialled = sr.apply(state, parse_move(f"dial {dial}"))
            plays = sr.legal_moves(dialled)
            assert {(d.args[0], p.args) for d in dials for p in plays} == allowed
            if max(len(cards) for _, cards in allowed) > side.fighters.count(space):
                referee.seen["suiton" if side.faction == "togawa" else "peoples-army"] += 1
            cards_played = rng.choice(plays)
            committed.append((dial, cards_played.args))
            state = sr.apply(dialled, cards_played)
        ends = explore(dialled, cards_played, AFTER_MOVE, 500)
        if ends is None:
            referee.sample(dialled, cards_played, AFTER_MOVE, fighting.resolve, space, *committed)
        else:
            referee.judge(world, set(map(world_of, ends)), fighting.resolve, space, *committed)
            assert_what_follows(ends)
            waiting = any(attack[2] != space for attack in world.attacks)
            referee.seen["called off"] += waiting and ends[0].is_over
            referee.seen["tie"] += len({dial + sum(cards) for dial, cards in committed}) == 1
            referee.seen["reshuffle"] += not world.deck and bool(ends[0].deck)
    referee.finish(record_property)
