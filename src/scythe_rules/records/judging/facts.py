"""Facts about a state: stating them for a `position`, and testing those of a `check`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from ...components.cards import COMBAT_DECK, UNKNOWN
from ...components.names import Faction, Resource
from ...engine.play import legal_moves
from ...errors import BrokenRule, Reason
from ...model.draft import Draft, edit, freeze, thaw
from ...model.state import Player, State, Stock, Trap, seat_of
from ...modules.invaders import traps
from ...notation import syntax as s
from ...rules.cards import unknown_cards
from ...rules.cards.piles import lacking
from ...rules.scoring import score
from ..writer import write_fact
from . import module_facts
from .opening import stock_of


def stated(state: State, player: Player, name: str) -> s.Fact:
    """The fact with this name as it really is, for those that are stated once."""
    if name in module_facts.NAMES:
        return module_facts.stated(state, seat_of(state, player.faction), name)
    value = getattr(
        player, {"cards": "hand", "factory": "factory_card", "last": "section"}.get(name, name)
    )
    values = value if isinstance(value, tuple) else () if value is None else (value,)
    if name == "hand":
        values = (len(values),)
    home = state.board.home(player.faction)
    return s.Fact(name, tuple(s.HOME_BASE if v is home else v for v in values))


def trap_fact(trap: Trap) -> s.Fact:
    return s.Fact("trap", (trap.penalty, trap.space, trap.armed, trap.shown))


def stock_fact(space: Any, stock: Stock) -> s.Fact:
    return s.Fact(
        "resources", (space, *((k, n) for k, n in zip(Resource, stock, strict=True) if n))
    )


def _false(claim: s.Fact, *truth: s.Fact) -> BrokenRule:
    if not truth:
        return BrokenRule(Reason("record.check/untrue", claim=write_fact(claim)))
    actual = ", ".join(map(write_fact, truth))
    return BrokenRule(Reason("record.check", claim=write_fact(claim), actual=actual))


def _check_board(state: State, fact: s.Fact) -> None:
    if fact.name == "resources":
        stock = state.stocks[fact.values[0].number]
        if stock != stock_of(fact):
            raise _false(fact, stock_fact(fact.values[0], stock))
    elif fact.name in ("running", "over"):
        if state.is_over != (fact.name == "over"):
            raise _false(fact, s.Fact("over" if state.is_over else "running", ()))
    elif any(
        bool(space.bit & state.encounter_tokens) != (fact.name == "encounter")
        for space in fact.values
    ):
        raise _false(fact)


def _learn_cards(game: Draft, seat: int, named: tuple[int, ...]) -> bool:
    if not set(named) <= set(COMBAT_DECK):
        return False
    try:
        unknown_cards.show(game, seat, named)
    except BrokenRule:
        return False
    return True


def _learn_objectives(game: Draft, seat: int, named: tuple[int, ...]) -> bool:
    held, deck = game.players[seat].objectives, game.cards.objective_deck
    new = lacking(held, named)
    if len(new) > held.count(UNKNOWN) or lacking(deck, new):
        return False
    edit(game, seat).objectives = tuple(sorted(held[len(new) :] + new))
    game.cards = attrs.evolve(game.cards, objective_deck=lacking(new, deck))
    return True


_LEARN = {
    "cards": _learn_cards,
    "objectives": _learn_objectives,
    "factory cards": module_facts.learn_her_cards,
}


def _check_trap(game: Draft, seat: int, fact: s.Fact) -> None:
    penalty, space, armed, _ = fact.values
    player = game.players[seat]
    for trap in player.traps:
        if trap.space is space and trap.armed == armed:
            if penalty in (None, trap.penalty):
                return
            if trap.penalty is None and penalty in traps.unseen_penalties(player):
                named = attrs.evolve(trap, penalty=penalty)
                edit(game, seat).traps = tuple(named if t is trap else t for t in player.traps)
                return
    raise _false(fact, *map(trap_fact, player.traps))


def _check_pairs(player: Player, fact: s.Fact, earlier: Sequence[s.Fact]) -> None:
    """The mat does not show which cube went where, only where cubes have left and arrived."""
    pairs = {each.values for each in (*earlier, fact) if each.name == fact.name}
    upgraded = fact.name == "upgraded"
    sides = (player.upgrades, player.discounts) if upgraded else (player.recruits, player.bonuses)
    for claimed, real in zip(zip(*pairs, strict=True), sides, strict=True):
        if not Counter(claimed) <= Counter(real):
            raise _false(fact)


def check_fact(
    state: State, faction: Faction | None, fact: s.Fact, earlier: Sequence[s.Fact]
) -> State:
    """The state with any face-down card that the fact names now known.

    Raises:
        BrokenRule: If the fact does not hold.
    """
    if fact.name in module_facts.NAMES and fact.name not in module_facts.tracked(state):
        raise BrokenRule(Reason("record.check/untracked", name=fact.name))
    if fact.name == "influence at":
        faction = state.on_turn  # The board is everybody's.
    if faction is None:
        _check_board(state, fact)
        return state
    if all(player.faction is not faction for player in state.players):
        raise BrokenRule(Reason("record.check/absent", faction=faction))
    seat = seat_of(state, faction)
    player = state.players[seat]
    if fact.name == "trap" or fact.name in _LEARN:
        return _check_face_down(state, seat, fact)
    if fact.name in ("upgraded", "enlisted"):
        _check_pairs(player, fact, earlier)
        return state
    if fact.name in ("territories", "score"):
        result = next(each for each in score(state) if each.faction is faction)
        truth = s.Fact(fact.name, (result.total if fact.name == "score" else result.territories,))
    else:
        truth = stated(state, player, fact.name)
    home = state.board.home(faction)
    if sorted(s.HOME_BASE if each is home else each for each in fact.values) != sorted(
        truth.values
    ):
        raise _false(fact, truth)
    return state


def _check_face_down(state: State, seat: int, fact: s.Fact) -> State:
    game = thaw(state)
    if fact.name == "trap":
        _check_trap(game, seat, fact)
    else:
        truth = stated(state, state.players[seat], fact.name)
        named = tuple(sorted(card for card in fact.values if card != UNKNOWN))
        if len(fact.values) != len(truth.values) or not _LEARN[fact.name](game, seat, named):
            raise _false(fact, truth)
    game._moves = ()
    learnt = freeze(game)
    legal_moves(learnt)
    return learnt
