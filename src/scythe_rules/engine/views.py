"""Fair views: what one player may know, and a full state that agrees with it."""

from __future__ import annotations

import operator
from functools import lru_cache
from random import Random
from typing import TypeVar

import attrs

from ..components.cards import COMBAT_DECK, UNKNOWN, cards_in_play
from ..components.names import Asset, Chance, Faction, Option, Tile
from ..model.draft import Draft, edit, freeze, thaw
from ..model.machine import Phase
from ..model.moves import Move
from ..model.state import Cards, Combat, Job, Player, State, Table, Trap, seat_of
from ..modules.invaders.tokens import unseen_penalties
from ..rules.cards.piles import all_piles, lacking
from ..rules.fighting import combat
from .play import legal_moves, require_state
from .sensible import sensible_moves

__all__ = ["Observation", "determinize", "observe"]

_T = TypeVar("_T")
_AT_FACTORY = Phase.FACTORY


@attrs.frozen
class Observation:
    """All that one player may know at one moment, and nothing else. `observe` makes it.

    Attributes:
        faction: Whose view this is.
        state: The game with every secret made unknown: a hidden card is 0, a hidden Trap's penalty
            is None, and there is no seed. Read it and score it; to look ahead, `determinize` it.
        legal_moves: The player's legal moves. Empty when the decision is somebody else's.
        sensible_moves: The same without the pointless ones.
    """

    faction: Faction
    state: State
    legal_moves: tuple[Move, ...]
    sensible_moves: tuple[Move, ...]


def observe(state: State, faction: Faction | str) -> Observation:
    """What the player of a faction may know of a state.

    Raises:
        ValueError: If the faction is not in the game.
    """
    require_state(state)
    if type(state) is not State:
        # `playout` hands out its working copy, whose players must not be written to.
        state = freeze(thaw(state))
    seat = seat_of(state, faction)
    faction, view = state.players[seat].faction, Screen(seat).view(state)
    if state.actor != seat:
        return Observation(faction, view, (), ())
    return Observation(faction, view, tuple(legal_moves(state)), tuple(sensible_moves(state)))


class Screen:
    """Hides from one seat what it may not see. This is the only place that knows what is secret.

    It remembers the last state, so that the parts which did not change are hidden only once and
    stay the same objects from view to view.
    """

    __slots__ = ("_at_factory", "_cards", "_last", "_players", "_table", "seat")
    _players: tuple[Player, ...]
    _cards: Cards
    _table: Table

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self._last: State | None = None
        self._at_factory = False

    def view(self, state: State) -> State:
        seat, last, game = self.seat, self._last, thaw(state)
        at_factory = state.phase is _AT_FACTORY and state.actor == seat
        if last is None or state.table is not last.table or state.cards is not last.cards:
            self._table = _open_table(state.table.options, state.table.bonus)
            last = None
        if last is None or state.players is not last.players or at_factory != self._at_factory:
            self._hide_holdings(state, last, at_factory)
        self._last, self._at_factory = state, at_factory
        game.players, game.cards, game.table = self._players, self._cards, self._table
        game.deck = (UNKNOWN,) * len(state.deck)
        game._moves = ()
        if fight := state.combat:
            attack = (fight.attack_dial, fight.attack_cards)
            dial, cards = attack if seat == state.active else (None, None)
            defence = fight.defence_dial if seat == fight.defender else None
            game.combat = Combat(fight.space, fight.defender, dial, cards, defence)
        return freeze(game, game)

    def _hide_holdings(self, state: State, last: State | None, at_factory: bool) -> None:
        seat, players = self.seat, list(state.players)
        me, then = players[seat], last.players[seat] if last else None
        if (
            then is None
            or at_factory != self._at_factory
            or me.objectives != then.objectives
            or me.factory_card != then.factory_card
        ):
            self._cards = _open_cards(state, seat, at_factory or me.factory_card is not None)
        for other, player in enumerate(players):
            if other == seat:
                continue
            if last and player is last.players[other]:
                players[other] = self._players[other]
            else:
                players[other] = _open_player(state, other, self._cards)
        self._players = tuple(players)


@lru_cache(maxsize=64)
def _open_table(options: tuple[Option, ...], bonus: Tile | None) -> Table:
    return Table(options, bonus, Chance.UNKNOWN, None)


def _open_player(state: State, seat: int, cards: Cards) -> Player:
    """An opponent, for the viewer whose glimpses are in `cards`."""
    game = thaw(state)
    player = edit(game, seat)
    seen = next((g.cards for g in cards.glimpses if g.holder == seat), ()) if cards.glimpses else ()
    player.hand = (UNKNOWN,) * (len(player.hand) - len(seen)) + seen
    player.objectives = (UNKNOWN,) * len(player.objectives)
    if player.traps:
        player.traps = tuple(t if t.shown else Trap(t.space, None, t.armed) for t in player.traps)
    return freeze(game).players[seat]


def _open_cards(state: State, seat: int, visited: bool) -> Cards:
    """Each deck takes back the cards that left it unseen."""
    cards = state.cards
    shelved = tuple([(owner, card if owner == seat else UNKNOWN) for owner, card in cards.shelved])
    placed = state.players[seat].objectives + tuple([card for _, card in cards.completed + shelved])
    deck, offer = cards.factory_deck, cards.factory_offer
    if not visited:
        deck = tuple(sorted(deck + offer[offer.count(UNKNOWN) :]))
        offer = (UNKNOWN,) * len(offer)
    return Cards(
        encounter_deck=cards.encounter_deck,
        objective_deck=_other_objectives(placed, state.table.options),
        factory_deck=deck,
        factory_offer=offer,
        completed=cards.completed,
        shelved=shelved,
        glimpses=tuple([glimpse for glimpse in cards.glimpses if glimpse.viewer == seat]),
    )


@lru_cache(maxsize=1024)
def _other_objectives(placed: tuple[int, ...], options: tuple[Option, ...]) -> tuple[int, ...]:
    return lacking(placed, cards_in_play("objectives", options))


def determinize(observation: Observation, seed: int) -> State:
    """A full, seeded state that agrees with an observation, with each secret dealt at random.

    Args:
        observation: What is known.
        seed: Settles the deal, and every later draw.
    """
    if not isinstance(observation, Observation):
        raise TypeError(f"expected an Observation from observe, not {type(observation).__name__}")
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise TypeError(f"seed must be a whole number, not {type(seed).__name__}")
    rng, game = Random(operator.index(seed)), thaw(observation.state)
    bonus = game.table.bonus
    if bonus is None and not any(job.job is Job.DEAL_TILE for job in game.agenda):
        bonus = rng.choice(tuple(Tile))
    game.table = Table(game.table.options, bonus, Chance.SEEDED, rng.getrandbits(48))
    _deal_combat_cards(game, rng)
    _deal_numbered_cards(game, rng)
    _deal_traps(game, rng)
    if game.phase is Phase.DIAL or game.phase is Phase.CARDS:
        _commit(game, rng)
    game._moves = ()
    return freeze(game)


def _draw(pool: list[_T], rng: Random) -> _T:
    return pool.pop(int(rng.random() * len(pool)))


def _filled(cards: tuple[int, ...], pool: list[int], rng: Random) -> tuple[int, ...]:
    if UNKNOWN not in cards:
        return cards
    return tuple(sorted([card or _draw(pool, rng) for card in cards]))


def _deal_combat_cards(game: Draft, rng: Random) -> None:
    shown = [card for cards in all_piles(game) for card in cards if card]
    pool: list[int] = []
    for value, copies in COMBAT_DECK.items():
        pool += [value] * (copies - shown.count(value))
    for seat, player in enumerate(game.players):
        if UNKNOWN in player.hand:
            edit(game, seat).hand = _filled(player.hand, pool, rng)
    game.discards = _filled(game.discards, pool, rng)
    game.deck = tuple(pool)


def _deal_numbered_cards(game: Draft, rng: Random) -> None:
    cards = game.cards
    objectives, factory = list(cards.objective_deck), list(cards.factory_deck)
    for seat, player in enumerate(game.players):
        if UNKNOWN in player.objectives:
            edit(game, seat).objectives = _filled(player.objectives, objectives, rng)
    shelved = sorted([(seat, card or _draw(objectives, rng)) for seat, card in cards.shelved])
    offer = _filled(cards.factory_offer, factory, rng)
    game.cards = Cards(
        encounter_deck=cards.encounter_deck,
        objective_deck=tuple(objectives),
        factory_deck=tuple(factory),
        factory_offer=offer,
        completed=cards.completed,
        shelved=tuple(shelved),
        glimpses=cards.glimpses,
    )


def _deal_traps(game: Draft, rng: Random) -> None:
    for seat, player in enumerate(game.players):
        if player.traps:
            pool: list[Asset] = list(unseen_penalties(player))
            # The Trap that has just sprung gets its penalty from the chance move that is due.
            due = game.agenda[0].space if game.phase is Phase.SPRING else None
            edit(game, seat).traps = tuple(
                t
                if t.penalty or t.space is due
                else Trap(t.space, _draw(pool, rng), t.armed, t.shown)
                for t in player.traps
            )


def _commit(game: Draft, rng: Random) -> None:
    """Choose, among the legal moves, the dials and cards that were committed out of sight."""
    fight, actor = game.combat, game.actor
    assert fight
    dial, cards, defence = fight.attack_dial, fight.attack_cards, fight.defence_dial
    defending, dialled = actor != game.active, game.phase is Phase.CARDS
    game.actor = game.active
    if dial is None and (dialled or defending):
        dial = rng.choice(combat.dial_options(game)).args[0]
    if cards is None and defending:
        cards = rng.choice(combat.card_options(game)).args
    game.actor = actor
    if defence is None and dialled and defending:
        defence = rng.choice(combat.dial_options(game)).args[0]
    game.combat = Combat(fight.space, fight.defender, dial, cards, defence)
