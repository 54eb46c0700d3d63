"""The ten invariants of docs/rules.md. Each yields a reason for every way that it is broken.

A module checks its own pieces, and those of a player who decides nothing.
"""

from collections import Counter
from collections.abc import Iterator

from ..components.cards import COMBAT_DECK, UNKNOWN
from ..components.mats import MOST_POPULARITY, MOST_POWER, MOST_STARS, MOST_WORKERS
from ..components.names import Asset, Ending
from ..components.spaces import mask_of, spaces_in
from ..errors import IllegalSetup, Reason
from ..model.agenda import Job
from ..model.declarations import Invariant
from ..model.state import NO_STOCK, Player, State, by_chance, require_state
from ..rules import stars
from ..rules.cards import objectives
from ..rules.cards.piles import all_piles, lacking
from ..rules.control import home_of
from .play import legal_moves

_Faults = Iterator[Reason]


def _fault(variant: str, **facts: object) -> Reason:
    return Reason(f"setup.position/{variant}", **facts)


def _deciders(state: State) -> list[Player]:
    return [player for player in state.players if not player._traits.plays_turn]


def one_structure_on_a_territory(state: State) -> _Faults:
    built = 0
    for player in state.players:
        for space in player.structures.values():
            if not space.bit & state.board._land & ~built:
                yield _fault("structure", space=space)
            built |= space.bit


def _has_twins(items: tuple[object, ...]) -> bool:
    return len(set(items)) < len(items)


def pieces_add_up(state: State) -> _Faults:
    for player in state.players:
        if not 2 <= len(player.workers) <= MOST_WORKERS:
            yield _fault("workers", faction=player.faction)
        leader = [player.character] if player in _deciders(state) else []
        if not all(space.bit for space in (*player.workers, *player.mechs, *leader)):
            yield _fault("off-board", faction=player.faction)
    for player in _deciders(state):
        who, mechs = player.faction, state.rules.mechs_of(player)
        own = set(player.abilities) <= set(mechs)
        if len(player.mechs) != len(player.abilities) or _has_twins(player.abilities) or not own:
            yield _fault("mechs", faction=who, abilities=mechs)
        columns = state.rules.mats[player.mat].columns
        overfull = any(player.discounts.count(each.bottom) > each.slots for each in columns)
        if len(player.upgrades) != len(player.discounts) or _has_twins(player.upgrades) or overfull:
            yield _fault("cubes", faction=who)
        twice = _has_twins(player.recruits) or _has_twins(player.bonuses)
        if len(player.recruits) != len(player.bonuses) or twice:
            yield _fault("recruits", faction=who)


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


def bases_are_private(state: State) -> _Faults:
    rules, homes = state.rules, mask_of(home_of(state, player) for player in state.players)
    for player in state.players:
        known = (rules.abilities[x] for x in rules.mechs_of(player) if x in rules.abilities)
        visits = any(ability.traits.visits_bases for ability in known)
        barred = homes if visits and player in _deciders(state) else state.board._bases
        for space in spaces_in(player._units & barred & ~home_of(state, player).bit):
            yield _fault("base", faction=player.faction, space=space)


def lakes_need_a_carrier(state: State) -> _Faults:
    manned, lakes = 0, state.board._lakes
    for player in _deciders(state):
        manned |= player._fighters
        adrift = player._workers & ~mask_of(player.mechs)
        if not player._traits.enters_lakes:
            adrift |= player._fighters
        for space in spaces_in(adrift & lakes):
            yield _fault("lake", space=space)
    for space in spaces_in(lakes & ~manned):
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
    held = [card for player in players for card in player.objectives]
    held += [card for _, card in cards.completed + cards.shelved]
    factory = [player.factory_card for player in players if player.factory_card is not None]
    for deck, variant, numbers in (
        ("encounters", "encounters", cards.encounter_deck),
        ("objectives", "objectives", (*cards.objective_deck, *held)),
        ("factory_cards", "factory", (*cards.factory_deck, *cards.factory_offer, *factory)),
    ):
        known = [number for number in numbers if number != UNKNOWN]
        in_play = state.rules.deck(deck, state.table.options)
        if len(set(known).intersection(in_play)) < len(known):
            card = next(n for n in known if known.count(n) > 1 or n not in in_play)
            yield _fault(variant, card=card)
    if UNKNOWN in factory:
        yield _fault("factory", card=UNKNOWN)
    for player in players:
        if len(player.objectives) > objectives.dealt(player):
            yield _fault("objectives-held", faction=player.faction, most=objectives.dealt(player))


def stars_match_their_goals(state: State) -> _Faults:
    goals = (*state.rules.goals, *state.rules.last_goals)
    for seat, player in enumerate(state.players):
        unmet = [x.star for x in goals if x.lasting and x.count(state, player) < x.need]
        for star in player.stars:
            if star in unmet or stars.open_places(state, player, star) < 0:
                yield _fault("star", faction=player.faction, star=star)
        # star.timing: an action is settled whole before its star.
        waiting = any(task.job is Job.STARS and task.seat == seat for task in state.agenda)
        for goal in state.rules.goals if not waiting and stars.supply(state, seat) > 0 else ():
            if not goal.shifting and stars.is_due(state, player, goal):
                yield _fault("star-missing", faction=player.faction, star=goal.star)
    counts = [len(player.stars) for player in state.players]
    by_stars = state.ending is Ending.SIXTH_STAR
    if max(counts) > MOST_STARS or (counts.count(MOST_STARS) != by_stars and not by_chance(state)):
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
    for space in spaces_in(state.encounter_tokens & ~before.encounter_tokens):
        yield _fault("encounter", space=space)
    for part, earlier in zip(state.parts, before.parts, strict=True):
        yield from part.lost_since(earlier, before)


def encounter_tokens_are_in_place(state: State) -> _Faults:
    for space in spaces_in(state.encounter_tokens & ~state.board._encounters):
        yield _fault("encounter", space=space)


#: In the order of the manual. `check_invariants` adds the rest of the ninth, and the tenth.
INVARIANTS: tuple[Invariant, ...] = (
    one_structure_on_a_territory,
    pieces_add_up,
    units_share_only_in_combat,
    bases_are_private,
    lakes_need_a_carrier,
    tracks_are_in_bounds,
    cards_add_up,
    stars_match_their_goals,
    encounter_tokens_are_in_place,
)


def check_pieces(state: State) -> None:
    """Check the invariants that do not need the moves of a state."""
    of_modules = [each for module in state.rules.modules for each in module.invariants]
    for invariant in (*of_modules, *INVARIANTS):
        for reason in invariant(state):
            raise IllegalSetup(reason)


def check_invariants(state: State, before: State | None = None) -> None:
    """Check the invariants. Given an earlier state, also check that no progress was lost.

    Raises:
        IllegalSetup: With the rule `setup.position` or a module's own, naming the first thing that
            is wrong.
    """
    require_state(state)
    check_pieces(state)
    if not state.is_over and not legal_moves(state):
        raise IllegalSetup(_fault("stuck"))
    for reason in progress_lasts(state, before) if before else ():
        raise IllegalSetup(reason)
