"""Writing a view as bytes. It is handed views only, so it cannot give a secret away."""

from __future__ import annotations

from itertools import compress
from operator import is_not

from ..components.board import SPACES, spaces_in
from ..components.names import Resource, Structure
from ..model.state import NO_STOCK, Combat, Job, Movement, Player, State, Task
from .fields import (
    AT,
    DISCARDS,
    MOST,
    PLAYER_SIZE,
    SHARED_SIZE,
    TABLE,
    TOKENS,
    Field,
    end_of,
)

_SITES = tuple(AT.structures[kind] for kind in Structure)
_OPTION = Job.OPTION


def _span(fields: dict[str, Field]) -> tuple[slice, bytes]:
    start, stop = min(field.start for field in fields.values()), end_of(fields)
    return slice(start, stop), bytes(stop - start)


_DISCARDS, _NO_DISCARDS = _span(DISCARDS)
_TABLE, _NO_TABLE = _span(TABLE)
_TOKENS, _NO_TOKENS = _span(TOKENS)


class Writer:
    """Encodes one seat's views, writing again only the parts that are not the same objects."""

    __slots__ = ("_last", "_lasting", "_seat")

    def __init__(self, seat: int, players: int) -> None:
        self._seat = seat
        self._last: State | None = None
        self._lasting = bytearray(SHARED_SIZE + players * PLAYER_SIZE)

    def write(self, view: State) -> bytearray:
        seat, last, out = self._seat, self._last, self._lasting
        players = view.players
        if last is None or players is not last.players:
            for other, player in enumerate(players):
                before = last and last.players[other]
                if player is not before:
                    start = SHARED_SIZE + (other - seat) % len(players) * PLAYER_SIZE
                    out[start : start + PLAYER_SIZE] = _player(player)
                    if not before or (player.flags, player.traps) != (before.flags, before.traps):
                        _write_tokens(out, view)
        if last is None or view.stocks is not last.stocks:
            _write_resources(out, view, last)
        if last is None or view.discards is not last.discards:
            out[_DISCARDS] = _NO_DISCARDS
            for card in view.discards:
                out[AT.discards[card]] += 1
        if (
            last is None
            or view.cards is not last.cards
            or view.tokens != last.tokens
            or view.table is not last.table
            or players[seat].objectives != last.players[seat].objectives
        ):
            _write_table(out, view, seat)
        self._last = view
        out = out.copy()
        _write_decision(out, view, seat)
        return out


def _player(player: Player) -> bytearray:
    out, at = bytearray(PLAYER_SIZE), AT
    out[at.faction[player.faction]] = out[at.mat[player.mat]] = 1
    out[at.power] = player.power
    out[at.popularity] = player.popularity
    out[at.coins] = player.coins if player.coins < MOST else MOST
    out[at.objectives_held] = len(player.objectives)
    out[at.character[player.character]] = 1
    for index, items in (
        (at.hand, player.hand),
        (at.workers, player.workers),
        (at.mechs, player.mechs),
        (at.abilities, player.abilities),
        (at.upgrades, player.upgrades),
        (at.discounts, player.discounts),
        (at.recruits, player.recruits),
        (at.bonuses, player.bonuses),
        (at.stars, player.stars),
    ):
        for item in items:
            out[index[item]] += 1
    if player._built:
        sites = (player.monument, player.mill, player.mine, player.armory)
        for index, site in zip(_SITES, sites, strict=True):
            if site:
                out[index[site]] = 1
    if player.factory_card:
        out[at.factory_card[player.factory_card]] = 1
    if player.section:
        out[at.section[player.section]] = 1
    return out


def _write_tokens(out: bytearray, view: State) -> None:
    out[_TOKENS] = _NO_TOKENS
    for player in view.players:
        for space in player.flags:
            out[AT.flags[space]] = 1
        for trap in player.traps:
            out[AT.traps["placed"][trap.space]] = 1
            out[AT.traps["armed"][trap.space]] = trap.armed
            out[AT.traps["shown"][trap.space]] = trap.shown
            if trap.penalty:
                out[AT.traps[trap.penalty][trap.space]] = 1


def _write_resources(out: bytearray, view: State, last: State | None) -> None:
    before = last.stocks if last else (NO_STOCK,) * len(SPACES)
    for space in compress(SPACES, map(is_not, view.stocks, before)):
        stock, start = view.stocks[space.number], AT.resources[space][Resource.OIL]
        out[start : start + len(stock)] = stock if max(stock) < MOST else map(_capped, stock)


def _capped(count: int) -> int:
    return min(count, MOST)


def _write_table(out: bytearray, view: State, seat: int) -> None:
    out[_TABLE] = _NO_TABLE
    cards = view.cards
    for index, items in (
        (AT.options, view.options),
        (AT.bonus, (view.bonus,)),
        (AT.encounters, view.encounters),
        (AT.encounter_deck, cards.encounter_deck),
        (AT.factory_offer, cards.factory_offer),
        (AT.objectives, view.players[seat].objectives),
        (AT.shelved, [card for _, card in cards.shelved]),
        (AT.completed, [card for _, card in cards.completed]),
    ):
        for item in items:
            if item:
                out[index[item]] = 1


def _write_decision(out: bytearray, view: State, seat: int) -> None:
    at, size = AT, len(view.players)
    out[at.phase[view.phase]] = out[at.seat[seat]] = 1
    rounds = view.turn // size
    out[at.round] = rounds if rounds < MOST else MOST
    out[at.on_turn[(view.active - seat) % size]] = 1
    if view.actor is not None:
        out[at.to_act[(view.actor - seat) % size]] = 1
    out[at.deck] = len(view.deck)
    out[at.routed] = view.routed
    for ability in view.used:
        out[at.used[ability]] = 1
    if view.agenda:
        _write_job(out, view.agenda[0])
        for job in view.agenda[1:]:
            out[at.pending[job.job]] += 1
    if view.movement:
        _write_movement(out, view.movement)
    if view.combat:
        out[at.defender[(view.combat.defender - seat) % size]] = 1
        _write_combat(out, view.combat)


def _write_job(out: bytearray, job: Task) -> None:
    at = AT
    out[at.job[job.job]] = 1
    if job.job is _OPTION:
        out[at.encounter_card[job.amount]] = 1
        for number, index in at.option_taken.items():
            out[index] = job.done >> number & 1
        return
    out[at.job_amount] = job.amount
    if job.space:
        out[at.job_space[job.space]] = 1
    if job.done:
        for space in spaces_in(job.done):
            out[at.job_done[space]] = 1
    for kind in job.kinds:
        out[at.job_resources[kind]] += 1
    if job.asset:
        out[at.job_assets[job.asset]] = job.amount
    for choice in job.choices:
        out[at.job_assets[choice.asset] if choice.asset else at.job_choices[choice.job]] = (
            choice.amount
        )


def _write_movement(out: bytearray, movement: Movement) -> None:
    at = AT
    out[at.units_left] = movement.units_left
    for unit, space in movement.spent:
        out[at.moved[unit][space]] += 1
    for attack in movement.attacks:
        out[at.attacks_from[attack.origin]] += 1
        out[at.attacks_on[attack.target]] += 1
    if movement.unit:
        out[at.mover[movement.unit]] = out[at.mover_at[movement.at]] = 1
        out[at.steps] = movement.steps
    for item in movement.cargo:
        if out[at.cargo[item]] < MOST:
            out[at.cargo[item]] += 1


def _write_combat(out: bytearray, combat: Combat) -> None:
    """A view holds only the viewer's own commitment."""
    out[AT.combat_at[combat.space]] = 1
    for dial in (combat.attack_dial, combat.defence_dial):
        if dial is not None:
            out[AT.dial[dial]] = 1
    for card in combat.attack_cards or ():
        out[AT.committed[card]] += 1
