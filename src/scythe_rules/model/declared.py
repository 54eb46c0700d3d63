"""The components of every module, by name. `scythe_rules.components` gives these."""

from collections.abc import Hashable
from typing import Any

import attrs

from ..components.cards import Encounter, FactoryCard
from ..components.mats import FactionMat, PlayerMat
from ..components.names import Ability, Faction, Mat, Tile
from ..languages import language
from .declarations import Objective, TileRule
from .registry import MODULES
from .ruleset import expanded
from .traits import AbilityRule

_INDEX: dict[tuple[str, object], Any] = {}


def _key(component: Any) -> object:
    return getattr(component, "name", None) or component.number


def declared(field: str) -> list[tuple[Any, str]]:
    """Each as the first module to declare it has it, with that module's name."""
    found: dict[object, tuple[Any, str]] = {}
    for module in MODULES.values():
        for each in getattr(module, field):
            found.setdefault(_key(each), (each, module.name))
    return list(found.values())


def _find(field: str, key: object) -> Any:
    plain = isinstance(key, Hashable) and not isinstance(key, bool)
    if plain and (field, key) not in _INDEX:
        _INDEX.update({(field, _key(each)): each for each, _ in declared(field)})
    if not plain or (field, key) not in _INDEX:
        raise ValueError(f"{key!r} is not among the {field.replace('_', ' ')}")
    return _INDEX[field, key]


def player_mat(name: Mat | str) -> PlayerMat:
    """A player mat. A solo opponent's level is a mat with no columns."""
    found: PlayerMat = _find("mats", Mat(name))
    return found


def faction_mat(name: Faction | str) -> FactionMat:
    """A faction mat."""
    found: FactionMat = _find("factions", Faction(name))
    return found


def ability(name: Ability | str) -> AbilityRule:
    """A faction's or a mech's ability."""
    found: AbilityRule = _find("abilities", Ability(name))
    return found


def tile(name: Tile | str) -> TileRule:
    """A structure bonus tile."""
    found: TileRule = _find("tiles", Tile(name))
    return found


def encounter(number: int) -> Encounter:
    """An encounter card, from 1 to 42."""
    found: Encounter = _find("encounters", number)
    return found


def factory_card(number: int) -> FactoryCard:
    """A Factory card, from 1 to 18."""
    found: FactoryCard = _find("factory_cards", number)
    return found


def objective(number: int) -> Objective:
    """An objective card, from 1 to 27."""
    found: Objective = _find("objectives", number)
    return found


@attrs.frozen
class ModuleInfo:
    """A module that a game can name.

    Attributes:
        name: What `new_game(modules=...)` and a record call it.
        requires: The modules that come with it.
        conflicts: The modules that cannot be named with it.
    """

    name: str
    requires: tuple[str, ...]
    conflicts: tuple[str, ...]

    def text(self, lang: str = "en") -> str:
        """What it adds. One from another package may give only its name."""
        words, key = language(lang), f"about-module-{self.name}"
        return words.say(key) if key in words.messages else self.name


def _clash(*names: str) -> bool:
    on = expanded(names)
    return any(other in on for name in on for other in MODULES[name].conflicts)


def modules() -> tuple[ModuleInfo, ...]:
    """The modules that are off unless a game names them, or names something of theirs."""
    names = [name for name in MODULES if name not in MODULES.defaults]
    return tuple(
        ModuleInfo(
            name,
            tuple(other for other in expanded([name]) if other in names and other != name),
            tuple(other for other in names if _clash(name, other)),
        )
        for name in names
    )
