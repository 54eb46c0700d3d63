"""Setting up a game (setup.start, setup.position)."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import attrs

from ..components.board import number_of
from ..components.cards import COMBAT_DECK, UNKNOWN
from ..components.mats import MOST_MECHS, MOST_STARS
from ..components.names import Ability, Chance, Faction, Mat, Option, Space, Star, Structure, Tile
from ..components.spaces import SPACES, mask_of, spaces_in
from ..errors import IllegalSetup, Reason
from ..model.agenda import Job, Task
from ..model.draft import Draft, edit, freeze, task, thaw
from ..model.machine import SETTLE
from ..model.not_covered import require_covered
from ..model.parts import Facts
from ..model.position import PlayerPosition, Position, players_of
from ..model.ruleset import Ruleset, ruleset_of
from ..model.state import (
    DECK,
    DISCARDS,
    NO_STOCK,
    Cards,
    Player,
    State,
    Stock,
    Table,
    Trap,
    seat_of,
)
from ..model.values import integer, of_kind, several, whole
from ..rules import stars
from ..rules.cards import combat_cards, objectives
from ..rules.cards.piles import lacking, pile, set_pile
from ..rules.pieces import including
from ..rules.turn import opening_tasks
from . import seating
from .invariants import check_invariants, check_pieces
from .play import run_on

_T = TypeVar("_T")
FULL_DECK = tuple(value for value, copies in COMBAT_DECK.items() for _ in range(copies))
_USUAL = PlayerPosition()


def new_game(
    players: int | Iterable[tuple[str, str]],
    *,
    seed: int | None = None,
    options: Iterable[str] = (),
    chance: str = Chance.SEEDED,
    position: Position | None = None,
    bids: Mapping[str, int] | Mapping[Faction, int] | None = None,
    modules: Iterable[str] = (),
) -> State:
    """Set up a game.

    Args:
        players: (faction, mat) pairs in any order, as enums or names; or a number of players, whose
            factions and mats the seed then deals. The Automa's level stands in place of a mat.
        seed: Settles every draw. Without one, a fresh seed is taken from the operating system.
        options: Any of `"banned-pairs"`, `"base-cards"` and `"bribes"`.
        chance: `"seeded"`; `"explicit"`, where each draw is a chance move; or `"unknown"`, where a
            face-down card may stay unnamed until it shows.
        position: How the game differs from the normal setup.
        bids: What each faction's player bid. It comes off the final total.
        modules: Such as `"war-track"` and `"rivals"`. A faction, level, ability or tile that is
            named brings its own module.

    Raises:
        IllegalSetup: If the players, the modules or the position break a rule, or are not covered.
        ValueError: If a name is unknown.
    """
    agreed = tuple(sorted({Option(require_covered(x)) for x in several(options, "options")}))
    mode = Chance(chance)
    seed = int.from_bytes(os.urandom(8), "big") if seed is None else integer(seed, "seed")
    given = Position() if position is None else of_kind(position, Position, "position")
    changes = players_of(given)
    named = seating.modules_named(several(modules, "modules"), {})
    pairs = _pairs(players, ruleset_of(named), seed, agreed)
    bonus = None if given.bonus is None else Tile(given.bonus)
    slots = _slots(changes)
    needed: dict[str, Iterable[object]] = {
        "factions": [faction for faction, _ in pairs],
        "mats": [mat for _, mat in pairs],
        "tiles": [bonus] if bonus else [],
        "abilities": [ability for four in slots.values() for ability in four],
    }
    named = seating.modules_named((*named, *["slots"] * bool(slots)), needed)
    rules = ruleset_of(named)
    seating.check_pairs(rules, pairs, agreed)
    offers = _bids(bids or {})
    for faction in (*changes, *offers):
        if faction not in dict(pairs):
            playing = ", ".join(faction for faction, _ in pairs)
            raise ValueError(f"{faction} is not in this game: the players are {playing}")
    bases = {faction: _base(change.base) for faction, change in changes.items() if change.base}
    goals = None if given.goals is None else _sorted(Star, given.goals, "goals")
    table = Table(
        agreed,
        bonus,
        mode,
        seed if mode is Chance.SEEDED else None,
        modules=named,
        bases=seating.take_bases(rules, pairs, bases, seed),
        goals=seating.draw_goals(rules, goals, seed),
        bids=tuple(sorted(each for each in offers.items() if each[1])),
    )
    game = lay_out(pairs, table, attrs.evolve(given, players=changes))
    if position is not None or table.modules:
        # Before any rule looks at it, since the rules take the invariants for granted.
        check_pieces(game)
    run_on(game)
    state = freeze(game)
    if position is not None:
        check_invariants(state)
    return state


def _sorted(kind: Callable[[Any], _T], values: Iterable[Any], name: str) -> tuple[_T, ...]:
    return tuple(sorted(map(kind, several(values, name))))  # type: ignore[type-var]


def _numbers(values: Iterable[int], name: str) -> tuple[int, ...]:
    return _sorted(lambda value: whole(value, name), values, name)


def _ability(name: str) -> Ability:
    return Ability(require_covered(name))


def _slots(players: Mapping[Any, PlayerPosition]) -> dict[Faction, tuple[Ability, ...]]:
    given = {faction: each.slots for faction, each in players.items()}
    return {faction: _sorted(_ability, x, "slots") for faction, x in given.items() if x is not None}


def _base(name: str) -> Space:
    return Space(f"{name.lower().removesuffix('-base')}-base")


def _bids(bids: Any) -> dict[Faction, int]:
    if not isinstance(bids, Mapping):
        raise TypeError(f"bids must map factions to numbers, not be {type(bids).__name__}")
    named = {Faction(faction): whole(bid, "a bid") for faction, bid in bids.items()}
    for faction, bid in named.items():
        if bid < 0:
            raise IllegalSetup(Reason("score.bid", faction=faction))
    return named


def _pairs(players: Any, rules: Ruleset, seed: int, options: tuple[Option, ...]) -> seating.Seating:
    if hasattr(players, "__index__"):
        return seating.random_pairs(rules, integer(players, "players"), seed, options)
    pairs = several(players, "players")
    for pair in pairs:
        if isinstance(pair, str) or not isinstance(pair, Sequence) or len(pair) != 2:
            raise TypeError(f"each player is a (faction, mat) pair, not {pair!r}")
    return tuple((Faction(faction), Mat(mat)) for faction, mat in pairs)


def _player(rules: Ruleset, faction: Faction, mat: Mat, given: PlayerPosition) -> Player:
    home = rules.board.home(faction)

    def space(name: str) -> Space:
        return home if name == "home" else Space(name)

    def usually(value: int | None, usual: int) -> int:
        return usual if value is None else value

    upgrades, recruits = several(given.upgrades, "upgrades"), several(given.recruits, "recruits")
    traps = [of_kind(trap, Trap, "each trap") for trap in several(given.traps, "traps")]
    starting = spaces_in(rules.board._same_bank[home.number] & rules.board._land)
    # `Player` converts, checks and sorts each of these.
    fields: dict[str, Any] = {
        "power": usually(given.power, rules.factions[faction].power),
        "popularity": usually(given.popularity, rules.mats[mat].popularity),
        "coins": usually(given.coins, rules.mats[mat].coins),
        "hand": [UNKNOWN] * rules.factions[faction].cards if given.hand is None else given.hand,
        "objectives": () if given.objectives is None else given.objectives,
        "character": space(given.character),
        "workers": _sorted(space, starting if given.workers is None else given.workers, "workers"),
        "mechs": _sorted(space, given.mechs, "mechs"),
        "abilities": _sorted(_ability, given.abilities, "abilities"),
        "upgrades": [box for box, _ in upgrades],
        "discounts": [action for _, action in upgrades],
        "recruits": [action for action, _ in recruits],
        "bonuses": [bonus for _, bonus in recruits],
        "flags": _sorted(space, given.flags, "flags"),
        "traps": [attrs.evolve(trap, shown=trap.shown or not trap.armed) for trap in traps],
    }
    fields |= {name: getattr(given, name) for name in ("stars", "factory_card", "section")}
    fields |= {str(Structure(kind)): space(site) for kind, site in given.structures.items()}
    return Player(faction, mat, **fields)


@lru_cache(maxsize=256)
def _usual_player(rules: Ruleset, faction: Faction, mat: Mat) -> Player:
    return _player(rules, faction, mat, _USUAL)


def lay_out(pairs: seating.Seating, table: Table, given: Position) -> Draft:
    """The game with all that is left to chance on its agenda."""
    rules = ruleset_of(table.modules, table.bases, table.goals)
    pairs, slots = seating.in_turn_order(rules, pairs), _slots(given.players)
    changes = [given.players.get(faction) or _USUAL for faction, _ in pairs]
    players = [
        _usual_player(rules, *pair) if change is _USUAL else _player(rules, *pair, change)
        for pair, change in zip(pairs, changes, strict=True)
    ]
    stocks = [NO_STOCK] * len(SPACES)
    for name, stock in given.resources.items():
        counts = Stock(**stock) if isinstance(stock, dict) else Stock(*several(stock, "a stock"))
        stocks[number_of(name)] = Stock(*(whole(each, "resources") for each in counts))
    tokens = rules.board.encounters if given.encounters is None else given.encounters
    discards = _numbers(given.discards, "discards")
    state = State(
        players=tuple(players),
        phase=SETTLE,
        turn=given.turn,
        active=0,
        actor=None,
        table=table,
        cards=Cards((), (), ()),
        deck=lacking((*discards, *(card for each in players for card in each.hand)), FULL_DECK),
        discards=discards,
        stocks=tuple(stocks),
        encounter_tokens=mask_of(_sorted(Space, tokens, "encounters")),
    )
    game = thaw(state)
    game.active = 0 if given.to_act is None else seat_of(game, given.to_act)
    for seat, (player, change) in enumerate(zip(game.players, changes, strict=True)):
        if player.faction in slots:
            if len(slots[player.faction]) != MOST_MECHS:
                raise IllegalSetup(Reason("slots.four", faction=player.faction))
            edit(game, seat).slots = slots[player.faction]
        if not player._traits.plays_turn:
            game.encounter_tokens &= ~player.character.bit
        _hold_objectives(game, seat, named=change.objectives is not None)
    game.cards = _cards(game, given, changes)
    game.agenda = tuple(_deal(game))
    _start_parts(game, changes)
    for seat in range(len(players)):
        _imply_stars(game, seat)
    finished = table.ending or any(len(player.stars) >= MOST_STARS for player in game.players)
    game.agenda += (task(Job.TO_OVER),) if finished else opening_tasks(game)
    return game


def _hold_objectives(game: Draft, seat: int, *, named: bool) -> None:
    """objective.held: whoever has their last objective star holds none, unless they draw anew."""
    player = edit(game, seat)
    revealed, redraws = player.stars.count(Star.OBJECTIVE), bool(player._traits.after_objective)
    done = 0 < revealed >= stars.most_of(game, player, Star.OBJECTIVE)
    if done and not redraws:
        player.objectives = ()
    elif not named:
        gone = done if redraws else revealed
        player.objectives = (UNKNOWN,) * (objectives.dealt(player) - gone)


def is_past_factory(player: PlayerPosition) -> bool:
    """Some players hold no card although they have taken one. Their facts say so."""
    return any(_values(int, player.facts.get("past-factory", ()), "past-factory"))


def factory_cards_left(players: Sequence[PlayerPosition]) -> int:
    return 1 + sum(each.factory_card is None and not is_past_factory(each) for each in players)


def _cards(game: Draft, given: Position, changes: Sequence[PlayerPosition]) -> Cards:
    def rest(deck: str, out: Iterable[int]) -> tuple[int, ...]:
        return lacking(tuple(out), game.rules.deck(deck, game.options))

    def by_seat(name: str) -> tuple[tuple[int, int], ...]:
        each = (_numbers(getattr(change, name), name) for change in changes)
        return tuple((seat, card) for seat, cards in enumerate(each) for card in cards)

    players, most = game.players, len(game.players) + 1
    taken = tuple(player.factory_card for player in players if player.factory_card is not None)
    least = factory_cards_left(changes)
    offer: tuple[int, ...] = (UNKNOWN,) * least
    if given.factory_offer is not None:
        listed = _numbers(given.factory_offer, "factory_offer")
        offer = lacking(taken, listed)
        if not least <= len(offer) <= len(listed) <= most:
            raise IllegalSetup(Reason("setup.start/factory", count=most))
    completed, shelved = by_seat("completed"), by_seat("shelved")
    out = [card for player in players for card in player.objectives]
    deck, boxed = given.encounter_deck, rest("factory_cards", offer + taken)
    if given.factory_deck is not None:
        boxed = tuple(filter(_numbers(given.factory_deck, "factory_deck").__contains__, boxed))
    return Cards(
        encounter_deck=rest("encounters", ()) if deck is None else _numbers(deck, "encounter_deck"),
        objective_deck=rest("objectives", (*out, *(card for _, card in completed + shelved))),
        factory_deck=boxed,
        factory_offer=offer,
        completed=completed,
        shelved=shelved,
    )


def _start_parts(game: Draft, changes: Sequence[PlayerPosition]) -> None:
    kinds = [module.part for module in game.rules.modules if module.part]
    known = {name: kind for part in kinds for name, kind in part.FACTS.items()}
    facts: list[Facts] = []
    for change in changes:
        if unknown := [name for name in change.facts if name not in known]:
            raise IllegalSetup(Reason("setup.position/fact", name=str(unknown[0])))
        facts.append({name: _values(known[name], x, name) for name, x in change.facts.items()})
    for kind in kinds:
        game.parts += (kind.start(game, facts),)


def _values(kind: type, given: Any, name: str) -> tuple[Any, ...]:
    values = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return tuple(whole(value, name) if kind is int else kind(value) for value in values)


def _imply_stars(game: Draft, seat: int) -> None:
    for goal in (*game.rules.goals, *(each for each in game.rules.last_goals if each.lasting)):
        player = game.players[seat]
        if stars.supply(game, seat) > 0 and not goal.shifting and stars.is_due(game, player, goal):
            edit(game, seat).stars = including(player.stars, goal.star)


def _deal(game: Draft) -> list[Task]:
    """A deal for each unknown card, unless cards may stay unknown."""
    draws = {seat: player.hand.count(UNKNOWN) for seat, player in enumerate(game.players)}
    draws[DISCARDS] = game.discards.count(UNKNOWN)
    if sum(draws.values()) > len(game.deck):
        raise IllegalSetup(Reason("setup.position/combat-cards"))
    for place in draws:
        set_pile(game, place, tuple(filter(None, pile(game, place))))
    if game.table.chance is Chance.UNKNOWN:
        for place, cards in draws.items():
            for _ in range(cards):
                combat_cards.transfer(game, DECK, place, UNKNOWN)
        return []
    if any(not trap.penalty for player in game.players for trap in player.traps):
        raise IllegalSetup(Reason("setup.position/unknown-trap"))
    if draws[DISCARDS]:
        raise IllegalSetup(Reason("setup.position/combat-value", card=UNKNOWN))
    offer = game.cards.factory_offer
    tasks = [] if game.table.bonus else [task(Job.DEAL_TILE)]
    tasks += [task(Job.DEAL_FACTORY)] * offer.count(UNKNOWN)
    game.cards = attrs.evolve(game.cards, factory_offer=tuple(filter(None, offer)))
    for seat, player in enumerate(game.players):
        tasks += [task(Job.DRAW, seat, draws[seat])] if draws[seat] else []
        tasks += [task(Job.DEAL_OBJECTIVE, seat)] * player.objectives.count(UNKNOWN)
        edit(game, seat).objectives = tuple(filter(None, player.objectives))
    return tasks
