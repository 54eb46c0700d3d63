"""What each card that the Automa may draw would make it do."""

import attrs

from ...components.names import Asset, Faction, Mat
from ...model.declarations import Decision
from ...model.parts import part_of
from ...model.state import State
from . import deck, fights, turn
from .jumps import Jump, first_jump
from .part import Automa, is_landlocked, its_seat, scheme, tracker_of


@attrs.frozen
class AutomaStatus:
    """The Automa's side of the table.

    Attributes:
        faction: Its faction.
        level: Its level.
        marker: The marker's place on the tracker, from 0.
        star_places: The places that give a star.
        scheme: 1 or 2, the half of its cards that counts.
        landlocked: Whether rivers and lakes still hold it back.
        deck: The cards that it can draw next.
        top_discard: The last card drawn for a turn since a shuffle, which sets the spoils.
        has_factory_card: Whether it has been to the Factory.
    """

    faction: Faction
    level: Mat
    marker: int
    star_places: tuple[int, ...]
    scheme: int
    landlocked: bool
    deck: tuple[int, ...]
    top_discard: int | None
    has_factory_card: bool


@attrs.frozen
class AutomaPlan:
    """What one card would do as the Automa's turn.

    Attributes:
        card: Its number.
        skipped: Whether the level passes over it.
        jump: Its first move, or None if it can make none.
        gains: Pairs of `"power"`, `"coins"`, `"cards"`, `"workers"` or `"fighters"`, and a count.
        recruit: The recruit bonus that it shows.
    """

    card: int
    skipped: bool
    jump: Jump | None
    gains: tuple[tuple[str, int], ...]
    recruit: Asset | None


@attrs.frozen
class AutomaDraw(Decision):
    """Chance draws for the Automa.

    Attributes:
        what: `"turn"` or `"dial"` for an Automa card; `"play"` for a combat card from its hand;
            `"factory"` for a Factory card; `"trap"` for a Trap.
        plans: For a turn, what each card of its deck would do.
        commitments: For a dial, each card with the power and the number of cards that it sets.
    """

    what: str
    plans: tuple[AutomaPlan, ...]
    commitments: tuple[tuple[int, int, int], ...]


def status(state: State) -> AutomaStatus:
    me, part = state.players[its_seat(state)], part_of(state, Automa)
    return AutomaStatus(
        me.faction,
        me.mat,
        part.marker,
        tracker_of(state).stars,
        scheme(state),
        is_landlocked(state),
        deck.pool(state),
        part.played[-1] if part.played else None,
        part.past_factory,
    )


def _plan(state: State, card: int) -> AutomaPlan:
    if turn.is_skipped(state, card):
        return AutomaPlan(card, True, None, (), None)
    half = turn.half_of(state, card)
    found, gains = first_jump(state, half.orders), tuple(turn.gains_of(state, card).items())
    return AutomaPlan(card, False, found[1] if found else None, gains, half.recruit)


def decision(state: State) -> Decision:
    job, me = state.agenda[0].job, state.players[its_seat(state)]
    plans = [_plan(state, card) for card in deck.pool(state) if job is deck.TURN_CARD]
    dials = [(n, *fights.commitment(me, n)) for n in deck.pool(state) if job is deck.COMBAT_CARD]
    return AutomaDraw(state.phase, None, job.removeprefix("automa-"), tuple(plans), tuple(dials))
