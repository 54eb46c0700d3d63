"""Properties of a state and of a move, stated without the engine's own `check_invariants`."""

import pickle
from collections import Counter

import attrs

import scythe_rules as sr
from scythe_rules.model.moves import CATALOGUE
from tests.naive import opening, stars
from tests.naive.bridge import world_of
from tests.naive.world import (
    AUTOMA,
    BASES,
    CARDS,
    FACTIONS,
    LAKES,
    LAND,
    OFF_BOARD,
    TERRITORIES,
    YIELDS,
    terrain,
)

from .manual import RULE_IDS

CHANCE = {"deal", "draw", "reveal", "spring", "automa"}
COMBAT_DECK = Counter({int(value): copies for value, copies in CARDS["combat_deck"].items()})
MECH_ABILITIES = {ability for faction in FACTIONS.values() for ability in faction["mechs"]}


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
    for player, side in zip(state.players, world_of(state).sides, strict=True):
        assert player.character in TERRITORIES or player.character in BASES or side.is_automa
        assert 2 <= len(player.workers) <= 8
        assert len(player.mechs) == len(set(player.abilities)) or side.is_automa
        assert set(player.abilities) <= set(side.slots)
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
            assert "wayfare" in side.slots
            assert not side.is_automa
            assert base not in [other.home for other in sides]


def lakes_need_a_carrier(state):
    world = world_of(state)
    for lake in LAKES:
        players = [side for side in world.sides if not side.is_automa]
        for side in players:
            if lake in side.fighters:
                assert {"seaworthy", "submerge", "suiton"} & set(side.abilities)
            if lake in side.where("worker"):
                assert lake in side.where("mech")
        if world.goods_on(lake):
            assert any(lake in side.fighters for side in players)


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
    factory += [card for side in world_of(state).sides for card in side.own_cards]
    for pile in ([*objectives, *cards.objective_deck], [*factory, *cards.factory_deck]):
        assert distinct([card for card in pile if card])
    assert distinct([*cards.encounter_deck, state.encounter_card])


def stars_match_their_goals(state):
    world = world_of(state)
    for seat, side in enumerate(world.sides):
        reached = set(stars.goals_reached(world, seat))
        lasting = {"upgrades", "mechs", "structures", "recruits", "workers", "encounters"}
        assert len(side.stars) <= 6
        assert all(stars.free_places(world, seat, goal) >= 0 for goal in side.stars)
        assert set(side.stars) & lasting <= reached
        assert side.had_factory_card or "factory" not in side.stars
        if state.phase in ("section", "bottom", "end", "move", "battle", "dial"):
            # Resources wait until a Move is settled.
            due = reached - {"resources"} if state.movement else reached
            assert not any(stars.can_place(world, seat, goal) for goal in due)
    assert sum(len(side.stars) == 6 for side in world.sides) == state.is_over


def progress_lasts(before, after):
    for then, now in zip(before.players, after.players, strict=True):
        for name in ("stars", "abilities", "upgrades", "discounts", "recruits", "bonuses", "flags"):
            assert not Counter(getattr(then, name)) - Counter(getattr(now, name))
        assert then.structures.items() <= now.structures.items()
        assert len(then.workers) <= len(now.workers)
        assert {trap.space for trap in then.traps} <= {trap.space for trap in now.traps}
        assert then.factory_card in (None, now.factory_card) or then.faction == "vesna"
    assert set(after.encounters) <= set(before.encounters)


def somebody_can_move(state):
    assert bool(sr.legal_moves(state)) != state.is_over


# Those of docs/modules.md.


def mats_have_four_abilities(state):
    choosing = any(task.job == "slots" for task in state.agenda)
    for player, side in zip(state.players, world_of(state).sides, strict=True):
        assert distinct(side.slots)
        assert set(side.slots) <= MECH_ABILITIES
        assert len(side.slots) == 4 or (choosing and side.faction == "vesna")
        assert not (side.is_automa and player.slots)


def stars_on_bases_are_allowed(state):
    world = world_of(state)
    for seat, side in enumerate(world.sides):
        assert not side.rivals or side.rivals in opening.declarations(world, seat)
        assert stars.supply(side) >= 0


def vesna_has_her_cards(state):
    for side in world_of(state).sides:
        assert len(side.own_cards) <= (3 if side.faction == "vesna" else 0)
        assert not (side.past_factory and side.factory_card)


def influence_adds_up(state):
    world, lying = world_of(state), sr.queries.influence(state)
    held = {side.faction: side.influence for side in world.sides}
    assert min(held.values()) >= 0
    assert sum(held.values()) + len(lying) == (16 if "fenris" in held else 0)
    assert distinct(lying)
    assert set(lying) <= set(TERRITORIES) - world._replace(lying=frozenset()).marked()
    for side in world.sides:
        assert side.faction == "fenris" or world.over or not set(lying) & set(side.where())


def module_progress_lasts(before, after):
    for then, now in zip(world_of(before).sides, world_of(after).sides, strict=True):
        assert then.encounters <= now.encounters <= 11
        assert then.had_factory_card <= now.had_factory_card
        assert then.influence <= now.influence or now.faction == "fenris"
        if not any(task.job in ("deal-own-factory", "rivals") for task in before.agenda):
            assert not Counter(now.rivals) - Counter(then.rivals)
            assert not Counter(now.own_cards) - Counter(then.own_cards)


# Those of docs/automa.md.


def _automata(state):
    return [side for side in world_of(state).sides if side.is_automa]


def the_automa_spreads_out(state):
    for side in _automata(state):
        for spaces in (side.where("worker"), side.fighters):
            assert distinct([space for space in spaces if space in TERRITORIES])


def the_automa_has_no_mat(state):
    for side in _automata(state):
        assert not any([side.abilities, side.upgrades, side.recruits, side.structures])
        assert not any([side.objectives, side.section, side.factory_card])
        assert side.popularity == 10
        assert len(side.where("mech")) <= 4
        assert OFF_BOARD not in side.where("mech", "worker")


def the_automas_deck_adds_up(state):
    for side in _automata(state):
        facts = sr.queries.automa(state)
        piles = [card for part in state.parts for card in (*part.played, *part.fought)]
        assert sorted([*piles, *facts.deck] if len(piles) != 19 else piles) == list(range(1, 20))
        places = AUTOMA["trackers"][side.mat]["stars"]
        assert 0 <= facts.marker <= places[-1]
        assert side.stars.count("tracker") == sum(place <= facts.marker for place in places)


def the_marker_never_goes_back(before, after):
    then, now = sr.queries.automa(before), sr.queries.automa(after)
    assert then is None or then.marker <= now.marker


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
    mats_have_four_abilities,
    stars_on_bases_are_allowed,
    vesna_has_her_cards,
    influence_adds_up,
    module_progress_lasts,
    the_automa_spreads_out,
    the_automa_has_no_mat,
    the_automas_deck_adds_up,
    the_marker_never_goes_back,
)
#: Those that take an earlier state and a later one.
OVER_TIME = (progress_lasts, module_progress_lasts, the_marker_never_goes_back)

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
    # A look at a hand may show nothing, and the opponent's ability may undo Ronin. The Automa's
    # card may be shuffled back at once, and so may a loser's, who then draws it again.
    is_reshuffled = state.phase == "cards" and not state.deck
    assert distinct(results) or is_reshuffled or state.phase in ("look", "ability", "automa"), moves
    for move, result in zip(moves, results, strict=True):
        assert result.is_over or sr.legal_moves(result), move
        assert sr.apply_unchecked(state, move) == result


BARE = ("turn.sequence/not-now", "turn.sequence/chance")


def other_moves_are_refused(state, moves, worded):
    """`worded` is a set that remembers the reasons which were already put into words."""
    legal = set(sr.legal_moves(state))
    verbs = {move.verb for move in legal}
    for move in moves:
        if move not in legal:
            try:
                sr.apply(state, move)
            except sr.IllegalMove as error:
                refusal = error
            else:
                raise AssertionError(f"{move} is not listed, yet applies in {state!r}")
            assert refusal.move is move
            # No refusal is reached by elimination: a move of a kind on offer gets its own cause.
            assert move.verb not in verbs or refusal.reason.key not in BARE, (move, state.phase)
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
            if move.verb != "card":
                assert chance == 1 / len(odds)
                continue
            after = sr.apply(state, move)
            shrunk = [
                then.hand
                for then, now in zip(state.players, after.players, strict=True)
                if len(now.hand) < len(then.hand)
            ]
            if state.phase == "automa":
                shrunk = [side.hand for side in _automata(state)]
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
    if move.verb == "use-factory":
        return CARDS["factory"][str(move.card)]["pay"].get("coins", 0)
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
    elif verb == "card" and job.job != "deal-objective":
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
    if _automata(before):
        # What its cards bring is no part of a move's text. tests/naive/ follows that.
        return
    if before.table.chance == "seeded":
        table = attrs.evolve(before.table, chance=sr.Chance.EXPLICIT, seed=None)
        before, seeded = attrs.evolve(before, table=table), attrs.evolve(after, table=table)
        after = sr.apply(before, move)
        assert seeded in _after_chance(after)
    change = _holdings(after)
    change.subtract(_holdings(before))
    for player in before.players if move.verb == "play" else ():
        then, now = (sr.queries.rivals(state, player.faction) for state in (before, after))
        change["coins", player.faction] -= 5 * (len(then) - len(now))
    assert change == _announced(before, move), move


def turns_go_round(before, move, after):
    passed, ended = after.turn - before.turn, move.verb == "end-turn"
    if sr.queries.automa(before):
        # Its turn may lie within one move, and ends with none of its own.
        assert ended <= passed <= 1 + ended
    else:
        assert passed == (ended or after.is_over)
    assert after.active == (before.active + passed - after.is_over) % len(before.players)
    if passed and after.phase == "section":
        assert (after.used, after.routed, after.to_act) == ((), False, after.on_turn)
