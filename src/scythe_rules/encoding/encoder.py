"""Writing a view as bytes. It is handed views only, so it cannot give a secret away."""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from typing import Any

from ..components.names import Name, Space, Unit
from ..components.spaces import SPACES, spaces_in
from ..model.agenda import Combat, Job, Movement, Task
from ..model.state import NO_STOCK, Player, State
from ..support.storage import Fixed
from .fields import MORE, MOST, Field, fields_for

_OPTION = Job.OPTION
_SPACES: int = len(SPACES)
#: For each field, the index of each entry: by a label's number, or in order with several axes.
Places = Fixed[str, tuple[int, ...]]


def _places(fields: dict[str, Field], prefix: str) -> Places:
    found: dict[str, dict[int, int]] = {}
    for name, field in fields.items():
        owner, _, own_name = name.rpartition(".")
        if owner == prefix:
            axis: Any = range(field.stop - field.start)
            if len(field.axes) == 1 and own_name != "cargo":
                axis = [x.number if isinstance(x, Name) else x for x in field.axes[0]]
            places = found.setdefault(own_name.removeprefix(MORE), {})
            places |= {number: field.start + offset for offset, number in enumerate(axis)}
    # A number that is no label gets an index that no array has.
    return {
        name: tuple([x.get(n, 1 << 40) for n in range(max(x) + 1)]) for name, x in found.items()
    }


class Encoder:
    """Encodes the views of games with so many players and these modules."""

    __slots__ = ("_of_parts", "_of_players", "_shared", "size")

    def __init__(self, players: int, modules: tuple[str, ...]) -> None:
        fields = fields_for(players, modules)
        self.size: int = max([field.stop for field in fields.values()])
        self._shared: Fixed[str, tuple[int, ...]] = _places(fields, "")
        self._of_players: list[Places] = [_places(fields, f"player{n}") for n in range(players)]
        self._of_parts: dict[tuple[str, tuple[Any, ...]], int] = {
            (name, labels): field.start + offset
            for name, field in (fields.items() if modules else ())
            for offset, labels in enumerate(product(*field.axes))
        }

    def encode(self, view: State, seat: int) -> bytearray:
        out = bytearray(self.size)
        self.write(out, view, seat)
        return out

    def write(self, out: bytearray, view: State, seat: int) -> None:
        """Into zeros. Seats are counted from the viewer's."""
        at, size = self._shared, len(view.players)
        _write_decision(out, at, view, seat)
        _write_table(out, at, view, seat)
        for place in range(size):
            player = view.players[(seat + place) % size]
            _write_player(out, self._of_players[place], player)
            if player.flags or player.traps:
                _write_tokens(out, at, player)
            if view.table.modules:
                _count(out, self._of_players[place]["slots"], player.slots)
                _count(out, self._of_players[place]["base"], (view.board.home(player.faction),))
        if view.table.modules:
            _count(out, at["goals"], tuple([x for each in view.rules.track.places for x in each]))
            for part in view.parts:
                for name, labels, value in part.entries(seat, size):
                    out[self._of_parts[name, labels]] = value


encoder_for = lru_cache(maxsize=64)(Encoder)


def _put(out: bytearray, places: tuple[int, ...], number: int, value: int) -> None:
    index: int = places[number]
    out[index] = value if value < MOST else MOST


def _add(out: bytearray, places: tuple[int, ...], number: int) -> None:
    index: int = places[number]
    if out[index] < MOST:
        out[index] += 1


def _count(out: bytearray, places: tuple[int, ...], names: tuple[Name, ...]) -> None:
    index: int
    for name in names:
        index = places[name.number]
        out[index] += 1


def _count_cards(out: bytearray, places: tuple[int, ...], cards: tuple[int, ...]) -> None:
    index: int
    for card in cards:
        index = places[card]
        out[index] += 1


def _mark_cards(out: bytearray, places: tuple[int, ...], cards: tuple[int, ...]) -> None:
    """Those that are known."""
    index: int
    for card in cards:
        if card:
            index = places[card]
            out[index] = 1


def _write_player(out: bytearray, at: Fixed[str, tuple[int, ...]], player: Player) -> None:
    _put(out, at["faction"], player.faction.number, 1)
    _put(out, at["mat"], player.mat.number, 1)
    _put(out, at["power"], 0, player.power)
    _put(out, at["popularity"], 0, player.popularity)
    _put(out, at["coins"], 0, player.coins)
    _put(out, at["objectives_held"], 0, len(player.objectives))
    _count_cards(out, at["hand"], player.hand)
    _count(out, at["workers"], player.workers)
    if player.character.bit:
        _put(out, at["character"], player.character.number, 1)
    if player.mechs:
        _count(out, at["mechs"], player.mechs)
        _count(out, at["abilities"], player.abilities)
    if player.upgrades:
        _count(out, at["upgrades"], player.upgrades)
        _count(out, at["discounts"], player.discounts)
    if player.recruits:
        _count(out, at["recruits"], player.recruits)
        _count(out, at["bonuses"], player.bonuses)
    if player.stars:
        _count(out, at["stars"], player.stars)
    if player._built:
        site: Space | None
        for kind, site in enumerate((player.monument, player.mill, player.mine, player.armory)):
            if site is not None:
                _put(out, at["structures"], kind * _SPACES + site.number, 1)
    if player.factory_card:
        _put(out, at["factory_card"], player.factory_card, 1)
    if player.section is not None:
        _put(out, at["section"], player.section.number, 1)


def _write_tokens(out: bytearray, at: Fixed[str, tuple[int, ...]], player: Player) -> None:
    _count(out, at["flags"], player.flags)
    for trap in player.traps:
        for row, is_so in enumerate((True, trap.armed, trap.shown)):
            _put(out, at["traps"], row * _SPACES + trap.space.number, is_so)
        if trap.penalty:
            _put(out, at["traps"], (3 + trap.penalty.number) * _SPACES + trap.space.number, 1)


def _write_table(out: bytearray, at: Fixed[str, tuple[int, ...]], view: State, seat: int) -> None:
    cards, resources = view.cards, at["resources"]
    number: int = 0
    for stock in view.stocks:
        if stock is not NO_STOCK:
            for kind in range(4):
                _put(out, resources, 4 * number + kind, stock[kind])
        number += 1  # noqa: SIM113
    _count_cards(out, at["discards"], view.discards)
    _count(out, at["options"], view.table.options)
    if view.table.bonus is not None:
        _put(out, at["bonus"], view.table.bonus.number, 1)
    _count(out, at["encounters"], spaces_in(view.encounter_tokens))
    _mark_cards(out, at["encounter_deck"], cards.encounter_deck)
    _mark_cards(out, at["factory_offer"], cards.factory_offer)
    _mark_cards(out, at["objectives"], view.players[seat].objectives)
    if cards.completed:
        _mark_cards(out, at["completed"], tuple([card for _, card in cards.completed]))
    if cards.shelved:
        _mark_cards(out, at["shelved"], tuple([card for _, card in cards.shelved]))


def _write_decision(
    out: bytearray, at: Fixed[str, tuple[int, ...]], view: State, seat: int
) -> None:
    size = len(view.players)
    _put(out, at["phase"], view.phase.number, 1)
    _put(out, at["seat"], seat, 1)
    _put(out, at["round"], 0, view.turn // size)
    _put(out, at["on_turn"], (view.active - seat) % size, 1)
    if view.actor is not None:
        _put(out, at["to_act"], (view.actor - seat) % size, 1)
    _put(out, at["deck"], 0, len(view.deck))
    _put(out, at["routed"], 0, view.routed)
    _count(out, at["used"], view.used)
    if view.agenda:
        _write_job(out, at, view.agenda[0])
        for job in view.agenda[1:]:
            _add(out, at["pending"], job.job.number)
    if view.movement is not None:
        _write_movement(out, at, view.movement)
    if view.combat is not None:
        _put(out, at["defender"], (view.combat.defender - seat) % size, 1)
        _write_combat(out, at, view.combat)


def _write_job(out: bytearray, at: Fixed[str, tuple[int, ...]], job: Task) -> None:
    _put(out, at["job"], job.job.number, 1)
    if job.job is _OPTION:
        _put(out, at["encounter_card"], job.card, 1)
        for number in (1, 2, 3):
            _put(out, at["option_taken"], number, job.done >> number & 1)
        return
    _put(out, at["job_amount"], 0, job.amount)
    if job.space is not None:
        _put(out, at["job_space"], job.space.number, 1)
    if job.done:
        _count(out, at["job_done"], spaces_in(job.done))
    _count(out, at["job_resources"], job.kinds)
    for gain in (job, *job.choices):
        if gain.asset is not None:
            _put(out, at["job_assets"], gain.asset.number, gain.amount)
        elif gain is not job:
            _put(out, at["job_choices"], gain.job.number, gain.amount)


def _write_movement(out: bytearray, at: Fixed[str, tuple[int, ...]], movement: Movement) -> None:
    _put(out, at["units_left"], 0, movement.units_left)
    for unit, space in movement.spent:
        _add(out, at["moved"], unit.number * _SPACES + space.number)
    for attack in movement.attacks:
        _add(out, at["attacks_from"], attack.origin.number)
        _add(out, at["attacks_on"], attack.target.number)
    if movement.mover is not None:
        _put(out, at["mover"], movement.mover.unit.number, 1)
        _put(out, at["mover_at"], movement.mover.at.number, 1)
        _put(out, at["steps"], 0, movement.mover.steps)
    for item in movement.cargo:
        _add(out, at["cargo"], item.number if type(item) is Unit else 3 + item.number)


def _write_combat(out: bytearray, at: Fixed[str, tuple[int, ...]], combat: Combat) -> None:
    """A view holds only the commitments that are no secret."""
    _put(out, at["combat_at"], combat.space.number, 1)
    for dial in (combat.attack_dial, combat.defence_dial):
        if dial is not None:
            _put(out, at["dial"], dial, 1)
    _count_cards(out, at["committed"], (combat.attack_cards or ()) + (combat.defence_cards or ()))
