"""The ten invariants of docs/rules.md. Each yields a reason for every way that it is broken."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from ..components import board
from ..components.board import BASES, HOME, LAKES, mask_of, spaces_in
from ..components.cards import COMBAT_DECK, UNKNOWN, cards_in_play
from ..components.mats import (
    FACTIONS,
    MATS,
    MOST_POPULARITY,
    MOST_POWER,
    MOST_STARS,
    MOST_TOKENS,
    MOST_WORKERS,
)
from ..components.names import Ability, Asset, Bottom, Star
from ..errors import IllegalSetup, Reason
from ..model.moves import Verb
from ..model.state import NO_STOCK, Job, Player, State
from ..modules.invaders.tokens import TOKEN_VERB
from ..rules.cards.piles import all_piles, lacking
from ..rules.control import opponents
from ..rules.moving.links import enters_lakes
from ..rules.stars import COUNTED, goals_met, most_of
from .play import legal_moves, require_state

_Faults = Iterator[Reason]


def _fault(variant: str, **facts: object) -> Reason:
    return Reason(f"setup.position/{variant}", **facts)


def one_structure_on_a_territory(state: State) -> _Faults:
    built = marked = 0
    for player in state.players:
        for space in player.structures.values():
            if space.bit & (built | ~board.LAND):
                yield _fault("structure", space=space)
            built |= space.bit
        for space in (*player.flags, *(trap.space for trap in player.traps)):
            if space.bit & (marked | BASES):
                yield _fault("token", space=space)
            marked |= space.bit


def _has_twins(items: tuple[object, ...]) -> bool:
    return len(set(items)) < len(items)


def pieces_add_up(state: State) -> _Faults:
    for player in state.players:
        who, columns = player.faction, MATS[player.mat].by_bottom
        if not 2 <= len(player.workers) <= MOST_WORKERS:
            yield _fault("workers", faction=who)
        own = set(player.abilities) <= set(FACTIONS[who].mechs)
        if len(player.mechs) != len(player.abilities) or _has_twins(player.abilities) or not own:
            yield _fault("mechs", faction=who, abilities=FACTIONS[who].mechs)
        overfull = any(player.discounts.count(each) > columns[each].slots for each in Bottom)
        if len(player.upgrades) != len(player.discounts) or _has_twins(player.upgrades) or overfull:
            yield _fault("cubes", faction=who)
        twice = _has_twins(player.recruits) or _has_twins(player.bonuses)
        if len(player.recruits) != len(player.bonuses) or twice:
            yield _fault("recruits", faction=who)
        for verb, placed in ((Verb.FLAG, player.flags), (Verb.TRAP, player.traps)):
            if len(placed) > (MOST_TOKENS if TOKEN_VERB.get(who) is verb else 0):
                yield _fault("tokens", faction=who)
        if _has_twins(tuple(trap.penalty for trap in player.traps if trap.penalty)):
            yield _fault("tokens", faction=who)


def _pending(state: State, defender: Player) -> int:
    """Where the player on turn may stand with this one: a combat, or a Trap before displacement."""
    attacker = state.players[state.active]
    if state.movement is None or defender is attacker:
        return 0
    displacing = mask_of(t.space for t in state.agenda if t.job is Job.DISPLACE and t.space)
    return attacker._fighters & (defender._fighters | displacing)


def units_share_only_in_combat(state: State) -> _Faults:
    attacker = state.players[state.active]
    for seat, player in enumerate(state.players):
        for other in state.players[:seat]:
            allowed = 0
            if attacker is player or attacker is other:
                allowed = _pending(state, player) | _pending(state, other)
            for space in spaces_in(player._units & other._units & ~allowed):
                yield _fault("shared", space=space)
        for space in spaces_in(player._armed & opponents(state, player)):
            yield _fault("trapped", space=space)


def bases_are_private(state: State) -> _Faults:
    homes = mask_of(HOME[player.faction] for player in state.players)
    for player in state.players:
        barred = homes if Ability.WAYFARE in FACTIONS[player.faction].mechs else BASES
        for space in spaces_in(player._units & barred & ~HOME[player.faction].bit):
            yield _fault("base", faction=player.faction, space=space)


def lakes_need_a_carrier(state: State) -> _Faults:
    manned = 0
    for player in state.players:
        manned |= player._fighters
        adrift = player._workers & ~mask_of(player.mechs)
        if not enters_lakes(player):
            adrift |= player._fighters
        for space in spaces_in(adrift & LAKES):
            yield _fault("lake", space=space)
    for space in spaces_in(LAKES & ~manned):
        if state.stocks[space.number] != NO_STOCK:
            yield _fault("lake", space=space)


def tracks_are_in_bounds(state: State) -> _Faults:
    for player in state.players:
        for asset, most in ((Asset.POWER, MOST_POWER), (Asset.POPULARITY, MOST_POPULARITY)):
            if not 0 <= getattr(player, asset) <= most:
                yield _fault("track", faction=player.faction, what=asset, most=most)
    if state.turn < 0 or min(min(map(min, state.stocks)), *(p.coins for p in state.players)) < 0:
        yield _fault("negative")


def cards_add_up(state: State) -> _Faults:
    values = Counter(card for cards in all_piles(state) for card in cards)
    for value, count in values.items():
        if value != UNKNOWN and value not in COMBAT_DECK:
            yield _fault("combat-value", card=value)
        elif value != UNKNOWN and count > COMBAT_DECK[value]:
            yield _fault("combat-card", card=value, most=COMBAT_DECK[value])
    if values.total() != sum(COMBAT_DECK.values()):
        yield _fault("combat-cards")
    cards, players = state.cards, state.players
    objectives = [card for player in players for card in player.objectives]
    objectives += [card for _, card in cards.completed + cards.shelved]
    factory = [player.factory_card for player in players if player.factory_card is not None]
    for deck, numbers in (
        ("encounters", cards.encounter_deck),
        ("objectives", (*cards.objective_deck, *objectives)),
        ("factory", (*cards.factory_deck, *cards.factory_offer, *factory)),
    ):
        known = [number for number in numbers if number != UNKNOWN]
        in_play = cards_in_play(deck, state.table.options)
        if len(set(known).intersection(in_play)) < len(known):
            card = next(n for n in known if known.count(n) > 1 or n not in in_play)
            yield _fault(deck, card=card)
    for player in players:
        if len(player.objectives) > 2:
            yield _fault("objectives-held", faction=player.faction)


#: Stars for these goals can be checked for ever, since what they count never decreases.
_LASTING = frozenset(COUNTED) - {Star.POPULARITY, Star.POWER}


def stars_match_their_goals(state: State) -> _Faults:
    for seat, player in enumerate(state.players):
        met, stars = goals_met(player), player.stars
        for star in stars:
            if stars.count(star) > most_of(player, star) or (star in _LASTING and star not in met):
                yield _fault("star", faction=player.faction, star=star)
        # star.timing: an action is settled whole before its star.
        waiting = any(task.job is Job.STARS and task.seat == seat for task in state.agenda)
        for star in met:
            if star not in stars and not waiting and len(stars) < MOST_STARS:
                yield _fault("star-missing", faction=player.faction, star=star)
    counts = [len(player.stars) for player in state.players]
    dealing = state.actor is None and not state.is_over
    if max(counts) > MOST_STARS or (counts.count(MOST_STARS) != state.is_over and not dealing):
        yield _fault("stars")


def progress_lasts(state: State, before: State) -> _Faults:
    for now, then in zip(state.players, before.players, strict=True):
        if now is then:
            continue
        kept = all(
            not lacking(getattr(now, name), getattr(then, name))
            for name in ("stars", "abilities", "upgrades", "discounts", "recruits", "flags")
        )
        built = then.structures.items() <= now.structures.items()
        if not (kept and built and len(then.workers) <= len(now.workers)):
            yield _fault("lost", faction=now.faction)
    for space in spaces_in(state.tokens & ~before.tokens):
        yield _fault("encounter", space=space)


def encounter_tokens_are_in_place(state: State) -> _Faults:
    for space in spaces_in(state.tokens & ~board.ENCOUNTERS):
        yield _fault("encounter", space=space)


def somebody_can_move(state: State) -> _Faults:
    if not state.is_over and not legal_moves(state):
        yield _fault("stuck")


#: In the order of the manual. The ninth is `progress_lasts` too, which takes two states.
INVARIANTS: tuple[Callable[[State], _Faults], ...] = (
    one_structure_on_a_territory,
    pieces_add_up,
    units_share_only_in_combat,
    bases_are_private,
    lakes_need_a_carrier,
    tracks_are_in_bounds,
    cards_add_up,
    stars_match_their_goals,
    encounter_tokens_are_in_place,
    somebody_can_move,
)


def check_pieces(state: State) -> None:
    """Check the invariants that do not need the moves of a state."""
    for invariant in INVARIANTS[:-1]:
        for reason in invariant(state):
            raise IllegalSetup(reason)


def check_invariants(state: State, before: State | None = None) -> None:
    """Check the ten invariants. Given an earlier state, also check that no progress was lost.

    Raises:
        IllegalSetup: With the rule `setup.position`, naming the first thing that is wrong.
    """
    require_state(state)
    check_pieces(state)
    for reason in (*somebody_can_move(state), *(progress_lasts(state, before) if before else ())):
        raise IllegalSetup(reason)
