"""The components of every module, by name. `scythe_rules.components` gives these."""

from collections.abc import Hashable
from typing import Any, TypeVar, cast

import attrs

from ..components.cards import Encounter, FactoryCard
from ..components.mats import FactionMat, PlayerMat
from ..components.memo import memo
from ..components.names import Ability, Faction, Mat, Tile
from ..languages import language
from .declarations import Objective, TileRule
from .registry import MODULES
from .ruleset import expanded
from .traits import AbilityRule

_T = TypeVar("_T")


def declared(field: str) -> list[tuple[Any, str]]:
    """Each as the first module to declare it has it, with that module's name."""
    return list(_index(field, len(MODULES.known)).values())


@memo
def _index(field: str, modules: int) -> dict[object, tuple[Any, str]]:
    """By name or by number. It is made anew when there are more modules."""
    found: dict[object, tuple[Any, str]] = {}
    for module in MODULES.values():
        for each in getattr(module, field):
            found.setdefault(getattr(each, "name", None) or each.number, (each, module.name))
    return found


def _find(kind: type[_T], field: str, key: object) -> _T:
    index = _index(field, len(MODULES.known))
    if isinstance(key, bool) or not isinstance(key, Hashable) or key not in index:
        raise ValueError(f"{key!r} is not among the {field.replace('_', ' ')}")
    return cast("_T", index[key][0])


def player_mat(name: Mat | str) -> PlayerMat:
    """A player mat. A solo opponent's level is a mat with no columns."""
    return _find(PlayerMat, "mats", Mat(name))


def faction_mat(name: Faction | str) -> FactionMat:
    """A faction mat."""
    return _find(FactionMat, "factions", Faction(name))


def ability(name: Ability | str) -> AbilityRule:
    """A faction's or a mech's ability."""
    return _find(AbilityRule, "abilities", Ability(name))


def tile(name: Tile | str) -> TileRule:
    """A structure bonus tile."""
    return _find(TileRule, "tiles", Tile(name))


def encounter(number: int) -> Encounter:
    """An encounter card, from 1 to 42."""
    return _find(Encounter, "encounters", number)


def factory_card(number: int) -> FactoryCard:
    """A Factory card, from 1 to 18."""
    return _find(FactoryCard, "factory_cards", number)


def objective(number: int) -> Objective:
    """An objective card, from 1 to 27."""
    return _find(Objective, "objectives", number)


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
