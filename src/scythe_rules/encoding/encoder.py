"""Writing a view as bytes. It is handed views only, so it cannot give a secret away."""

from functools import lru_cache
from itertools import product
from typing import Any

from ..components.names import Faction, Mat, Name, Space, Unit
from ..components.spaces import SPACES, spaces_in
from ..model.agenda import Combat, Job, Movement, Task
from ..model.state import NO_STOCK, Player, State, Stock
from ..support.storage import Fixed
from .fields import MORE, MOST, Field, fields_for

_OPTION = Job.OPTION
_SPACES: int = len(SPACES)
_OFF_BOARD = Space("off-board")
#: The stocks and the player that an array of zeros shows.
_BARE = (NO_STOCK,) * len(SPACES)
_NOBODY = Player(Faction.NORDIC, Mat.INDUSTRIAL, 0, 0, 0, (), (), _OFF_BOARD, ())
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
        self._shared: Places = _places(fields, "")
        self._of_players: list[Places] = [_places(fields, f"player{n}") for n in range(players)]
        self._of_parts: dict[tuple[str, tuple[Any, ...]], int] = {
            (name, labels): field.start + offset
            for name, field in (fields.items() if modules else ())
            for offset, labels in enumerate(product(*field.axes))
        }

    def encode(self, view: State, seat: int) -> bytearray:
        out = bytearray(self.size)
        self.update(out, None, view, seat)
        self.finish(out, view, seat)
        return out

    def update(self, out: bytearray, was: State | None, view: State, seat: int) -> None:
        """Write what lasts, over that of an earlier view or into zeros.

        What has changed is taken away as it was, and added as it is. Seats count from the viewer's.
        """
        at, size = self._shared, len(view.players)
        if was is None or view.players is not was.players:
            for other, player in enumerate(view.players):
                before = _NOBODY if was is None else was.players[other]
                if player is not before:
                    _change_player(out, self._of_players[(other - seat) % size], at, before, player)
        if was is None or view.stocks is not was.stocks:
            _change_stocks(out, at["resources"], _BARE if was is None else was.stocks, view.stocks)
        if was is None:
            _add_table(out, at, view, seat, 1)
        elif (
            view.cards is not was.cards
            or view.table is not was.table
            or view.discards is not was.discards
            or view.encounter_tokens != was.encounter_tokens
        ):
            _add_table(out, at, was, seat, -1)
            _add_table(out, at, view, seat, 1)

    def finish(self, out: bytearray, view: State, seat: int) -> None:
        """Add the rest: the decision at hand, and the fields that only modules have."""
        _write_decision(out, self._shared, view, seat)
        if view.table.modules:
            size = len(view.players)
            for other, player in enumerate(view.players):
                own = self._of_players[(other - seat) % size]
                _count(out, own["slots"], player.slots, 1)
                _count(out, own["base"], (view.board.home(player.faction),), 1)
            goals = tuple([x for each in view.rules.track.places for x in each])
            _count(out, self._shared["goals"], goals, 1)
            for part in view.parts:
                for name, labels, value in part.entries(seat, size):
                    out[self._of_parts[name, labels]] = value


encoder_for = lru_cache(maxsize=64)(Encoder)


def _put(out: bytearray, places: tuple[int, ...], number: int, value: int) -> None:
    """For a count that the rules do not bound."""
    out[places[number]] = value if value < MOST else MOST


def _add(out: bytearray, places: tuple[int, ...], number: int) -> None:
    index: int = places[number]
    if out[index] < MOST:
        out[index] += 1


def _count(out: bytearray, places: tuple[int, ...], names: tuple[Name, ...], sign: int) -> None:
    for name in names:
        out[places[name.number]] += sign


def _count_cards(
    out: bytearray, places: tuple[int, ...], cards: tuple[int, ...], sign: int
) -> None:
    for card in cards:
        out[places[card]] += sign


def _mark_cards(out: bytearray, places: tuple[int, ...], cards: tuple[int, ...], sign: int) -> None:
    """Those that are known."""
    for card in cards:
        if card:
            out[places[card]] = 1 if sign > 0 else 0


def _move_mark(out: bytearray, places: tuple[int, ...], was: Name | None, now: Name | None) -> None:
    if was is not None and was is not _OFF_BOARD:
        out[places[was.number]] = 0
    if now is not None and now is not _OFF_BOARD:
        out[places[now.number]] = 1


def _change_player(
    out: bytearray,
    at: Places,
    shared: Places,
    was: Player,
    player: Player,
) -> None:
    out[at["power"][0]], out[at["popularity"][0]] = player.power, player.popularity
    out[at["objectives_held"][0]] = len(player.objectives)
    _put(out, at["coins"], 0, player.coins)
    if was is _NOBODY:
        out[at["faction"][player.faction.number]] = out[at["mat"][player.mat.number]] = 1
    if player.hand != was.hand:
        _count_cards(out, at["hand"], was.hand, -1)
        _count_cards(out, at["hand"], player.hand, 1)
    if player.workers is not was.workers or player.mechs is not was.mechs:
        _count(out, at["workers"], was.workers, -1)
        _count(out, at["workers"], player.workers, 1)
        _count(out, at["mechs"], was.mechs, -1)
        _count(out, at["mechs"], player.mechs, 1)
    if player.character is not was.character:
        _move_mark(out, at["character"], was.character, player.character)
    if player.section is not was.section:
        _move_mark(out, at["section"], was.section, player.section)
    if (
        player.abilities is not was.abilities
        or player.upgrades is not was.upgrades
        or player.recruits is not was.recruits
        or player.stars is not was.stars
        or player._built != was._built
        or player.factory_card != was.factory_card
        or player.flags is not was.flags
        or player.traps != was.traps
    ):
        _add_holdings(out, at, shared, was, -1)
        _add_holdings(out, at, shared, player, 1)


def _add_holdings(
    out: bytearray,
    at: Places,
    shared: Places,
    player: Player,
    sign: int,
) -> None:
    """All that changes only a few times in a game."""
    mark: int = 1 if sign > 0 else 0
    _count(out, at["abilities"], player.abilities, sign)
    _count(out, at["upgrades"], player.upgrades, sign)
    _count(out, at["discounts"], player.discounts, sign)
    _count(out, at["recruits"], player.recruits, sign)
    _count(out, at["bonuses"], player.bonuses, sign)
    _count(out, at["stars"], player.stars, sign)
    if player._built:
        site: Space | None
        for kind, site in enumerate((player.monument, player.mill, player.mine, player.armory)):
            if site is not None:
                out[at["structures"][kind * _SPACES + site.number]] = mark
    if player.factory_card:
        out[at["factory_card"][player.factory_card]] = mark
    _count(out, shared["flags"], player.flags, sign)
    for trap in player.traps:
        for row, is_so in enumerate((True, trap.armed, trap.shown)):
            _put(out, shared["traps"], row * _SPACES + trap.space.number, mark * is_so)
        if trap.penalty:
            out[shared["traps"][(3 + trap.penalty.number) * _SPACES + trap.space.number]] = mark


def _change_stocks(
    out: bytearray, places: tuple[int, ...], before: tuple[Stock, ...], now: tuple[Stock, ...]
) -> None:
    number: int = 0
    for stock in now:
        if stock is not before[number]:
            for kind in range(4):
                _put(out, places, 4 * number + kind, stock[kind])
        number += 1  # noqa: SIM113


def _add_table(out: bytearray, at: Places, view: State, seat: int, sign: int) -> None:
    cards = view.cards
    _count_cards(out, at["discards"], view.discards, sign)
    _count(out, at["options"], view.table.options, sign)
    if view.table.bonus is not None:
        _count(out, at["bonus"], (view.table.bonus,), sign)
    _count(out, at["encounters"], spaces_in(view.encounter_tokens), sign)
    _mark_cards(out, at["encounter_deck"], cards.encounter_deck, sign)
    _mark_cards(out, at["factory_offer"], cards.factory_offer, sign)
    _mark_cards(out, at["objectives"], view.players[seat].objectives, sign)
    if cards.completed:
        _mark_cards(out, at["completed"], tuple([card for _, card in cards.completed]), sign)
    if cards.shelved:
        _mark_cards(out, at["shelved"], tuple([card for _, card in cards.shelved]), sign)


def _write_decision(out: bytearray, at: Places, view: State, seat: int) -> None:
    size = len(view.players)
    out[at["phase"][view.phase.number]] = 1
    out[at["seat"][seat]] = 1
    _put(out, at["round"], 0, view.turn // size)
    out[at["on_turn"][(view.active - seat) % size]] = 1
    if view.actor is not None:
        out[at["to_act"][(view.actor - seat) % size]] = 1
    out[at["deck"][0]] = len(view.deck)
    out[at["routed"][0]] = view.routed
    if view.used:
        _count(out, at["used"], view.used, 1)
    if view.agenda:
        _write_job(out, at, view.agenda[0])
        for job in view.agenda[1:]:
            _add(out, at["pending"], job.job.number)
    if view.movement is not None:
        _write_movement(out, at, view.movement)
    if view.combat is not None:
        out[at["defender"][(view.combat.defender - seat) % size]] = 1
        _write_combat(out, at, view.combat)


def _write_job(out: bytearray, at: Places, job: Task) -> None:
    out[at["job"][job.job.number]] = 1
    if job.job is _OPTION:
        if job.card:
            out[at["encounter_card"][job.card]] = 1
        for number in (1, 2, 3):
            _put(out, at["option_taken"], number, job.done >> number & 1)
        return
    _put(out, at["job_amount"], 0, job.amount)
    if job.space is not None:
        out[at["job_space"][job.space.number]] = 1
    if job.done:
        _count(out, at["job_done"], spaces_in(job.done), 1)
    if job.kinds:
        _count(out, at["job_resources"], job.kinds, 1)
    for gain in (job, *job.choices):
        if gain.asset is not None:
            _put(out, at["job_assets"], gain.asset.number, gain.amount)
        elif gain is not job:
            _put(out, at["job_choices"], gain.job.number, gain.amount)


def _write_movement(out: bytearray, at: Places, movement: Movement) -> None:
    out[at["units_left"][0]] = movement.units_left
    for unit, space in movement.spent:
        _add(out, at["moved"], unit.number * _SPACES + space.number)
    for attack in movement.attacks:
        _add(out, at["attacks_from"], attack.origin.number)
        _add(out, at["attacks_on"], attack.target.number)
    if movement.mover is not None:
        out[at["mover"][movement.mover.unit.number]] = 1
        out[at["mover_at"][movement.mover.at.number]] = 1
        out[at["steps"][0]] = movement.mover.steps
    for item in movement.cargo:
        _add(out, at["cargo"], item.number if type(item) is Unit else 3 + item.number)


def _write_combat(out: bytearray, at: Places, combat: Combat) -> None:
    """A view holds only the commitments that are no secret."""
    out[at["combat_at"][combat.space.number]] = 1
    for dial in (combat.attack_dial, combat.defence_dial):
        if dial is not None:
            out[at["dial"][dial]] = 1
    cards = (combat.attack_cards or ()) + (combat.defence_cards or ())
    _count_cards(out, at["committed"], cards, 1)
