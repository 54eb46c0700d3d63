"""From a view to a full state that agrees with it."""

from random import Random

import attrs

from ..components.cards import COMBAT_DECK, UNKNOWN
from ..components.names import Chance
from ..model.agenda import Job
from ..model.draft import Draft, edit, freeze, thaw
from ..model.machine import Phase
from ..model.state import Cards, State, seat_of
from ..model.values import integer
from ..rules.cards.piles import all_piles, lacking
from ..rules.fighting import combat
from .views import NOBODY, Observation


def determinize(observation: Observation, seed: int) -> State:
    """A full, seeded state that agrees with an observation, with each secret dealt at random.

    Args:
        observation: What is known.
        seed: Settles the deal, and every later draw.
    """
    if not isinstance(observation, Observation):
        raise TypeError(f"expected an Observation from observe, not {type(observation).__name__}")
    rng, game = Random(integer(seed, "seed")), thaw(observation.state)
    bonus = game.table.bonus
    if bonus is None and not any(job.job is Job.DEAL_TILE for job in game.agenda):
        bonus = rng.choice(tuple(game.rules.tiles))
    game.table = attrs.evolve(
        game.table, bonus=bonus, chance=Chance.SEEDED, seed=rng.getrandbits(48), viewer=None
    )
    _deal_combat_cards(game, rng)
    _deal_numbered_cards(game, rng)
    seat = NOBODY if observation.faction is None else seat_of(game, observation.faction)
    for module in game.rules.modules:
        if module.guess:
            module.guess(game, seat, rng)
    if game.phase is Phase.DIAL or game.phase is Phase.CARDS:
        _commit(game, rng)
    game._moves = ()
    return freeze(game)


def _filled(cards: tuple[int, ...], pool: list[int], rng: Random) -> tuple[int, ...]:
    """The cards, with each unknown one drawn from the pool."""
    if UNKNOWN not in cards:
        return cards
    return tuple(sorted([card or pool.pop(int(rng.random() * len(pool))) for card in cards]))


def _hold_committed_cards(game: Draft) -> None:
    """In a solo game everybody sees a player's cards, which are still in that hidden hand."""
    for seat in (game.active, game.combat.defender) if game.combat else ():
        player = game.players[seat]
        new = lacking(player.hand, combat.commitment(game, seat)[1] or ())
        if new and not player._traits.commits:
            edit(game, seat).hand = tuple(sorted(player.hand[len(new) :] + new))


def _deal_combat_cards(game: Draft, rng: Random) -> None:
    _hold_committed_cards(game)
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
    shelved = [(seat, _filled((card,), objectives, rng)[0]) for seat, card in cards.shelved]
    offer = _filled(cards.factory_offer, factory, rng)
    decks = cards.encounter_deck, tuple(objectives), tuple(factory)
    game.cards = Cards(*decks, offer, cards.completed, tuple(sorted(shelved)), cards.glimpses)


def _commit(game: Draft, rng: Random) -> None:
    """Choose, among the legal moves, the dials and cards that were committed out of sight."""
    assert game.actor is not None
    for seat in dict.fromkeys((game.active, game.actor)):
        player, (dial, cards) = game.players[seat], combat.commitment(game, seat)
        if not player._traits.commits:
            if dial is None and (seat != game.actor or game.phase is Phase.CARDS):
                dial = rng.choice(combat.dials(player)).amount
            if cards is None and seat != game.actor:
                cards = rng.choice(combat.plays(game, player)).cards
            combat.commit(game, seat, dial, cards)
