"""Fair views: what one player may know. What is secret is known here, and to a module's part."""

import attrs

from ..components.cards import UNKNOWN
from ..components.memo import memo
from ..components.names import Chance, Faction
from ..model.agenda import Combat
from ..model.draft import Draft, PlayerDraft, freeze, thaw, thaw_player
from ..model.machine import Phase
from ..model.moves import Move
from ..model.state import Cards, Player, State, Table, Trap, Who, require_state, seat_of
from ..rules.cards.factory import has_taken_one
from ..support.storage import replaced
from .play import legal_moves
from .sensible import sensible_moves

_AT_FACTORY, _UNKNOWN = Phase.FACTORY, Chance.UNKNOWN
#: The seat of a spectator.
NOBODY = -9
_trap = memo(Trap)


@attrs.frozen
class Observation:
    """All that one player may know at one moment, and nothing else. `observe` makes it.

    Attributes:
        faction: Whose view this is, or None for a spectator's.
        state: The game with every secret made unknown: a hidden card is 0, a hidden Trap's penalty
            is None, and there is no seed. Read it and score it; to look ahead, `determinize` it.
        legal_moves: The player's legal moves. Empty when the decision is somebody else's.
        sensible_moves: The same without the pointless ones.
    """

    faction: Faction | None
    state: State
    legal_moves: tuple[Move, ...]
    sensible_moves: tuple[Move, ...]


def observe(state: State, faction: Who) -> Observation:
    """What the player of a faction may know of a state. None stands for a spectator.

    Raises:
        ValueError: If the faction is not in the game.
    """
    require_state(state)
    if faction is None:
        return Observation(None, view(state, NOBODY), (), ())
    seat = seat_of(state, faction)
    name, seen = state.players[seat].faction, view(state, seat)
    if state.actor != seat:
        return Observation(name, seen, (), ())
    return Observation(name, seen, tuple(legal_moves(state)), tuple(sensible_moves(state)))


def view(state: State, seat: int) -> State:
    unseen: tuple[int, ...] = ()
    for other, player in enumerate(state.players):
        if other != seat:
            unseen += player.objectives
    cards = _open_cards(state.cards, seat, unseen, _knows_the_offer(state, seat))
    players = [x if n == seat else _open_player(x, n, cards) for n, x in enumerate(state.players)]
    table = _open_table(state.table, state.table.viewer, seat)
    return _opened(state, seat, table, cards, tuple(players))


def view_since(state: State, seat: int, last: State, seen: State) -> State:
    """`view`, keeping what it can of `seen`, which is the view of `last` in the same game."""
    if (
        state.cards is not last.cards
        or state.table is not last.table
        or state.parts is not last.parts
        or state.phase is _AT_FACTORY
    ):
        return view(state, seat)
    players = seen.players
    if state.players is not last.players:
        for other, player in enumerate(state.players):
            if player is not last.players[other]:
                shown = player if other == seat else _open_player(player, other, seen.cards)
                players = replaced(players, other, shown)
    return _opened(state, seat, seen.table, seen.cards, players)


def _opened(
    state: State, seat: int, table: Table, cards: Cards, players: tuple[Player, ...]
) -> State:
    game: Draft = thaw(state)
    game.table, game.cards, game.players = table, cards, players
    game.deck = (UNKNOWN,) * len(state.deck)
    if state.combat:
        game.combat = _open_combat(state, state.combat, seat)
    if state.parts:
        game.parts = tuple([part.seen_by(seat) for part in state.parts])
    game._moves = ()
    return freeze(game)


@memo
def _open_table(table: Table, viewer: int | None, seat: int) -> Table:
    knows = seat if table.chance is not _UNKNOWN or viewer == seat else None
    return attrs.evolve(table, chance=_UNKNOWN, seed=None, viewer=knows)


def _knows_the_offer(state: State, seat: int) -> bool:
    if seat == NOBODY:
        return False
    if state.phase is _AT_FACTORY and state.actor == seat:
        return True
    # One who decides nothing takes its card unseen, which the rest of the offer would give away.
    for other in state.players:
        if other._traits.plays_turn and has_taken_one(state, other):
            return False
    return has_taken_one(state, state.players[seat])


@memo
def _open_cards(cards: Cards, seat: int, unseen: tuple[int, ...], offer_known: bool) -> Cards:
    """Each deck takes back the cards that left it unseen. `unseen` are the others' objectives."""
    shelved = [(owner, card if owner == seat else UNKNOWN) for owner, card in cards.shelved]
    unseen += tuple([card for owner, card in cards.shelved if owner != seat])
    deck, offer = cards.factory_deck, cards.factory_offer
    if not offer_known:
        deck, offer = _known(deck + offer), (UNKNOWN,) * len(offer)
    return Cards(
        encounter_deck=cards.encounter_deck,
        objective_deck=_known(cards.objective_deck + unseen),
        factory_deck=deck,
        factory_offer=offer,
        completed=cards.completed,
        shelved=tuple(shelved),
        glimpses=tuple([glimpse for glimpse in cards.glimpses if glimpse.viewer == seat]),
    )


def _known(cards: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(filter(None, cards)))


def _open_player(player: Player, seat: int, cards: Cards) -> Player:
    """An opponent, for the viewer whose glimpses are in `cards`."""
    seen: tuple[int, ...] = ()
    for glimpse in cards.glimpses:
        if glimpse.holder == seat:
            seen = glimpse.cards
    shown: PlayerDraft = thaw_player(player)
    shown._key = 0
    shown.hand = (UNKNOWN,) * (len(player.hand) - len(seen)) + seen
    shown.objectives = (UNKNOWN,) * len(player.objectives)
    if player.traps:
        shown.traps = tuple([t if t.shown else _trap(t.space, None, t.armed) for t in player.traps])
    return shown


def _open_combat(state: State, fight: Combat, seat: int) -> Combat:
    """Each side sees its own commitment. Against one that decides nothing, none is a secret."""
    if state.players[state.active]._traits.commits or state.players[fight.defender]._traits.commits:
        return fight
    dial, cards = (fight.attack_dial, fight.attack_cards) if seat == state.active else (None, None)
    defence = fight.defence_dial if seat == fight.defender else None
    return Combat(fight.space, fight.defender, dial, cards, defence)
