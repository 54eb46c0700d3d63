"""Checking a state that comes from outside, beyond what its types and the invariants can say."""

from collections.abc import Callable
from random import Random
from typing import Any

import attrs
from transitions import MachineError

from ..components.cards import COMBAT_DECK, UNKNOWN
from ..components.mats import MOST_MECHS
from ..components.names import Chance, Ending
from ..engine import seating
from ..engine.invariants import check_invariants, check_pieces
from ..engine.play import apply, legal_moves
from ..engine.rulings import call_time
from ..engine.views import Observation, view
from ..errors import IllegalSetup
from ..model.agenda import Job
from ..model.events import kind_of
from ..model.ruleset import ruleset_of
from ..model.stages import can_go_on
from ..model.state import DECK, Ledger, State
from ..model.values import MOST
from ..rules.cards.factory import has_taken_one
from ..rules.cards.piles import all_piles, lacking
from ..rules.cards.unknown_cards import LONGEST_LEDGER
from .faults import WrongField, expect, require, within, wrong
from .shapes import View
from .turn import check_turn

#: Twice what a position may start with, which leaves a game from any position room to go on.
_MOST = 2 * MOST
#: Far more decisions than a turn asks for, bribes apart.
_LONGEST_TURN = 100
#: How the rules fail on an agenda that they never make.
_BROKEN = (AssertionError, AttributeError, LookupError, StopIteration, TypeError, ValueError)
#: For each class, the collections that it keeps sorted.
_SORTED = {
    "State": "deck used",
    "Table": "options bases goals bids adjustments",
    "Cards": "encounter_deck objective_deck factory_deck factory_offer completed shelved glimpses",
    "Glimpse": "cards",
    "Movement": "spent attacks cargo",
    "Attack": "cargo",
    "Combat": "attack_cards defence_cards",
}


def _in_order(value: Any) -> Any:
    """A program that edits a state should not have to know that collections are kept sorted."""
    if type(value) is tuple:
        return tuple(map(_in_order, value))
    if not attrs.has(type(value)):
        return value
    fields = {name: _in_order(each) for name, each in attrs.asdict(value, recurse=False).items()}
    for name in getattr(value, "SORTED", _SORTED.get(type(value).__name__, "").split()):
        if items := fields[name]:
            fields[name] = tuple(sorted(items, key=repr if name == "glimpses" else None))
    return type(value)(**fields)


def _check_seating(state: State) -> None:
    table, pairs = state.table, tuple((player.faction, player.mat) for player in state.players)
    seating.check_pairs(state.rules, pairs, state.options)
    rules = ruleset_of(table.modules)
    setup: dict[str, Callable[[], object]] = {
        "modules": lambda: seating.modules_named(table.modules, {}),
        "bases": lambda: seating.take_bases(rules, pairs, dict(table.bases), 0),
        "goals": lambda: seating.draw_goals(rules, table.goals or None, 0),
    }
    for name, agreed in setup.items():
        try:
            require(getattr(table, name) == agreed(), f".table.{name}", "game")
        except IllegalSetup as error:
            raise WrongField(error.reason, f".table.{name}") from None
    require(seating.in_turn_order(state.rules, pairs) == pairs, ".players", "order")


def _check_table(state: State) -> None:
    table, factions = state.table, [player.faction for player in state.players]
    require(len(set(table.options)) == len(table.options), ".options", "twice")
    require((table.seed is None) != (table.chance is Chance.SEEDED), ".seed", "seed")
    dealing = any(task.job is Job.DEAL_TILE for task in state.agenda)
    undealt = [None] * (dealing or state.is_over or table.chance is Chance.UNKNOWN)
    expect(table.bonus, undealt + [*state.rules.tiles] * (not dealing), ".bonus")
    for name, least in (("bids", 1), ("adjustments", -MOST)):
        entries = getattr(table, name)
        require(len(dict(entries)) == len(entries), f".{name}", "twice")
        for index, (faction, coins) in enumerate(entries):
            expect(faction, factions, f".{name}[{index}][0]")
            expect(coins, range(least, MOST + 1), f".{name}[{index}][1]")
    endings = [Ending.TIME, Ending.RESIGNATION, *(rule.ending for rule in state.rules.endings)]
    expect(table.ending, [None, *endings * state.is_over], ".ending")
    expect(table.resigned, factions if table.ending is Ending.RESIGNATION else [None], ".resigned")
    hidden = (*all_piles(state), state.factory_offer, *(each.objectives for each in state.players))
    blank = sum(trap.penalty is None for player in state.players for trap in player.traps)
    # A guess leaves the penalty of the Trap that has just sprung to the chance move that is due.
    known = blank <= (state.phase == "spring") and all(UNKNOWN not in cards for cards in hidden)
    require(known or table.chance is Chance.UNKNOWN, ".chance", "unknown")


def _check_counts(state: State) -> None:
    """The invariants bound these from below."""
    expect(max(state.turn, 0), range(_MOST + 1), ".turn")
    for space, stock in state.resources.items():
        expect(max(*stock, 0), range(_MOST + 1), f".stocks[{str(space)!r}]")
    for seat, player in enumerate(state.players):
        expect(max(player.coins, 0), range(_MOST + 1), f".players[{seat}].coins")
        printed = len(state.rules.factions[player.faction].mechs)
        whole = len(player.slots) in (0, MOST_MECHS) or printed < MOST_MECHS
        most = MOST_MECHS if player._traits.any_slots else 0
        require(whole and len(player.slots) <= most, f".players[{seat}].slots", "game")


def _check_cards(state: State) -> None:
    cards, players, seats = state.cards, state.players, range(len(state.players))
    due = [task.job for task in state.agenda]
    for name in ("encounter_deck", "objective_deck", "factory_deck"):
        require(UNKNOWN not in getattr(cards, name), f".{name}", "named")
    for name in ("completed", "shelved"):
        for index, (seat, card) in enumerate(getattr(cards, name)):
            expect(seat, seats, f".{name}[{index}][0]")
            may_be_unknown = name == "shelved" and state.table.chance is Chance.UNKNOWN
            require(card or may_be_unknown, f".{name}[{index}][1]", "named")
    unknown = [card for _, card in cards.shelved] + [x for each in players for x in each.objectives]
    require(unknown.count(UNKNOWN) <= len(cards.objective_deck), ".objective_deck", "few")
    offered = len(cards.factory_offer) + due.count(Job.DEAL_FACTORY)
    wanted = sum(not has_taken_one(state, player) for player in players)
    require(offered <= len(players) + 1, ".factory_offer", "game")
    require(offered >= wanted or state.is_over, ".factory_offer", "few")
    to_deal = cards.factory_offer.count(UNKNOWN) + due.count(Job.DEAL_FACTORY)
    require(to_deal <= len(cards.factory_deck), ".factory_deck", "few")
    for index, glimpse in enumerate(cards.glimpses):
        with within(f".glimpses[{index}]"):
            expect(glimpse.viewer, seats, ".viewer")
            expect(glimpse.holder, [seat for seat in seats if seat != glimpse.viewer], ".holder")
            held = tuple(filter(None, players[glimpse.holder].hand))
            require(glimpse.cards and not lacking(held, glimpse.cards), ".cards", "held")
    pairs = {(glimpse.viewer, glimpse.holder) for glimpse in cards.glimpses}
    require(len(pairs) == len(cards.glimpses), ".glimpses", "twice")
    if cards.ledger:
        with within(".ledger"):
            _check_ledger(state, cards.ledger)


def _check_ledger(state: State, ledger: Ledger) -> None:
    values, sizes = (UNKNOWN, *COMBAT_DECK), [len(pile) for pile in ledger.piles]
    require(state.table.chance is Chance.UNKNOWN, "", "game")
    require(len(sizes) == len(all_piles(state)), ".piles", "game")
    require(len(ledger.transfers) <= LONGEST_LEDGER, ".transfers", "game")
    opening = [card for pile in ledger.piles for card in filter(None, pile)]
    require(all(opening.count(x) <= COMBAT_DECK.get(x, 0) for x in opening), ".piles", "game")
    for index, transfer in enumerate(ledger.transfers):
        with within(f".transfers[{index}]"):
            expect(transfer.source, range(DECK, len(state.players)), ".source")
            expect(transfer.target, range(DECK, len(state.players)), ".target")
            moved = len(transfer.cards) or sizes[transfer.source]
            fits = moved <= sizes[transfer.source] and set(transfer.cards) <= set(values)
            require(fits, ".cards", "held")
        sizes[transfer.source] -= moved
        sizes[transfer.target] += moved
    require(sizes == [len(pile) for pile in all_piles(state)], "", "held")


def _check_parts(state: State) -> None:
    modules = {module.part: module for module in state.rules.modules if module.part}
    for kind in (*modules, *map(type, state.parts)):
        require(kind in modules, f".{kind_of(kind)}", "game")
        require(kind in map(type, state.parts), f".{kind_of(kind)}", "missing")
    for kind, module in modules.items():
        for reason in (reason for invariant in module.invariants for reason in invariant(state)):
            if reason.key not in kind.FAULTS:
                raise IllegalSetup(reason)
            raise WrongField(reason, f".{kind_of(kind)}.{kind.FAULTS[reason.key]}".rstrip("."))


def _check_play(state: State) -> None:
    """For what no one field shows, and for the tasks of a module from outside the package."""
    rng = Random(0)
    try:
        if state.movement and state.movement.attacks:
            check_pieces(call_time(state))
    except IllegalSetup:
        raise wrong("turn", ".movement.attacks") from None
    try:
        now = state
        for _ in range(_LONGEST_TURN):
            if now.is_over or now.turn > state.turn:
                break
            now = apply(now, rng.choice(legal_moves(now)))
            # Made afresh, as it would be if it were stored and loaded.
            require(can_go_on(attrs.evolve(now)), ".agenda")
        check_invariants(now, state)
    except (*_BROKEN, MachineError):
        raise wrong("turn", ".agenda") from None


def sound_state(loaded: State) -> State:
    state: State = _in_order(loaded)
    _check_seating(state)
    expect(state.active, range(len(state.players)), ".active")
    _check_counts(state)
    with within(".table"):
        _check_table(state)
    with within(".parts"):
        _check_parts(state)
    with within(".cards"):
        _check_cards(state)
    check_turn(state)
    check_pieces(state)
    require(state.is_over or legal_moves(state), ".agenda[0]" if state.agenda else ".phase")
    _check_play(state)
    return state


def sound_view(loaded: View) -> Observation:
    factions = [player.faction for player in loaded.state.players]
    expect(loaded.faction, [None, *factions], ".faction")
    table = attrs.evolve(loaded.state.table, viewer=loaded.seat if loaded.dealt else None)
    with within(".state"):
        state = sound_state(attrs.evolve(loaded.state, table=table))
        require(view(state, loaded.seat) == state, "", "secret")
    moves = tuple(legal_moves(state)) if state.actor == loaded.seat else ()
    # A game with unknown cards can rule out more than a view of it can.
    fit = loaded.legal_moves == moves if loaded.dealt else set(loaded.legal_moves) <= set(moves)
    require(fit, ".legal_moves", "moves")
    require(set(loaded.sensible_moves) <= set(loaded.legal_moves), ".sensible_moves", "moves")
    return Observation(loaded.faction, state, loaded.legal_moves, loaded.sensible_moves)
