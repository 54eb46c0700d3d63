"""What a box adds to the game."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any

import attrs

from ..components.board import Board
from ..components.cards import Encounter, FactoryCard
from ..components.mats import FactionMat, PlayerMat
from ..components.names import Faction, Mat
from .declarations import Decision, EndingRule, Goal, Invariant, Objective, Rule, TileRule, Track
from .machine import Phase
from .moves import Family
from .parts import Part
from .traits import AbilityRule, Traits

if TYPE_CHECKING:
    from .draft import Draft
    from .events import Event
    from .ruleset import Ruleset
    from .state import State


@attrs.frozen(eq=False, repr=False)
class Module:
    """What a later module declares under the same name replaces what an earlier one did.

    Attributes:
        automata: For a mat that plays by itself, its traits in place of the faction's abilities.
        traits: What it changes for every player.
        moves: Its moves, apart from those that follow from its components. A function gives those
            that depend on the other modules of a game.
        guess: Deals at random what the view of a seat hides of its pieces and its `part`.
        decisions: For each of its phases, what `queries.decision` says of it.
        kinds: The classes of its events and its decisions, by which JSON knows them.
        requires: The modules that come with it. Likewise those that it `replaces`.
        conflicts: The modules that it cannot be played with, each with the key of the refusal.
        texts: For a module from outside the package, a topic file's content for each language.
    """

    name: str
    board: Board | None = None
    factions: tuple[FactionMat, ...] = ()
    mats: tuple[PlayerMat, ...] = ()
    automata: Mapping[Mat, Callable[[Faction], Traits]] = attrs.Factory(dict)
    abilities: tuple[AbilityRule, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    factory_cards: tuple[FactoryCard, ...] = ()
    objectives: tuple[Objective, ...] = ()
    without_objectives: tuple[int, ...] = ()
    tiles: tuple[TileRule, ...] = ()
    goals: tuple[Goal, ...] = ()
    track: Track | None = None
    endings: tuple[EndingRule, ...] = ()
    traits: Traits = attrs.Factory(Traits)
    rules: tuple[Rule, ...] = ()
    moves: tuple[Family | Callable[[Ruleset], Family], ...] = ()
    invariants: tuple[Invariant, ...] = ()
    part: type[Part] | None = None
    guess: Callable[[Draft, int, Random], None] | None = None
    decisions: Mapping[Phase, Callable[[State], Decision]] = attrs.Factory(dict)
    kinds: tuple[type[Event | Decision], ...] = ()
    requires: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    conflicts: Mapping[str, str] = attrs.Factory(dict)
    texts: Mapping[str, dict[str, Any]] = attrs.Factory(dict)
