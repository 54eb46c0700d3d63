"""Questions about what the modules put on the table. Without its module, each finds nothing."""

from typing import TypeVar

from ..components.names import Asset, Faction, Space
from ..model.parts import Part
from ..model.state import State, Who, require_state, seat_of
from ..modules.automa.foresight import AutomaStatus, status
from ..modules.automa.part import Automa
from ..modules.fenris.influence import Influence
from ..modules.invaders.traps import PENALTIES
from ..modules.rivals import Rivals
from ..modules.vesna import VESNA, Workshop
from .position import player_of

_P = TypeVar("_P", bound=Part)


def _part(state: State, kind: type[_P]) -> _P | None:
    require_state(state)
    return next((part for part in state.parts if isinstance(part, kind)), None)


def automa(state: State) -> AutomaStatus | None:
    """The Automa's marker, scheme and deck."""
    return status(state) if _part(state, Automa) else None


def rivals(state: State, faction: Who) -> tuple[Faction, ...]:
    """For each of a player's stars that lies on a base, whose base that is."""
    part, seat = _part(state, Rivals), seat_of(state, faction)
    return part.stars[seat] if part else ()


def influence(state: State) -> tuple[Space, ...]:
    """Where Fenris's Influence tokens lie."""
    part = _part(state, Influence)
    return part.lying if part else ()


def influence_held(state: State, faction: Who) -> int:
    """The Influence tokens that a player holds. Fenris's are its supply."""
    part, seat = _part(state, Influence), seat_of(state, faction)
    return part.held[seat] if part else 0


def factory_cards(state: State, faction: Who) -> tuple[int, ...]:
    """The Factory cards that a player can use: one at most, but for Vesna. 0 is an unknown one."""
    player, part = player_of(state, faction), _part(state, Workshop)
    own = part.cards if part and player.faction is VESNA else ()
    return (*own, player.factory_card) if player.factory_card else own


def trap_cost(penalty: Asset | str) -> int:
    """How much of that asset the Trap takes from whoever springs it."""
    return PENALTIES[Asset(penalty)]
