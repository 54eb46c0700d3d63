"""What a player has in front of them: the mats, and the cards that they may see."""

from __future__ import annotations

from collections.abc import Iterator

from ..components.mats import MOST_STARS
from ..components.names import Box, Section
from ..engine.views import Observation
from ..model.state import Player, State
from ..printed import INNATE, MATS, TRAP_PENALTY
from ..render import words
from ..rules.control import controlled, stock_on
from ..rules.top_actions import barred_section
from . import phrases
from .console import wrapped


def holdings(state: State, player: Player) -> str:
    stock = words.amounts(stock_on(state, controlled(state, player))) or "no resources"
    return (
        f"{words.several(player.coins, 'coin')}, {player.power} power, "
        f"{player.popularity} popularity, {len(player.stars)} of {MOST_STARS} stars, {stock}"
    )


def mat(state: State, player: Player) -> str:
    """Only what is public."""
    name = f"{words.title(player.faction)} {words.title(player.mat)}"
    lines = [wrapped(holdings(state, player), f"{name}: ", 2)]
    for section in [*MATS[player.mat].by_section, *[Section.FACTORY] * bool(player.factory_card)]:
        top = phrases.top_action(player, section)
        if section is Section.MOVE:
            top += f", or gain {phrases.box(player, Box.GAIN)}"
        if section is barred_section(player):
            top += " (picked last)"
        lines.append(wrapped(top, f"  {words.title(section):9}"))
        lines.append(wrapped(f"then {phrases.after_top(player, section)}", " " * 13))
    for ability in (INNATE[player.faction], *player.abilities):
        lines.append(wrapped(phrases.ability(player.faction, ability), "  ", 4))
    return "\n".join(lines)


def _secrets(view: Observation) -> Iterator[str]:
    state, player = view.state, view.state.player(view.faction)
    yield f"Your combat cards: {phrases.values(player.hand)}"
    for card in player.objectives:
        yield f"Your objective {card}: {phrases.objective(card)}"
    for trap in player.traps:
        if trap.penalty:
            cost = phrases.amount(trap.penalty, TRAP_PENALTY[trap.penalty])
            yield f"Your Trap on {trap.space} costs {cost}{'' if trap.armed else ' (disarmed)'}"
    for other in state.players:
        if other is not player and any(other.hand):
            yield f"You know of {words.title(other.faction)}'s cards: {phrases.values(other.hand)}"


def secrets(view: Observation) -> str:
    return "\n".join(wrapped(line, "", 2) for line in _secrets(view))


def mat_of(state: State, name: str) -> str:
    """The mat of the faction that somebody has typed, or why there is none."""
    try:
        return mat(state, state.player(name[:40]))
    except ValueError as error:
        return wrapped(str(error))
