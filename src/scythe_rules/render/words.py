"""What the pictures, the text board and the replay page call things."""

from __future__ import annotations

from collections.abc import Iterable

from ..components.names import Faction, Name, Space
from ..languages import language
from ..model.state import State, Stock, Trap
from ..printed import HOME

_OWNER = {base: faction for faction, base in HOME.items()}


def title(name: Name) -> str:
    return language("en").names.get(name.value, name.value)


def initial(faction: Faction) -> str:
    """The letter that tells a faction's pieces apart without colour."""
    return faction[0].upper()


def place(space: Space) -> str:
    return f"{title(_OWNER[space])} base" if space in _OWNER else space.value


def several(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(names: Iterable[Name]) -> str:
    return ", ".join(map(title, names))


def amounts(stock: Stock) -> str:
    return " ".join(f"{count} {kind}" for kind, count in stock._asdict().items() if count)


def trap_name(trap: Trap) -> str:
    """The penalty is a secret until the Trap has been face up."""
    penalty = f" ({trap.penalty})" if trap.shown and trap.penalty else ""
    return f"{'Trap' if trap.armed else 'disarmed Trap'}{penalty}"


def status(state: State) -> str:
    played = several(state.turn, "turn")
    if state.is_over:
        return f"Game over after {played}"
    return f"{played} played, {title(state.to_act) if state.to_act else 'chance'} to act"


def bonus(state: State) -> str:
    return f"structure bonus: {state.bonus.replace('-', ' ') if state.bonus else 'unknown'}"
