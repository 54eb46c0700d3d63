"""Where each fact of an observation lies in its encoding. Trained models rely on this order."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

import attrs

from ..components.names import Faction
from ..model import released as r
from ..model.ruleset import Ruleset, ruleset_of

#: Counts that the rules do not bound stop here.
MOST = 255


@attrs.frozen
class Field:
    """One named part of an encoding.

    Attributes:
        start: Its first index.
        axes: For each dimension, what its entries stand for. Empty for a single number.
        most: The highest value of an entry.
    """

    start: int
    axes: tuple[tuple[Any, ...], ...]
    most: int

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis."""
        return tuple(map(len, self.axes))

    @property
    def stop(self) -> int:
        """The index after its last."""
        return self.start + prod(self.shape)

    def read(self, array: Any) -> Any:
        """This part of an encoding, or of a batch of them, in its own shape."""
        return array[..., self.start : self.stop].reshape(array.shape[:-1] + self.shape)


_SEATS, _VALUES, _CARDS = range(7), (0, *r.CARD_VALUES), 42
#: For each field, the highest value of an entry and then its axes. Never edit these two.
_SHARED: dict[str, tuple[Any, ...]] = {
    # The decision at hand
    "phase": (1, r.PHASES),
    "round": (MOST,),
    "seat": (1, _SEATS),
    "on_turn": (1, _SEATS),
    "to_act": (1, _SEATS),
    "deck": (_CARDS,),
    "used": (1, r.ONCE_A_TURN),
    "routed": (1,),
    "job": (1, r.JOBS),
    "job_amount": (MOST,),
    "job_space": (1, r.SPACES),
    "job_resources": (MOST, r.RESOURCES),
    "job_done": (1, r.SPACES),
    "job_assets": (MOST, r.ASSETS),
    "job_choices": (MOST, r.JOBS),
    "pending": (MOST, r.JOBS),
    "encounter_card": (1, r.ENCOUNTERS),
    "option_taken": (1, (1, 2, 3)),
    "units_left": (3,),
    "moved": (3, r.UNITS, r.SPACES),
    "attacks_from": (3, r.SPACES),
    "attacks_on": (3, r.SPACES),
    "mover": (1, r.UNITS),
    "mover_at": (1, r.SPACES),
    "steps": (3,),
    "cargo": (MOST, r.UNITS + r.RESOURCES),
    "combat_at": (1, r.SPACES),
    "defender": (1, _SEATS),
    "dial": (1, range(8)),
    "committed": (_CARDS, r.CARD_VALUES),
    # The table
    "resources": (MOST, r.SPACES, r.RESOURCES),
    "discards": (_CARDS, _VALUES),
    "options": (1, r.OPTIONS),
    "bonus": (1, r.TILES),
    "encounters": (1, r.SPACES),
    "encounter_deck": (1, r.ENCOUNTERS),
    "factory_offer": (1, r.FACTORY_CARDS),
    "objectives": (1, r.OBJECTIVES),
    "shelved": (1, r.OBJECTIVES),
    "completed": (1, r.OBJECTIVES),
    "flags": (1, r.SPACES),
    "traps": (1, ("placed", "armed", "shown", *r.ASSETS), r.SPACES),
}
_PLAYER: dict[str, tuple[Any, ...]] = {
    "faction": (1, r.FACTIONS),
    "mat": (1, r.MATS),
    "power": (16,),
    "popularity": (18,),
    "coins": (MOST,),
    "hand": (_CARDS, _VALUES),
    "objectives_held": (2,),
    "character": (1, r.SPACES),
    "workers": (8, r.SPACES),
    "mechs": (4, r.SPACES),
    "structures": (1, r.STRUCTURES, r.SPACES),
    "abilities": (1, r.MECH_ABILITIES),
    "upgrades": (1, r.BOXES),
    "discounts": (3, r.BOTTOMS),
    "recruits": (1, r.BOTTOMS),
    "bonuses": (1, r.ASSETS),
    "stars": (6, r.STARS),
    "factory_card": (1, r.FACTORY_CARDS),
    "section": (1, r.SECTIONS),
}
#: A field with this in front of its name continues the axis of the field without it.
MORE = "more_"


def _stars(rules: Ruleset) -> list[Any]:
    traits = [each.traits for each in rules.abilities.values()]
    traits += [automaton(Faction.NORDIC) for automaton in rules.automata.values()]
    stars = [goal.star for module in rules.modules for goal in module.goals]
    return [*r.STARS, *stars, *(star for each in traits for star, _ in each.star_limits)]


def _further(rules: Ruleset) -> tuple[dict[str, tuple[Any, ...]], dict[str, tuple[Any, ...]]]:
    """The fields that a game with modules adds: those shared, and those of each player."""
    # A name's number can depend on what else a program has loaded, and its text cannot.
    jobs = sorted(rule.job for rule in rules.jobs if rule.trigger or rule.run)
    once_a_turn = (x for x in rules.abilities.values() if x.traits.toll_links or x.traits.card_pays)
    labels: dict[str, Iterable[Any]] = {
        "phase": sorted(rule.phase for rule in rules.jobs if rule.phase),
        "used": [ability.name for ability in once_a_turn],
        **dict.fromkeys(("job", "job_choices", "pending"), jobs),
        **dict.fromkeys(("encounter_card", "encounter_deck"), rules.encounters),
        **dict.fromkeys(("factory_offer", "factory_card"), rules.factory_cards),
        **dict.fromkeys(("objectives", "shelved", "completed"), rules.objectives),
        "bonus": rules.tiles,
        "faction": rules.factions,
        "mat": rules.mats,
        "abilities": rules.mech_abilities(),
        "stars": _stars(rules),
    }
    shared, player = (
        {
            MORE + name: (most, more)
            for name, (most, *axes) in rows.items()
            if (more := [x for x in dict.fromkeys(labels.get(name, ())) if x not in axes[0]])
        }
        for rows in (_SHARED, _PLAYER)
    )
    shared["goals"] = (4, [*dict.fromkeys(labels["stars"])])
    for module in rules.modules:
        shared |= module.part.FIELDS if module.part else {}
    return shared, player | {"slots": (1, rules.mech_abilities()), "base": (1, r.SPACES[-7:])}


@lru_cache(maxsize=64)
def fields_for(players: int, modules: tuple[str, ...] = ()) -> dict[str, Field]:
    blocks = [(_SHARED, _PLAYER)]
    if modules:
        # The Peace track gives Saxony a third objective.
        blocks = [(_SHARED, _PLAYER | {"objectives_held": (3,)}), _further(ruleset_of(modules))]
    fields, start = {}, 0
    for shared, player in blocks:
        each = {f"player{n}.{name}": row for n in range(players) for name, row in player.items()}
        for name, (most, *axes) in (shared | each).items():
            fields[name] = Field(start, tuple(map(tuple, axes)), most)
            start = fields[name].stop
    return fields


@lru_cache(maxsize=64)
def entry_names(players: int, modules: tuple[str, ...] = ()) -> tuple[str, ...]:
    """A name for each entry, such as `resources[C3 oil]`."""
    return tuple(
        f"{name}[{' '.join(map(str, labels))}]" if labels else name
        for name, field in fields_for(players, modules).items()
        for labels in product(*field.axes)
    )
