"""Questions about a position. None reads a hidden card, so each answers alike on a view."""

import attrs

from ..components.mats import MOST_STARS
from ..components.names import Ability, Bottom, Box, Chance, Faction, Section, Space, Star, Unit
from ..components.spaces import spaces_in
from ..model.agenda import Job
from ..model.machine import Phase
from ..model.state import ByName, Player, State, Stock, Who, require_state, seat_of
from ..rules import production as producing
from ..rules import stars, tiles, top_actions
from ..rules.bottom_actions import bottom_cost
from ..rules.cards.factory import has_taken_one
from ..rules.control import controlled, stock_on
from ..rules.fighting import combat
from ..rules.moving import links
from ..rules.moving import reach as reaching
from ..rules.moving import steps as stepping
from ..rules.pieces import count_units


def player_of(state: State, faction: Who) -> Player:
    require_state(state)
    return state.player(faction)


def _on_board(state: State, space: Space | str) -> Space:
    state.board.terrain(space)
    return space if type(space) is Space else Space(space)


def controller(state: State, space: Space | str) -> Faction | None:
    """Who controls a territory. Nobody controls a base."""
    require_state(state)
    bit = _on_board(state, space).bit
    return next((each.faction for each in state.players if controlled(state, each) & bit), None)


def stock(state: State, space: Space | str) -> Stock:
    """The resources on one space, whoever controls it."""
    require_state(state)
    return state.stocks[_on_board(state, space).number]


def territories(state: State, faction: Who) -> tuple[Space, ...]:
    """The territories that a player controls, in reading order. `score` adds Flags and Traps."""
    return spaces_in(controlled(state, player_of(state, faction)))


def spendable(state: State, faction: Who) -> Stock:
    """The resources on those territories. A card that Coercion could spend is not among them."""
    return stock_on(state, controlled(state, player_of(state, faction)))


def costs(state: State, faction: Who) -> ByName[Section | Bottom, dict[str, int]]:
    """What each top and bottom action costs the player now, such as `{"upgrade": {"oil": 3}}`.

    `"factory"` is there for one who holds a Factory card. The Automa has no mat, so here and in
    the other questions about one it has nothing.
    """
    player = player_of(state, faction)
    found: ByName[Section | Bottom, dict[str, int]] = ByName()
    for column in state.rules.mats[player.mat].columns:
        found[column.section] = dict(top_actions.top_cost(state, player, column.section))
        found[column.bottom] = {str(column.resource): bottom_cost(player, column)}
    if player.factory_card:
        found[Section.FACTORY] = dict(top_actions.top_cost(state, player, Section.FACTORY))
    return found


def boxes(state: State, faction: Who) -> ByName[Box, int]:
    """What each box of the top row gives the player now: units moved, coins, power and so on."""
    player = player_of(state, faction)
    on_mat = () if player.mat in state.rules.automata else Box
    return ByName((box, top_actions.box_amount(player.upgrades, box)) for box in on_mat)


def barred_section(state: State, faction: Who) -> Section | None:
    """The section that the player may not pick next."""
    return top_actions.barred_section(player_of(state, faction))


def abilities(state: State, faction: Who) -> tuple[Ability, ...]:
    """The abilities that work for the player now: the faction's own, then the deployed ones."""
    player = player_of(state, faction)
    if player.mat in state.rules.automata:
        return ()
    return (state.rules.factions[player.faction].ability, *player.abilities)


def slots(state: State, faction: Who) -> tuple[Ability, ...]:
    """The abilities on the player's faction mat, deployed or not."""
    player = player_of(state, faction)
    return () if player.mat in state.rules.automata else state.rules.mechs_of(player)


def production(state: State, faction: Who) -> ByName[Space, int]:
    """How much each territory that can produce for the player would make."""
    player = player_of(state, faction)
    if player.mat in state.rules.automata:
        return ByName()
    in_use = player.faction is state.on_turn and any(x.job is Job.PRODUCE for x in state.agenda)
    if player.section is Section.FACTORY and not in_use:
        # The Mill does nothing for a Factory card, but the next Produce need not be the card's.
        rested = (attrs.evolve(x, section=None) if x is player else x for x in state.players)
        return production(attrs.evolve(state, players=tuple(rested)), faction)
    sites = spaces_in(producing.producers(state, player))
    return ByName((space, producing.output(state, player, space)) for space in sites)


def steps(state: State, faction: Who, unit: Unit | str, space: Space | str) -> tuple[Space, ...]:
    """Where one step could take such a unit from a space, whether or not one stands there."""
    player, kind = player_of(state, faction), unit if type(unit) is Unit else Unit(unit)
    return spaces_in(links.destinations(state, player, kind, _on_board(state, space)))


def stops(state: State, faction: Who, unit: Unit | str) -> tuple[Space, ...]:
    """The spaces that end the move of such a unit when it enters them."""
    return spaces_in(stepping.stops(state, player_of(state, faction), Unit(unit)))


def step_limit(state: State, faction: Who, unit: Unit | str) -> int:
    """How many steps such a unit may take: one more while a Factory card's move is on offer."""
    player = player_of(state, faction)
    may_move = state.phase in (Phase.BOTTOM, Phase.MOVE, Phase.STEP)
    by_card = may_move and player.section is Section.FACTORY
    return stepping.range_of(player, Unit(unit), by_card and player is state.players[state.active])


def reach(state: State, faction: Who, unit: Unit | str, space: Space | str) -> tuple[Space, ...]:
    """Where the whole move of a unit could end, or the rest of the move of the one that is moving.

    Its own space is among them if it can come back there. The Automa's units jump instead.

    Raises:
        ValueError: If the player has no such unit there, or is the Automa.
    """
    return tuple(routes(state, faction, unit, space))


def routes(
    state: State, faction: Who, unit: Unit | str, space: Space | str
) -> ByName[Space, tuple[Space, ...]]:
    """For each space of `reach`, the steps of one shortest way there, with nothing carried."""
    player, kind, origin = player_of(state, faction), Unit(unit), _on_board(state, space)
    if not count_units(player, kind, origin):
        raise ValueError(f"{player.faction} has no {kind} on {origin}")
    if player.mat in state.rules.automata:
        raise ValueError("the Automa's units take no steps: ask decision(state) at its turn")
    seat, left, may_stay = seat_of(state, faction), step_limit(state, faction, kind), False
    now = state.movement if seat == state.active else None
    mover = now and now.mover
    if mover and (mover.unit, mover.at) == (kind, origin) and mover.steps:
        left, may_stay = left - mover.steps, not (now and now.cargo)
    found = reaching.routes(state, seat, kind, origin, left) | ({origin: ()} if may_stay else {})
    return ByName(sorted(found.items(), key=lambda each: each[0].number))


def card_limit(state: State, faction: Who, space: Space | str) -> int:
    """How many combat cards the player's units on a space could play there, Death Ray apart."""
    return combat.card_limit(state, player_of(state, faction), _on_board(state, space))


@attrs.frozen
class Progress:
    """How far a player is with one goal.

    Attributes:
        count: What the player has now. For a combat or an objective, the stars placed.
        needed: What earns the star. For those two, as many as the player could place.
        placed: The stars of this kind placed so far.
        open: How many more there are places for.
    """

    count: int
    needed: int
    placed: int
    open: int


def star_progress(state: State, faction: Who) -> ByName[Star, Progress]:
    """For each goal that can give this player a star in this game."""
    player, found = player_of(state, faction), ByName[Star, Progress]()
    counted = {goal.star: goal for goal in (*state.rules.goals, *state.rules.last_goals)}
    for star in Star.every():
        if most := stars.most_of(state, player, star):
            placed, goal = player.stars.count(star), counted.get(star)
            count, needed = (goal.count(state, player), goal.need) if goal else (placed, most)
            left = min(stars.open_places(state, player, star), MOST_STARS - len(player.stars))
            found[star] = Progress(int(count), needed, placed, left)
    return found


def draws(state: State) -> Chance:
    """How the draws are settled, as `new_game(chance=...)` names it. In a view, `"unknown"`."""
    require_state(state)
    return state.table.chance


def past_factory(state: State, faction: Who) -> bool:
    """Whether a player has taken a card at the Factory, even if it is gone, as Vesna's may be."""
    return has_taken_one(state, player_of(state, faction))


def goals(state: State) -> tuple[tuple[Star, ...], ...]:
    """The places of this game's star track, each with the goals that it takes."""
    require_state(state)
    return state.rules.track.places


def objective_met(state: State, faction: Who, number: int) -> bool:
    """Whether the condition of an objective holds for a player, whoever holds the card.

    Raises:
        ValueError: If this game has no such objective.
    """
    player = player_of(state, faction)
    if isinstance(number, bool) or number not in tuple(state.rules.objectives):
        raise ValueError(f"this game has no objective {number!r}")
    return bool(state.rules.objectives[number].met(state, player))


def structure_bonus(state: State, faction: Who, further: Space | str | None = None) -> int | None:
    """What the bonus tile pays a player, perhaps with one `further` structure. None if unknown."""
    player = player_of(state, faction)
    return tiles.structure_bonus(state, player, _on_board(state, further).bit if further else 0)
