"""Setting up a game (setup.*)."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, TypeVar

import attrs

from ..components import board
from ..components.board import HOME, SPACES, STARTING_WORKERS, mask_of
from ..components.cards import COMBAT_DECK, UNKNOWN, cards_in_play
from ..components.mats import BANNED_PAIRS, FACTIONS, MATS, MOST_STARS
from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Box,
    Chance,
    Faction,
    Mat,
    Option,
    Section,
    Space,
    Star,
    Structure,
    Tile,
)
from ..errors import IllegalSetup, Reason
from ..model.draft import Draft, edit, freeze, task, thaw
from ..model.machine import Junction, Phase
from ..model.position import PlayerPosition, Position
from ..model.state import (
    DECK,
    NO_STOCK,
    Cards,
    Job,
    Player,
    State,
    Stock,
    Table,
    Task,
    Trap,
    seat_of,
)
from ..rules.cards import combat_cards
from ..rules.cards.piles import lacking
from ..rules.pieces import including
from ..rules.stars import goals_met, most_of
from .chance import mix
from .invariants import check_invariants, check_pieces
from .play import run_on

_T = TypeVar("_T")
Seating = tuple[tuple[Faction, Mat], ...]
_FULL_DECK = tuple(value for value, copies in COMBAT_DECK.items() for _ in range(copies))


def new_game(
    players: int | Iterable[tuple[str, str]],
    *,
    seed: int | None = None,
    options: Iterable[str] = (),
    chance: str = Chance.SEEDED,
    position: Position | None = None,
) -> State:
    """Set up a game.

    Args:
        players: (faction, mat) pairs in any order, as enums or names; or a number of players, whose
            factions and mats the seed then deals.
        seed: Settles every draw. Without one, a fresh seed is taken from the operating system.
        options: Any of `"banned-pairs"`, `"base-cards"` and `"bribes"`.
        chance: `"seeded"`; `"explicit"`, where each draw is a chance move; or `"unknown"`, where a
            face-down card may stay unnamed until it shows.
        position: How the game differs from the normal setup.

    Raises:
        IllegalSetup: If the players or the position break a rule.
        ValueError: If a name is unknown.
    """
    agreed = tuple(sorted({Option(each) for each in _several(options, "options")}))
    mode = Chance(chance)
    # 48 bits, so that JSON readers in other languages keep the seed exact.
    seed = int.from_bytes(os.urandom(6), "big") if seed is None else _whole(seed, "seed")
    seating = seat_players(_pairs(players, seed, agreed), agreed)
    given = Position() if position is None else position
    if not isinstance(given, Position):
        raise TypeError(f"position must be a Position, not {type(given).__name__}")
    bonus = None if given.bonus is None else Tile(given.bonus)
    game = _lay_out(
        seating, Table(agreed, bonus, mode, seed if mode is Chance.SEEDED else None), given
    )
    _prepare_deal(game)
    if position is not None:
        # Before any rule looks at it, since the rules take the invariants for granted.
        check_pieces(game)
    run_on(game)
    state = freeze(game)
    if position is not None:
        check_invariants(state)
    return state


def _whole(value: Any, name: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    return operator.index(value)


def _several(values: Iterable[_T], name: str) -> tuple[_T, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, not {type(values).__name__}")
    return tuple(values)


def _pairs(players: Any, seed: int, options: tuple[Option, ...]) -> Seating:
    if hasattr(players, "__index__"):
        return _random_pairs(_whole(players, "players"), seed, options)
    pairs = _several(players, "players")
    for pair in pairs:
        if isinstance(pair, str) or not isinstance(pair, Sequence) or len(pair) != 2:
            raise TypeError(f"each player is a (faction, mat) pair, not {pair!r}")
    return tuple((Faction(faction), Mat(mat)) for faction, mat in pairs)


def _random_pairs(size: int, seed: int, options: tuple[Option, ...]) -> Seating:
    if not 1 <= size <= len(Faction):
        raise IllegalSetup(Reason("setup.players", count=size))
    rolls = (mix(seed, -roll) for roll in count(1))
    while True:
        factions = sorted(Faction, key=lambda _: next(rolls))
        mats = sorted(Mat, key=lambda _: next(rolls))
        pairs = tuple(zip(factions, mats, strict=True))[:size]
        if Option.BANNED_PAIRS in options or not any(pair in BANNED_PAIRS for pair in pairs):
            return pairs


def seat_players(pairs: Seating, options: tuple[Option, ...]) -> Seating:
    """The players in turn order (setup.players, setup.banned, setup.order)."""
    if not pairs:
        raise IllegalSetup(Reason("setup.players", count=0))
    for names in zip(*pairs, strict=True):
        for name in names:
            if names.count(name) > 1:
                raise IllegalSetup(Reason("setup.players/twice", name=name))
    for faction, mat in pairs:
        if (faction, mat) in BANNED_PAIRS and Option.BANNED_PAIRS not in options:
            raise IllegalSetup(Reason("setup.banned", faction=faction, mat=mat))
    clockwise = sorted(pairs, key=lambda pair: list(Faction).index(pair[0]))
    first = clockwise.index(min(pairs, key=lambda pair: MATS[pair[1]].number))
    return (*clockwise[first:], *clockwise[:first])


def _player(faction: Faction, mat: Mat, given: PlayerPosition) -> Player:
    def space(name: str) -> Space:
        return HOME[faction] if name == "home" else Space(name)

    def spaces(names: Iterable[str], field: str) -> tuple[Space, ...]:
        return tuple(sorted(map(space, _several(names, field))))

    def number(value: int | None, usual: int, field: str) -> int:
        return usual if value is None else _whole(value, field)

    def cards(values: Iterable[int] | None, usual: int, field: str) -> tuple[int, ...]:
        if values is None:
            return (UNKNOWN,) * usual
        return tuple(sorted(_whole(value, field) for value in _several(values, field)))

    upgrades, recruits = _several(given.upgrades, "upgrades"), _several(given.recruits, "recruits")
    stars = tuple(sorted(map(Star, _several(given.stars, "stars"))))
    sites = {Structure(kind): space(site) for kind, site in given.structures.items()}
    traps = [
        Trap(space(t.space), t.penalty and Asset(t.penalty), t.armed, t.shown or not t.armed)
        for t in _several(given.traps, "traps")
    ]
    player = Player(
        faction,
        mat,
        power=number(given.power, FACTIONS[faction].power, "power"),
        popularity=number(given.popularity, MATS[mat].popularity, "popularity"),
        coins=number(given.coins, MATS[mat].coins, "coins"),
        hand=cards(given.hand, FACTIONS[faction].cards, "hand"),
        objectives=cards(given.objectives, 2 - stars.count(Star.OBJECTIVE), "objectives"),
        character=space(given.character),
        workers=spaces(
            STARTING_WORKERS[faction] if given.workers is None else given.workers, "workers"
        ),
        mechs=spaces(given.mechs, "mechs"),
        abilities=tuple(sorted(map(Ability, _several(given.abilities, "abilities")))),
        monument=sites.get(Structure.MONUMENT),
        mill=sites.get(Structure.MILL),
        mine=sites.get(Structure.MINE),
        armory=sites.get(Structure.ARMORY),
        upgrades=tuple(sorted(Box(box) for box, _ in upgrades)),
        discounts=tuple(sorted(Bottom(action) for _, action in upgrades)),
        recruits=tuple(sorted(Bottom(action) for action, _ in recruits)),
        bonuses=tuple(sorted(Asset(bonus) for _, bonus in recruits)),
        stars=stars,
        factory_card=None
        if given.factory_card is None
        else _whole(given.factory_card, "factory_card"),
        section=None if given.section is None else Section(given.section),
        flags=spaces(given.flags, "flags"),
        traps=tuple(sorted(traps, key=lambda trap: trap.space)),
    )
    implied = [star for star in goals_met(player) if star not in stars]
    # objective.held: whoever has their last objective star holds no objective.
    done = stars.count(Star.OBJECTIVE) >= most_of(player, Star.OBJECTIVE)
    return attrs.evolve(
        player, stars=including(stars, *implied), objectives=() if done else player.objectives
    )


def _cards(players: Sequence[Player], table: Table, given: Position) -> Cards:
    def rest(deck: str, out: Iterable[int]) -> tuple[int, ...]:
        return lacking(tuple(out), cards_in_play(deck, table.options))

    taken = tuple(player.factory_card for player in players if player.factory_card is not None)
    size = len(players) + 1 - len(taken)
    offer: tuple[int, ...] = (UNKNOWN,) * size
    if given.factory_offer is not None:
        listed = [
            _whole(card, "factory_offer") for card in _several(given.factory_offer, "factory_offer")
        ]
        offer = lacking(taken, tuple(sorted(listed)))
        if not size <= len(offer) <= len(listed) <= len(players) + 1:
            raise IllegalSetup(Reason("setup.start/factory", count=len(players) + 1))
    if UNKNOWN in taken:
        raise IllegalSetup(Reason("setup.position/factory", card=UNKNOWN))
    return Cards(
        encounter_deck=rest("encounters", ()),
        objective_deck=rest("objectives", (c for player in players for c in player.objectives)),
        factory_deck=rest("factory", offer + taken),
        factory_offer=offer,
    )


def _lay_out(seating: Seating, table: Table, given: Position) -> Draft:
    """The state before anything is dealt, with an unknown card wherever one is to go."""
    changes = {Faction(name): change for name, change in given.players.items()}
    players = tuple(_player(f, mat, changes.get(f) or PlayerPosition()) for f, mat in seating)
    stocks = [NO_STOCK] * len(SPACES)
    for name, stock in given.resources.items():
        counts = Stock(**stock) if isinstance(stock, dict) else Stock(*stock)
        stocks[Space(name).number] = Stock(*(_whole(each, "resources") for each in counts))
    tokens = board.ENCOUNTERS
    if given.encounters is not None:
        tokens = mask_of(map(Space, _several(given.encounters, "encounters")))
    state = State(
        players=players,
        phase=Phase.DEAL,
        turn=0,
        active=0,
        actor=None,
        table=table,
        cards=_cards(players, table, given),
        deck=lacking(tuple(card for player in players for card in player.hand), _FULL_DECK),
        discards=(),
        stocks=tuple(stocks),
        tokens=tokens & ~mask_of(player.character for player in players),
    )
    for faction in changes:
        seat_of(state, faction)
    if table.chance is not Chance.UNKNOWN and any(not t.penalty for p in players for t in p.traps):
        raise IllegalSetup(Reason("setup.position/unknown-trap"))
    game = thaw(state)
    game.phase = Junction.SETTLE
    game.active = 0 if given.to_act is None else seat_of(state, given.to_act)
    return game


def _known(cards: tuple[int, ...]) -> tuple[int, ...]:
    return cards[cards.count(UNKNOWN) :]


def _prepare_deal(game: Draft) -> None:
    """Put a deal on the agenda for each unknown card, or leave it unknown."""
    draws = [player.hand.count(UNKNOWN) for player in game.players]
    if sum(draws) > len(game.deck):
        raise IllegalSetup(Reason("setup.position/combat-cards"))
    tasks: list[Task] = []
    for seat, player in enumerate(game.players):
        edit(game, seat).hand = tuple(card for card in player.hand if card != UNKNOWN)
    if game.table.chance is Chance.UNKNOWN:
        for seat, cards in enumerate(draws):
            for _ in range(cards):
                combat_cards.transfer(game, DECK, seat, UNKNOWN)
    else:
        offer = game.cards.factory_offer
        tasks += [] if game.table.bonus else [task(Job.DEAL_TILE)]
        tasks += [task(Job.DEAL_FACTORY)] * offer.count(UNKNOWN)
        game.cards = attrs.evolve(game.cards, factory_offer=_known(offer))
        for seat, player in enumerate(game.players):
            tasks += [task(Job.DRAW, seat, draws[seat])] if draws[seat] else []
            tasks += [task(Job.DEAL_OBJECTIVE, seat)] * player.objectives.count(UNKNOWN)
            edit(game, seat).objectives = _known(player.objectives)
    finished = any(len(player.stars) >= MOST_STARS for player in game.players)
    game.agenda = (*tasks, task(Job.TO_OVER if finished else Job.TO_SECTION))
