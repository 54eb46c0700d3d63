"""Properties of a state and of a move, stated without the engine's own `check_invariants`."""

import pickle
from collections import Counter

import attrs

import scythe_rules as sr
from scythe_rules.model.moves import CATALOGUE
from tests.naive import basics
from tests.naive.actions import YIELDS
from tests.naive.bridge import world_of
from tests.naive.world import BASES, CARDS, LAKES, LAND, MATS, TERRITORIES, terrain

from .manual import RULE_IDS

CHANCE = {"deal", "draw", "reveal", "spring"}
COMBAT_DECK = Counter({int(value): copies for value, copies in CARDS["combat_deck"].items()})


def distinct(items):
    return len(set(items)) == len(items)


# The ten invariants, in the order of docs/rules.md.


def one_structure_on_a_territory(state):
    sites = [site for player in state.players for site in player.structures.values()]
    assert distinct(sites)
    assert set(sites) <= LAND
    marks = [at for p in state.players for at in (*p.flags, *(trap.space for trap in p.traps))]
    assert distinct(marks)
    assert set(marks) <= set(TERRITORIES)


def pieces_add_up(state):
    for player in state.players:
        assert isinstance(player.character, sr.Space)
        assert 2 <= len(player.workers) <= 8
        assert len(player.mechs) == len(set(player.abilities))
        assert set(player.abilities) <= set(MATS["factions"][player.faction]["mechs"])
        assert len(player.discounts) == len(set(player.upgrades))
        assert len(set(player.recruits)) == len(set(player.bonuses)) == len(player.recruits)


def units_share_a_space_only_for_a_combat(state):
    world = world_of(state)
    # A Trap's random discards come before the workers beside it are sent home.
    springing = state.movement is not None and state.phase in ("draw", "spring")
    for seat, side in enumerate(world.sides):
        assert not side.armed & world.enemy_spaces(seat)
        for space in set(side.where()) & world.enemy_spaces(seat):
            present = [each for each in world.sides if space in each.where()]
            assert len(present) == 2
            assert state.movement
            assert space in world.me.fighters
            assert springing or all(space in each.fighters for each in present)


def bases_are_private(state):
    sides = world_of(state).sides
    for side in sides:
        for base in set(side.where()) & set(BASES) - {side.home}:
            assert side.faction == "crimea"
            assert base not in [other.home for other in sides]


def lakes_need_a_carrier(state):
    world = world_of(state)
    for lake in LAKES:
        for side in world.sides:
            if lake in side.fighters:
                assert {"seaworthy", "submerge", "suiton"} & set(side.abilities)
            if lake in side.where("worker"):
                assert lake in side.where("mech")
        if world.goods_on(lake):
            assert any(lake in side.fighters for side in world.sides)


def tracks_are_in_bounds(state):
    for player in state.players:
        assert 0 <= player.power <= 16
        assert 0 <= player.popularity <= 18
        assert player.coins >= 0
    assert all(count >= 0 for stock in state.resources.values() for count in stock)


def cards_add_up(state):
    players, cards = state.players, state.cards
    combat = [*state.deck, *state.discards, *(card for p in players for card in p.hand)]
    assert len(combat) == 42
    assert Counter(card for card in combat if card) <= COMBAT_DECK
    assert state.table.chance == "unknown" or 0 not in combat
    objectives = [card for player in players for card in player.objectives]
    objectives += [card for _, card in cards.completed + cards.shelved]
    factory = [*state.factory_offer, *(player.factory_card for player in players)]
    for pile in ([*objectives, *cards.objective_deck], [*factory, *cards.factory_deck]):
        assert distinct([card for card in pile if card])
    assert distinct([*cards.encounter_deck, state.encounter_card])


def stars_match_their_goals(state):
    sides = world_of(state).sides
    for side in sides:
        reached = set(basics.goals_reached(side))
        assert len(side.stars) <= 6
        assert all(side.stars.count(goal) <= basics.star_limit(side, goal) for goal in side.stars)
        assert set(side.stars) - {"objective", "combat", "power", "popularity"} <= reached
        if state.phase in ("section", "bottom", "end", "move", "battle", "dial"):
            assert reached <= set(side.stars)
    assert sum(len(side.stars) == 6 for side in sides) == state.is_over


def progress_lasts(before, after):
    for then, now in zip(before.players, after.players, strict=True):
        for name in ("stars", "abilities", "upgrades", "discounts", "recruits", "bonuses", "flags"):
            assert not Counter(getattr(then, name)) - Counter(getattr(now, name))
        assert then.structures.items() <= now.structures.items()
        assert len(then.workers) <= len(now.workers)
        assert {trap.space for trap in then.traps} <= {trap.space for trap in now.traps}
        assert then.factory_card in (None, now.factory_card)
    assert set(after.encounters) <= set(before.encounters)


def somebody_can_move(state):
    assert bool(sr.legal_moves(state)) != state.is_over


INVARIANTS = (
    one_structure_on_a_territory,
    pieces_add_up,
    units_share_a_space_only_for_a_combat,
    bases_are_private,
    lakes_need_a_carrier,
    tracks_are_in_bounds,
    cards_add_up,
    stars_match_their_goals,
    progress_lasts,
    somebody_can_move,
)

# Moves.


def move_lists_are_sound(state):
    legal, sensible = sr.legal_moves(state), sr.sensible_moves(state)
    assert distinct(legal)
    assert distinct(sensible)
    assert all(CATALOGUE[move.number] is move for move in legal)
    assert set(sensible) <= set(legal)
    assert bool(sensible) == bool(legal)
    assert (state.to_act is None) == (state.is_over or state.phase in CHANCE)
    assert state.table.chance != "seeded" or state.phase not in CHANCE


def every_listed_move_applies(state):
    """Also: none changes its input, leads to a dead end, or is the twin of another."""
    frozen, moves = pickle.dumps(state), sr.legal_moves(state)
    results = [sr.apply(state, move) for move in moves]
    assert pickle.dumps(state) == frozen
    assert state not in results
    # A look at a hand may show nothing, and the opponent's ability may undo Ronin.
    assert distinct(results) or state.phase in ("look", "ability"), moves
    for move, result in zip(moves, results, strict=True):
        assert result.is_over or sr.legal_moves(result), move
        assert sr.apply_unchecked(state, move) == result


def other_moves_are_refused(state, moves, worded):
    """`worded` is a set that remembers the reasons which were already put into words."""
    legal = set(sr.legal_moves(state))
    for move in moves:
        if move not in legal:
            try:
                sr.apply(state, move)
            except sr.IllegalMove as error:
                refusal = error
            else:
                raise AssertionError(f"{move} is not listed, yet applies in {state!r}")
            assert refusal.move is move
            if refusal.reason.key not in worded:
                worded.add(refusal.reason.key)
                assert refusal.rule in RULE_IDS
                english, french = refusal.message_in("en"), refusal.message_in("fr")
                assert english != french
                assert not set("{}") & set(english + french)
                assert str(refusal) == f"{english} [{refusal.rule}]"


def chance_adds_up(state):
    if state.phase not in CHANCE:
        assert sr.chance_outcomes(state) == ()
    elif state.table.chance == "explicit":
        odds = dict(sr.chance_outcomes(state))
        assert tuple(odds) == sr.legal_moves(state)
        assert abs(sum(odds.values()) - 1) < 1e-9
        for move, chance in odds.items():
            if state.phase != "draw":
                assert chance == 1 / len(odds)
                continue
            after = sr.apply(state, move)
            shrunk = [
                then.hand
                for then, now in zip(state.players, after.players, strict=True)
                if len(now.hand) < len(then.hand)
            ]
            pile = shrunk[0] if shrunk else state.deck or state.discards
            assert chance == pile.count(move.args[0]) / len(pile)


# States as values.


def rebuilt(state):
    """The same state through the public constructors, with nothing cached or carried over."""
    return attrs.evolve(state, players=tuple(attrs.evolve(player) for player in state.players))


def derived_data_is_current(state):
    fresh = rebuilt(state)
    assert fresh == state
    assert hash(fresh) == hash(state)
    assert sr.legal_moves(fresh) == sr.legal_moves(state)
    for player, again in zip(state.players, fresh.players, strict=True):
        assert attrs.astuple(player, recurse=False) == attrs.astuple(again, recurse=False)
        for value in attrs.astuple(player, recurse=False):
            if isinstance(value, tuple) and value is not player.traps:
                assert list(value) == sorted(value)


def no_draft_leaks(value):
    if attrs.has(type(value)):
        assert type(value).__module__ != "scythe_rules.model.draft", type(value)
        value = attrs.astuple(value, recurse=False) if type(value) is not sr.Move else ()
    if isinstance(value, tuple):
        for part in value:
            if not isinstance(part, int | str | sr.Stock):
                no_draft_leaks(part)
    assert not isinstance(value, list | dict | set)


def pickle_round_trips(state):
    copy = pickle.loads(pickle.dumps(state))
    assert copy == state
    assert hash(copy) == hash(state)
    assert sr.legal_moves(copy) == sr.legal_moves(state)


# What a move may change.


def _holdings(state):
    held = Counter(kind for _, kind in world_of(state).goods)
    for player in state.players:
        held["coins", player.faction] = player.coins
        held["cards", player.faction] = len(player.hand)
    held["discards"] = len(state.discards)
    return held


def _coins_due(before, move):
    me = before.player(before.on_turn)
    if move.verb == "option":
        deal = CARDS["encounters"][str(before.encounter_card)][move.args[0] - 1]
        return deal["pay"].get("coins", 0)
    if move.verb == "top" and move.args[0] == "factory":
        return CARDS["factory"][str(me.factory_card)]["pay"].get("coins", 0)
    if move.verb == "top":
        return {"move": 0, "produce": len(me.workers) == 8}.get(move.args[0], 1)
    traps = [trap for other in before.players if other is not me for trap in other.traps]
    stepped_on = [
        t.penalty for t in traps if t.armed and move.verb == "step" and t.space in move.args
    ]
    sprung = move.args if move.verb == "sprung" else stepped_on
    return min(4, me.coins) if "coins" in sprung else 0


def _announced(before, move):
    """The change of holdings that a move stands for."""
    verb, args, who = move.verb, move.args, before.to_act
    change = Counter({("coins", before.on_turn): -_coins_due(before, move)})
    job = before.agenda[0] if before.agenda else None
    if verb == "take" and args[1] == "coins":
        change["coins", who] += args[0]
    elif verb == "bribe":
        change.update({("coins", who): -1, ("coins", args[0]): 1})
    elif verb == "pay":
        change[args[1]] -= args[0]
    elif verb == "produce" and terrain(args[1]) != "village":
        change[YIELDS[terrain(args[1])]] += args[0]
    elif verb == "collect" and job.space:
        change.update(args)
    elif verb == "place":
        change.update(job.kinds)
    elif verb == "pay-card" or (verb == "card" and job.job == "discard"):
        change.update({("cards", before.on_turn): -1, "discards": 1})
    elif verb == "card":
        change["cards", before.players[job.seat].faction] += 1
        if job.job == "steal":
            (victim,) = {before.active, before.combat.defender} - {job.seat}
            change["cards", before.players[victim].faction] -= 1
        elif not before.deck:
            change["discards"] -= len(before.discards)
    elif verb == "play" and who != before.on_turn:
        for side, cards in ((who, args), (before.on_turn, before.combat.attack_cards)):
            change.update({("cards", side): -len(cards), "discards": len(cards)})
    return change


def _after_chance(state):
    if state.phase not in CHANCE:
        return {state}
    results = {sr.apply(state, move) for move in sr.legal_moves(state)}
    return set().union(*map(_after_chance, results))


def holdings_change_as_the_move_says(before, move, after):
    """Resources, coins and cards. A seeded move is the explicit one, and then some draws."""
    if before.table.chance == "seeded":
        table = attrs.evolve(before.table, chance=sr.Chance.EXPLICIT, seed=None)
        before, seeded = attrs.evolve(before, table=table), attrs.evolve(after, table=table)
        after = sr.apply(before, move)
        assert seeded in _after_chance(after)
    change = _holdings(after)
    change.subtract(_holdings(before))
    assert change == _announced(before, move), move


def turns_go_round(before, move, after):
    ended = move.verb == "end-turn"
    assert after.turn == before.turn + (ended or after.is_over)
    assert after.active == (before.active + ended) % len(before.players)
    if ended:
        assert (after.used, after.routed, after.to_act) == ((), False, after.on_turn)
