"""Holding the engine's outcomes against the naive ones."""

from collections import Counter, defaultdict
from random import Random
from unittest.mock import patch

import scythe_rules as sr
from scythe_rules import parse_move
from tests.properties.manual import END_OBJECTIVES
from tests.properties.samples import by_phase

from . import actions, automa, fighting, goals, moving, stars
from .bridge import assert_same, explore, some_ends, world_of
from .world import FACTIONS, minus, sub_bags, then

AFTER_MOVE = {"battle", "reveal", "factory", "bottom", "end"}


def assert_what_follows(ends):
    for end in ends:
        assert end.phase == "move" or end.phase == moving.what_follows(world_of(end))


def _wound_up(naive):
    """With what follows if it was the last thing that a Move led to."""
    return lambda world, *args: then(naive(world, *args), moving.wind_up)


def _name(side, ability):
    own = FACTIONS[side.faction]
    if ability == "riverwalk" and side.faction == "vesna":
        return "vesna's riverwalk"
    return ability if ability in (own["ability"], *own["mechs"]) else f"borrowed {ability}"


def _news(world, outcome):
    """The new stars, and which of the things that modules bear on have changed."""
    names = ("solo", "tokens", "objective_deck")
    yield from (name for name in names if getattr(world, name) != getattr(outcome, name))
    yield from ["goods"] * (len(world.goods) != len(outcome.goods))
    for then_, now in zip(world.sides, outcome.sides, strict=True):
        yield from (f"{star} star" for star in minus(now.stars, *then_.stars))
        yield from (
            name for name in ("flags", "traps") if getattr(now, name) != getattr(then_, name)
        )
        for name in now._field_defaults:
            if getattr(now, name) != getattr(then_, name):
                yield f"own {name}" if then_ is world.me else f"other's {name}"


class Referee:
    """Compares outcomes, and counts the abilities and events that decided some of them."""

    def __init__(self, effort, modules=()):
        self.effort, self.modules = effort, modules
        #: An action with more states on the way is large: only a sample of it is compared.
        self.limit = 300 if modules == () else 100
        self.expected, self.seen, self.compared, self.salt = (), Counter(), 0, 0
        self.large = self.sampled = 0

    def states(self, phase, count=None):
        states = by_phase("explicit", self.effort, self.modules)[phase]
        return states[: count and count * self.effort]

    def script(self, choices):
        """For the decisions of a combat with the Automa, which are too many to follow."""
        return choices[self.salt % len(choices)]

    def scripted(self, state):
        moves = sr.legal_moves(state)
        if moves[0].verb in ("dial", "play", "automa-card"):
            return [self.script(sorted(moves, key=lambda move: move.args))]
        return moves

    def compare(self, state, text, until, naive, *args, limit=None):
        """The states that the move leads to, once they have been found right."""
        ends = explore(state, parse_move(text), until, limit or self.limit, self.scripted)
        if ends is None:
            self.sample(state, parse_move(text), until, naive, *args)
        else:
            self.judge(world_of(state), {world_of(end) for end in ends}, naive, *args)
        return ends or []

    def sample(self, state, move, until, naive, *args):
        """Some outcomes of a large action, each of which the naive rules must have."""
        self.large += 1
        world, rng = world_of(state), Random(self.large)
        by_loads = defaultdict(set)
        for end, loads in some_ends(state, move, until, rng, self.scripted):
            by_loads[loads].add(world_of(end))
        for loads, outcomes in by_loads.items():
            # Trying every load at every step takes minutes. Fewer can only lose naive outcomes.
            with patch.object(moving, "sub_bags", lambda x, only=loads: sub_bags(x) & only):
                assert_same(world, outcomes, outcomes & naive(world, *args))
            self.sampled += len(outcomes)

    def judge(self, world, outcomes, naive, *args):
        assert_same(world, outcomes, naive(world, *args))
        self.compared += len(outcomes)
        self.seen["sixth star"] += any(outcome.over for outcome in outcomes)
        if self.modules != () and self.missing():
            self.seen.update({news for outcome in outcomes for news in _news(world, outcome)})
        for name, seat, ability in self.unseen_abilities(world):
            lacking = world.change(seat, abilities=minus(world.sides[seat].abilities, ability))
            others = {w.add(seat, "abilities", ability) for w in naive(lacking, *args)}
            self.seen[name] += others != outcomes

    def unseen_abilities(self, world):
        for seat, side in enumerate(world.sides):
            for ability in side.abilities:
                if self.seen.get(name := _name(side, ability)) == 0:
                    yield name, seat, ability

    def check_offer(self, state):
        """The moves on offer, where no comparison of outcomes would miss one."""
        world, moves = world_of(state), sr.legal_moves(state)

        def offered(*verbs):
            return {move.args[0] for move in moves if move.verb in verbs}

        if state.phase == "section":
            assert offered("skip", "skip-factory") == actions.open_sections(world.me)
            self.check_refused(state, "gain", "bolster", "trade", "produce", "factory")
            self.check_refused(state, *(f"factory {card}" for card in offered("skip-factory")))
        if state.phase == "bottom":
            assert offered("objective") == goals.revealable(world) & set(world.me.objectives)
            self.check_refused(state, *actions.BOTTOMS)
        if state.phase == "cards":

            def plays(world):
                found = fighting.commitments(world, state.actor, state.combat.space)
                return {cards for _, cards in found}

            assert {move.cards for move in moves} == plays(world)
            for name, seat, ability in self.unseen_abilities(world):
                lacking = world.change(seat, abilities=minus(world.sides[seat].abilities, ability))
                self.seen[name] += plays(lacking) != plays(world)
        if offered("automa-card"):
            assert offered("automa-card") == set(automa.deck(world))

    def check_refused(self, state, *texts):
        for move in set(map(parse_move, texts)) - set(sr.legal_moves(state)):
            self.check(state, move)

    def check(self, state, move):
        """Compare the whole action that a move begins, if it begins one."""
        verb, text, phase = move.verb, str(move), state.phase
        self.salt += 1
        if verb in ("top", "gain") and phase == "section" and text != "move":
            self.compare(state, text, {"bottom"}, actions.top_action, text)
        elif verb in ("use-factory", "skip-factory"):
            naive = actions.top_action if verb == "use-factory" else actions.use_up
            self.compare(state, text, {"bottom"}, naive, move.card)
        elif verb == "bottom":
            self.compare(state, text, {"end"}, actions.bottom_action, text)
        elif verb == "objective":
            until = {"end" if move.card in END_OBJECTIVES else phase}
            self.compare(state, text, until, goals.reveal, move.card)
        elif verb == "end-turn":
            self.compare(state, text, {"section", "automa"}, stars.end_turn)
        elif verb == "automa-card" and not state.combat:
            self.compare(state, text, {"section"}, automa.turn, move.card, self.script)
        elif verb == "fight":
            self.compare(state, text, {"dial"}, fighting.before_combat, move.space)
        elif found := self.part_of_a_move(state, move):
            assert_what_follows(self.compare(state, text, {"move", *AFTER_MOVE}, *found))

    def part_of_a_move(self, state, move):
        """The naive function, and its arguments."""
        fight = state.combat
        if move.verb == "pick":
            last = state.movement.units_left == 1
            return _wound_up(moving.unit_move) if last else moving.unit_move, *move.args
        if move.verb == "option" and not state.agenda[0].done:
            return _wound_up(actions.encounter), state.encounter_card, move.option
        if move.verb == "take-factory" and state.phase == "factory":
            return _wound_up(actions.take_factory_card), move.card
        if move.verb == "play" and state.actor == state.active and sr.queries.automa(state):
            return (
                _wound_up(automa.fight),
                fight.space,
                (fight.attack_dial, move.cards),
                self.script,
            )
        if move.verb == "play" and fight.attack_cards is not None:
            both = (fight.attack_dial, fight.attack_cards), (fight.defence_dial, move.cards)
            return _wound_up(fighting.resolve), fight.space, *both
        return None

    def follow(self, state, script, events=()):
        """Play the moves. Where a combat or a turn of the Automa's begins, try several scripts."""
        self.expect(*events)
        self.limit = 2000
        for move in map(parse_move, script.split(";")):
            self.check_offer(state)
            several = sr.queries.automa(state) and move.verb in ("play", "automa-card")
            for _ in range(4 if several else 1):
                self.check(state, move)
            state = sr.apply(state, move)

    def expect(self, *events):
        """Each must come up. An ability counts only where the outcomes differ without it."""
        self.expected += events
        self.seen.update(dict.fromkeys(events, 0))

    def missing(self):
        return [event for event in self.expected if not self.seen[event]]

    def finish(self, record_property):
        assert not self.missing(), f"never came up: {self.missing()}"
        assert self.compared
        record_property("count: outcomes compared with the naive rules", self.compared)
        record_property("count: actions too large to compare whole", self.large)
        record_property("count: outcomes of those that were compared", self.sampled)
