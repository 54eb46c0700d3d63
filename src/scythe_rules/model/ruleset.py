"""The box as a value: all that the modules of a game declare, laid out for the rules to read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any

import attrs

from ..components.board import Board
from ..components.cards import Encounter, FactoryCard
from ..components.mats import MOST_WORKERS, FactionMat, PlayerMat
from ..components.memo import memo
from ..components.names import Ability, Faction, Mat, Option, Space, Star, Structure, Tile, Unit
from ..components.spaces import spaces_in
from ..languages import language
from ..support.storage import Fixed, RulesetFields
from . import released, told
from .agenda import Job
from .declarations import Action, EndingRule, Goal, JobRule, Objective, PhaseRule, TileRule, Track
from .events import Event, kind_of
from .machine import Phase
from .module import Module
from .moves import CATALOGUE, Family, Move, Verb, enter, family
from .registry import MODULES as MODULES
from .traits import AbilityRule, Traits, combined

if TYPE_CHECKING:
    from .state import Player, State


@attrs.frozen(eq=False, repr=False)
class Ruleset(RulesetFields):
    """`ruleset_of` makes one, and games with the same modules share it."""

    modules: tuple[Module, ...]
    board: Board
    factions: Fixed[Faction, FactionMat]
    mats: Fixed[Mat, PlayerMat]
    automata: dict[Mat, Callable[[Faction], Traits]]
    abilities: dict[Ability, AbilityRule]
    encounters: dict[int, Encounter]
    factory_cards: Fixed[int, FactoryCard]
    objectives: Fixed[int, Objective]
    tiles: dict[Tile, TileRule]
    track: Track
    #: By `Star.number`: how many places take that star, and all the stars that those take.
    room: tuple[tuple[int, tuple[Star, ...]], ...]
    #: The goals that have a place: those looked at after each action, and last in a turn.
    goals: tuple[Goal, ...]
    last_goals: tuple[Goal, ...]
    endings: tuple[EndingRule, ...]
    phase_rules: dict[Phase, PhaseRule]
    actions: dict[tuple[Phase, Verb], Action]
    #: The same by `Job.number`, by `Phase.number`, and by that and `Verb.number`.
    jobs: tuple[JobRule, ...]
    offers: tuple[Callable[[State, Player], tuple[Move, ...]] | None, ...]
    plays: tuple[tuple[Callable[..., None], ...], ...]
    _traits: dict[tuple[Any, ...], Traits] = attrs.Factory(dict)

    def traits_of(self, player: Player) -> Traits:
        automaton = self.automata.get(player.mat)
        key = (player.faction, automaton or player.abilities)
        if key not in self._traits:
            if automaton:
                own = [automaton(player.faction)]
            else:
                # A state from outside may name what the game lacks. The invariants refuse that.
                mat = self.factions.get(player.faction)
                names = (mat.ability, *player.abilities) if mat else ()
                own = [self.abilities[name].traits for name in names if name in self.abilities]
            self._traits[key] = combined([*(module.traits for module in self.modules), *own])
        return self._traits[key]

    def mechs_of(self, player: Player) -> tuple[Ability, ...]:
        return player.slots or self.factions[player.faction].mechs

    def mech_abilities(self) -> tuple[Ability, ...]:
        innate = {faction.ability for faction in self.factions.values()}
        return tuple(ability for ability in self.abilities if ability not in innate)

    @memo
    def deck(self, name: str, options: tuple[Option, ...]) -> tuple[int, ...]:
        """The numbers of the `encounters`, `factory_cards` or `objectives` that a game uses."""
        promos = Option.BASE_CARDS not in options
        return tuple(n for n, card in getattr(self, name).items() if promos or not card.promo)

    def catalogue(self) -> tuple[Move, ...]:
        """The moves by number, up to the last of this game. Other packages' come at the end."""
        return _numbered(self.modules)[0]

    def number_of(self, move: Move) -> int:
        """Its place in `catalogue`, or -1."""
        return _numbered(self.modules)[1].get(move, -1)


def _families(rules: Ruleset) -> Iterator[Family]:
    """The modules' own moves, and those that follow from the components."""
    board = rules.board
    land, lakes = spaces_in(board._land), spaces_in(board._lakes)
    for module in rules.modules:
        yield from (each(rules) if callable(each) else each for each in module.moves)
    yield family(Verb.DEPLOY, rules.mech_abilities(), land)
    yield family(Verb.BUILD, Structure, land)
    yield family(Verb.PRODUCE, range(1, MOST_WORKERS + 2), spaces_in(board._fertile))
    yield family(Verb.RETREAT, [Unit.CHARACTER], [0], lakes)
    yield family(Verb.RETREAT, [Unit.MECH], range(MOST_WORKERS + 1), lakes)
    tactics = (x for ability in rules.abilities.values() for x in ability.traits.tactics)
    yield family(Verb.USE, (tactic.ability for tactic in tactics if tactic.sensible))
    for verbs, named in (
        ((Verb.LOOK, Verb.BRIBE, Verb.INVITE), rules.factions),
        ((Verb.DEAL_TILE,), rules.tiles),
        ((Verb.ENCOUNTER,), rules.encounters),
        ((Verb.TAKE_FACTORY, Verb.DEAL_FACTORY), rules.factory_cards),
        ((Verb.OBJECTIVE, Verb.DEAL_OBJECTIVE), rules.objectives),
    ):
        yield from (family(verb, named) for verb in verbs)


@lru_cache(maxsize=32)
def _numbered(modules: tuple[Module, ...]) -> tuple[tuple[Move, ...], dict[Move, int]]:
    names = tuple(module.name for module in modules)
    used = enter(_families(_assembled(names)), lasting=set(names).isdisjoint(MODULES.outside))
    stop = max(released.ACTIONS, *(move.number + 1 for move in used))
    moves = (*CATALOGUE[:stop], *dict.fromkeys(move for move in used if move.number < 0))
    return moves, {move: number for number, move in enumerate(moves)}


def _placed(modules: Iterable[Module], track: Track) -> dict[str, Any]:
    goals = {goal.star: goal for module in modules for goal in module.goals}.values()
    places = [[place for place in track.places if star in place] for star in Star.every()]
    placed = [goal for goal in goals if places[goal.star.number]]
    return {
        "track": track,
        "room": tuple((len(each), tuple(dict.fromkeys(chain(*each)))) for each in places),
        "goals": tuple(goal for goal in placed if not goal.last),
        "last_goals": tuple(goal for goal in placed if goal.last),
    }


@lru_cache(maxsize=256)
def _assembled(names: tuple[str, ...]) -> Ruleset:
    modules = tuple(MODULES[name] for name in names)

    def by(key: str, field: str, kind: type = object) -> dict[Any, Any]:
        found = (each for module in modules for each in getattr(module, field))
        return {getattr(each, key): each for each in found if isinstance(each, kind)}

    def in_order(field: str) -> dict[Any, Any]:
        return dict(sorted(by("name", field).items(), key=lambda each: each[0].code))

    jobs, phase_rules = by("job", "rules", JobRule), by("phase", "rules", PhaseRule)
    asked = [rule.phase for rule in jobs.values() if rule.phase and not rule.pool]
    actions = {
        (phase, rule.verb): rule
        for module in modules
        for rule in module.rules
        if isinstance(rule, Action)
        for phase in rule.phases or asked
    }
    plays: list[list[Any]] = [[None] * len(Verb.every()) for _ in Phase.every()]
    for (phase, verb), action in actions.items():
        plays[phase.number][verb.number] = action.play
    dropped = [number for module in modules for number in module.without_objectives]
    return Ruleset(
        modules=modules,
        board=[module.board for module in modules if module.board][-1],
        factions=in_order("factions"),
        mats=in_order("mats"),
        automata={mat: x for module in modules for mat, x in module.automata.items()},
        abilities=in_order("abilities"),
        encounters=by("number", "encounters"),
        factory_cards=by("number", "factory_cards"),
        objectives={n: x for n, x in by("number", "objectives").items() if n not in dropped},
        tiles=by("name", "tiles"),
        endings=tuple(by("ending", "endings").values()),
        phase_rules=phase_rules,
        actions=actions,
        jobs=tuple(jobs.get(job) or JobRule(job) for job in Job.every()),
        offers=tuple(phase_rules[x].offer if x in phase_rules else None for x in Phase.every()),
        plays=tuple(map(tuple, plays)),
        **_placed(modules, [module.track for module in modules if module.track][-1]),
    )


def _with_required(names: Iterable[str]) -> list[str]:
    wanted = [*MODULES.defaults, *names]
    for name in wanted:
        if name not in MODULES:
            raise ValueError(f"unknown module {name!r}: choose from {', '.join([*MODULES][1:])}")
        wanted += [each for each in MODULES[name].requires if each not in wanted]
    return wanted


def expanded(names: Iterable[str]) -> tuple[str, ...]:
    """These modules with the default ones and all that they require, in order."""
    wanted = _with_required(names)
    replaced = [each for name in wanted for each in MODULES[name].replaces]
    return tuple(name for name in MODULES.known if name in wanted and name not in replaced)


@lru_cache(maxsize=1024)
def ruleset_of(
    modules: tuple[str, ...] = (),
    bases: tuple[tuple[Faction, Space], ...] = (),
    goals: tuple[Star, ...] = (),
) -> Ruleset:
    """The ruleset for the default modules and these, with the bases taken and the goals drawn."""
    rules = _assembled(expanded(modules))
    if modules:
        # Components of two modules can make moves that neither has alone.
        rules.catalogue()
    if bases:
        board = attrs.evolve(rules.board, homes=rules.board._homes | dict(bases))
        rules = attrs.evolve(rules, board=board)
    if goals:
        rules = attrs.evolve(rules, **_placed(rules.modules, Track(tuple(zip(goals)), len(goals))))
    return rules


def _check_classes_and_words(module: Module) -> None:
    """What would otherwise fail only once somebody stores or reads a game."""
    taken = {x.__name__: x for each in MODULES.values() for x in (*each.kinds, each.part) if x}
    for kind in filter(None, (*module.kinds, module.part)):
        if taken.get(kind.__name__, getattr(told, kind.__name__, kind)) is not kind:
            raise ValueError(f"there is a class called {kind.__name__} already")
    keys = [f"event-{kind_of(kind)}" for kind in module.kinds if issubclass(kind, Event)]
    keys += [f"phase-{x.phase}" for x in module.rules if isinstance(x, JobRule) and x.phase]
    keys += [f"do-{rule.verb}" for rule in module.rules if isinstance(rule, Action)]
    if lacking := [key for key in keys if key not in language("en").messages]:
        raise ValueError(f"{module.name} lacks the English messages {', '.join(lacking)}")


def register(module: Module) -> None:
    """Let games and records name a module from another package.

    It combines after those that it requires, and else by its name: never in the order of imports.

    Raises:
        RuntimeError: If `scythe_rules.records` is loaded already, which tabulates all names.
        ValueError: If a name is taken, or a required module or an English message is missing.
    """
    if module.name in MODULES:
        raise ValueError(f"there is a module called {module.name!r} already")
    if MODULES.closed:
        raise RuntimeError(
            f"the module {module.name!r} comes too late: import it before scythe_rules.records, "
            "and before whatever reads or writes a record"
        )
    _with_required(module.requires)
    for code, topic in module.texts.items():
        language(code).learn(topic)
    _check_classes_and_words(module)
    MODULES.outside.append(module.name)
    known = MODULES.known = MODULES.known | {module.name: module}
    for name in sorted(MODULES.outside, key=lambda name: (len(_with_required([name])), name)):
        known[name] = known.pop(name)
    ruleset_of((module.name,))
