"""Combat cards that have not shown, and what they could still be (setup.cards, combat.hand).

At first any unknown card could be any card that has not shown, and counting settles it. That ends
when an unnamed card leaves a pile that had known cards in it: after a reshuffle, Scout, a Trap or
Coercion. From then on a ledger lists each transfer, and a card may show only if some deal fits
the whole ledger.
"""

import attrs

from ...components.cards import COMBAT_DECK, UNKNOWN
from ...errors import BrokenRule, Reason
from ...model.draft import Draft
from ...model.state import DECK, Ledger, Transfer
from .piles import all_piles, lacking, pile, set_pile

# Past either bound the cards get the benefit of the doubt, so no legal game is ever refused.
LONGEST_LEDGER = 400
MOST_DEALS_TRIED = 3000

_Needs = tuple[tuple[int, ...], ...]


def show(game: Draft, place: int, cards: tuple[int, ...]) -> None:
    """Make it known that a pile holds these cards, or refuse if it cannot."""
    held = pile(game, place)
    new = lacking(held, cards)
    if not new:
        return
    piles = all_piles(game)
    if len(new) > held.count(UNKNOWN):
        raise BrokenRule(_not_there(game, place, new[0]))
    for value in new:
        shown = new.count(value) + sum(cards.count(value) for cards in piles)
        if shown > COMBAT_DECK[value]:
            if shown - game.deck.count(value) > COMBAT_DECK[value]:
                raise BrokenRule(Reason("setup.cards/combat", card=value, most=COMBAT_DECK[value]))
            raise BrokenRule(_not_there(game, place, value))
    note(game, place, place, cards)
    ledger = game.cards.ledger
    if ledger and not _some_deal_fits(ledger, new):
        raise BrokenRule(_not_there(game, place, new[0]))
    set_pile(game, place, tuple(sorted(held[len(new) :] + new)))


def _not_there(game: Draft, place: int, card: int) -> Reason:
    if place == DECK:
        return Reason("setup.cards/deck", card=card)
    return Reason("combat.hand", faction=game.players[place].faction, card=card)


def blur(game: Draft, place: int) -> int:
    """An unnamed card is about to leave a pile: forget which stay. Returns what is known of it."""
    held = pile(game, place)
    if held[0] == held[-1]:
        return held[0]
    piles = all_piles(game)
    if game.cards.ledger is None and any(UNKNOWN in cards for cards in piles):
        game.cards = attrs.evolve(game.cards, ledger=Ledger(piles))
    set_pile(game, place, (UNKNOWN,) * len(held))
    return UNKNOWN


def note(game: Draft, source: int, target: int, cards: tuple[int, ...]) -> None:
    """Enter a transfer that is about to happen, if a ledger is open."""
    ledger = game.cards.ledger
    if ledger is not None:
        if len(ledger.transfers) >= LONGEST_LEDGER:
            ledger = Ledger(all_piles(game))
        ledger = Ledger(ledger.piles, (*ledger.transfers, Transfer(source, target, cards)))
        game.cards = attrs.evolve(game.cards, ledger=ledger)


def is_proven(ledger: Ledger) -> bool:
    """Whether a deal for all the cards that have shown is found within the bound."""
    shows = [at + 1 for at, each in enumerate(ledger.transfers) if each.source == each.target]
    shown = Ledger(ledger.piles, ledger.transfers[: max(shows, default=0)])
    return _search(shown, tuple(COMBAT_DECK)) is not None


def _some_deal_fits(ledger: Ledger, new: tuple[int, ...]) -> bool:
    fits = _search(ledger, tuple(COMBAT_DECK))
    if fits is None:
        # One value alone is a far smaller search, and is nearly always where the trouble is.
        return all(_search(ledger, (value,)) is not False for value in sorted(set(new)))
    return fits


def _search(ledger: Ledger, values: tuple[int, ...]) -> bool | None:
    """Whether the cards of these values can be dealt to fit, or None if that is too long to tell.

    Walks the ledger backwards, carrying the cards that each pile must have held at that time.
    """
    rooms = _target_sizes(ledger)
    stack: list[tuple[int, _Needs]] = [(len(ledger.transfers), ((),) * len(ledger.piles))]
    seen = set()
    while stack:
        node = stack.pop()
        if node in seen:
            continue
        seen.add(node)
        if len(seen) > MOST_DEALS_TRIED:
            return None
        index, needs = node
        if index == 0:
            if _opening_fits(ledger, needs):
                return True
            continue
        transfer = ledger.transfers[index - 1]
        for cards in _readings(transfer, needs[transfer.target], values):
            earlier = list(needs)
            earlier[transfer.target] = lacking(cards, needs[transfer.target])
            earlier[transfer.source] = tuple(sorted(earlier[transfer.source] + cards))
            if len(earlier[transfer.target]) <= rooms[index - 1] and all(
                sum(need.count(card) for need in earlier) <= COMBAT_DECK[card] for card in cards
            ):
                stack.append((index - 1, tuple(earlier)))
    return False


def _readings(
    transfer: Transfer, needed: tuple[int, ...], values: tuple[int, ...]
) -> list[tuple[int, ...]]:
    """What a transfer may have carried, as far as it matters to its target."""
    if not transfer.cards:
        return [needed]
    if transfer.cards == (UNKNOWN,):
        return [(), *((value,) for value in sorted(set(needed)))]
    return [tuple(card for card in transfer.cards if card in values)]


def _target_sizes(ledger: Ledger) -> list[int]:
    """For each transfer, how many cards its target held just before."""
    sizes = [len(cards) for cards in ledger.piles]
    rooms = []
    for transfer in ledger.transfers:
        rooms.append(sizes[transfer.target])
        moved = len(transfer.cards) or sizes[transfer.source]
        sizes[transfer.source] -= moved
        sizes[transfer.target] += moved
    return rooms


def _opening_fits(ledger: Ledger, needs: _Needs) -> bool:
    shown = [card for cards in ledger.piles for card in cards]
    for cards, needed in zip(ledger.piles, needs, strict=True):
        new = lacking(cards, needed)
        if len(new) > cards.count(UNKNOWN):
            return False
        shown += new
    return all(shown.count(value) <= most for value, most in COMBAT_DECK.items())
