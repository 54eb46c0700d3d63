"""From the decisions of a turn to the clauses that say the same, with every detail."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import attrs

from ..components.cards import UNKNOWN
from ..components.names import Ability, Asset, Faction, Resource, Section, Space, Unit
from ..engine.play import apply
from ..model.agenda import Job, Task
from ..model.machine import Phase
from ..model.moves import END_TURN, PASS, Move, Verb
from ..model.state import State
from ..rules import production, tracks
from ..rules.moving.steps import the_mover
from . import syntax as s

#: A decision, and the state in which it was made.
_Steps = Sequence[tuple[State, Move]]
_BEGINS_A_CLAUSE = frozenset(
    {Phase.SECTION, Phase.BOTTOM, Phase.END, Phase.BATTLE, Phase.REVEAL, Phase.FACTORY}
)
_TOKENS = (Verb.FLAG, Verb.TRAP, Verb.ARM)
_ITEMS = (*Unit, *Resource)


def _load(items: Sequence[Any]) -> s.Load:
    return tuple((item, items.count(item)) for item in _ITEMS if item in items)


def _token(state: State, move: Move, *, placed: bool) -> s.Token:
    penalty = move.args[0] if move.args else None
    return s.Token(move.verb, penalty, state.agenda[0].space if placed else None)


def _moving(steps: _Steps) -> s.Moving:
    home = steps[0][0].board.home(steps[0][0].on_turn)

    def place(space: Space | None) -> Any:
        return s.HOME_BASE if space is home else space

    journeys: list[s.Journey] = []
    for state, move in steps:
        if move.verb is Verb.PICK:
            journeys.append(s.Journey(move.args[0], ()))
        elif move.verb is Verb.STEP:
            assert state.movement
            legs, cargo = journeys[-1].legs, _load(state.movement.cargo)
            leg = s.Leg(place(the_mover(state).at), (place(move.args[0]),), cargo)
            if legs and legs[-1].cargo == cargo:
                legs, leg = legs[:-1], s.Leg(legs[-1].start, legs[-1].path + leg.path, cargo)
            journeys[-1] = s.Journey(journeys[-1].unit, (*legs, leg))
        elif move.verb in _TOKENS:
            journeys[-1] = attrs.evolve(journeys[-1], token=_token(state, move, placed=False))
    return s.Moving(tuple(journeys))


def _payment(steps: _Steps) -> s.Payment | None:
    shares = [
        s.Share(
            move.args[0],
            move.args[1]
            if state.agenda[0].job is not Job.PAY or len(state.agenda[0].kinds) > 1
            else None,
            move.args[2],
        )
        for state, move in steps
        if move.verb is Verb.PAY
    ]
    shares.sort(key=lambda share: (share.place, share.kind.number if share.kind else 0))
    cards = tuple(move.args[0] for _, move in steps if move.verb is Verb.PAY_CARD)
    return s.Payment(tuple(shares), cards) if shares or cards else None


def _producing(steps: _Steps) -> s.Producing:
    made = [
        (state, move.args[0], move.args[1]) for state, move in steps if move.verb is Verb.PRODUCE
    ]
    return s.Producing(
        tuple(
            # Judged before the action, since one village can use up what another would make.
            (
                space,
                None
                if amount == production.output(state, made[0][0].players[state.active], space)
                else amount,
            )
            for state, amount, space in sorted(made, key=lambda entry: entry[2])
        )
    )


def _forgone(offer: Task) -> s.Forgoing:
    return s.Forgoing(offer.kinds[0] if len(offer.kinds) == 1 else offer.job)


def _choices(steps: _Steps) -> Iterator[s.Choice]:
    """The choices that a record must spell out."""
    for index, (state, move) in enumerate(steps):
        offer = state.agenda[0] if state.agenda else Task(Job.TO_END)
        verb, args = move.verb, move.args
        if offer.job is Job.PRODUCE:
            if not offer.done:
                yield _producing(steps[index:])
        elif move is PASS:
            if offer.job not in (Job.GAIN, Job.OPTION, Job.TOKEN) and len(state._moves) > 1:
                yield from map(_forgone, offer.choices or (offer,))
        elif verb is Verb.COLLECT:
            if len(offer.kinds) != 1 or len(args) < offer.amount:
                kinds = tuple((kind, args.count(kind)) for kind in Resource if kind in args)
                yield s.Goods(kinds, None if offer.space else steps[index + 1][1].args[0])
        elif verb is Verb.TAKE and offer.job is Job.CHOICE:
            yield s.Taking(args[1])
        elif verb is Verb.PLACE and offer.job is Job.WORKER and not offer.space:
            yield s.NewWorker(args[0])
        elif verb is Verb.STEP:
            assert state.movement
            yield s.Airlifting(_load(state.movement.cargo), args[0])
        elif verb in _PLAIN_CHOICES:
            yield _PLAIN_CHOICES[verb](*args)


_PLAIN_CHOICES: dict[Verb, Any] = {
    Verb.UPGRADE: s.Upgrading,
    Verb.DEPLOY: s.Deploying,
    Verb.BUILD: s.Building,
    Verb.ENLIST: s.Enlisting,
    Verb.LOOK: s.Looking,
}


def _top(section: Section, steps: _Steps) -> s.Clause:
    if section is Section.MOVE:
        return _moving(steps)
    choices = tuple(_choices(steps[1:]))
    if section is Section.FACTORY:
        return s.TopAction(section, choices, _payment(steps))
    return s.TopAction(section, tuple(each for each in choices if type(each) is not s.Forgoing))


def _side(steps: _Steps, seat: int) -> s.Side:
    # A sixth star from an ability can end the game before anybody dials.
    side = s.Side(0)
    for state, move in steps:
        job = state.agenda[0] if state.agenda else None
        if job and job.job is Job.STEAL and job.seat == seat and move.args[0] != UNKNOWN:
            side = attrs.evolve(side, abilities=(Ability.SCOUT,), stolen=move.args[0])
        elif state.actor != seat:
            continue
        elif state.phase is Phase.ABILITY:
            (ability,) = state._moves[0].args
            if ability is Ability.RONIN:
                side = attrs.evolve(side, no_ronin=move is PASS)
            elif move is not PASS:
                side = attrs.evolve(side, abilities=(ability,))
        elif move.verb is Verb.DIAL:
            side = attrs.evolve(side, dial=move.args[0])
        elif move.verb is Verb.PLAY:
            side = attrs.evolve(side, cards=move.args)
    return side


def _fighting(steps: _Steps) -> s.Fighting:
    state, move = steps[0]
    (space,) = move.args
    defender = steps[1][0].combat.defender if len(steps) > 1 and steps[1][0].combat else -1
    return s.Fighting(space, _side(steps, state.active), _side(steps, defender))


def _encountering(steps: _Steps) -> s.Encountering:
    starts = [index for index, (_, move) in enumerate(steps) if move.verb is Verb.OPTION]
    options = [
        (steps[start][1].args[0], tuple(_choices(steps[start + 1 : end])))
        for start, end in zip(starts, [*starts[1:], len(steps)], strict=True)
    ]
    return s.Encountering(steps[0][1].args[0], tuple(options))


def _bribes(steps: _Steps) -> list[s.Clause]:
    paid = [(state.to_act, move.args[0]) for state, move in steps if move.verb is Verb.BRIBE]
    return [s.Bribing(*pair, len(list(coins))) for pair, coins in groupby(paid)]


def _main_clauses(steps: _Steps) -> list[s.Clause]:
    move = steps[0][1]
    match move.verb:
        case Verb.TOP:
            return [_top(move.args[0], steps)]
        case Verb.GAIN:
            return [s.TopAction(Section.MOVE, (s.Taking(Asset.COINS),))]
        case Verb.SKIP:
            return [s.Skipping(*move.args)]
        case Verb.BOTTOM:
            made = [each for each in _choices(steps[1:]) if type(each) is not s.Forgoing]
            return [s.BottomAction(move.args[0], made[0] if made else None, _payment(steps))]
        case Verb.FIGHT:
            return [*_bribes(steps), _fighting(steps)]
        case Verb.ENCOUNTER:
            return [_encountering(steps)]
        case Verb.TAKE_FACTORY:
            return [s.TakingFactory(*move.args)]
        case Verb.OBJECTIVE:
            return [s.Revealing(*move.args)]
        case _:
            return _bribes(steps)


def _declined(state: State, move: Move) -> tuple[Faction, Asset, int] | None:
    if state.phase is not Phase.GAIN and move.verb is not Verb.TAKE:
        return None
    first = state.agenda[0]
    offer = next(
        each for each in first.choices or (first,) if not move.args or each.asset is move.args[1]
    )
    assert offer.asset
    player, taken = state.players[offer.seat], move.args[0] if move.args else 0
    if taken == tracks.attainable(state, player, offer.asset, offer.amount):
        return None
    return player.faction, offer.asset, offer.amount - taken


def _notes(steps: _Steps) -> list[s.Clause]:
    notes: list[s.Clause] = []
    cards: dict[tuple[Faction, Job], tuple[int, ...]] = {}
    declined: dict[tuple[Faction, Asset], int] = {}
    retreats = tuple((m.args[0], m.args[2], m.args[1]) for _, m in steps if m.verb is Verb.RETREAT)
    for state, move in steps:
        if move.verb is Verb.SPRUNG:
            notes.append(s.Sprung(*move.args))
        elif move.verb in _TOKENS and steps[0][1].verb is not Verb.TOP:
            notes.append(_token(state, move, placed=True))
        elif move.verb is Verb.CARD and state.agenda[0].job is not Job.STEAL:
            key = state.players[state.agenda[0].seat].faction, state.agenda[0].job
            cards[key] = cards.get(key, ()) + move.args
        elif less := _declined(state, move):
            declined[less[:2]] = declined.get(less[:2], 0) + less[2]
    return [
        *([s.Retreating(retreats)] if retreats else []),
        *notes,
        *(s.Declining(*who, amount) for who, amount in declined.items()),
        *(s.NamedCards(*who, values) for who, values in cards.items() if any(values)),
    ]


def transcribe_steps(steps: _Steps) -> tuple[s.Clause, ...]:
    """The clauses of one whole turn, in which every draw is a step."""
    groups: list[list[tuple[State, Move]]] = []
    for state, move in steps:
        same_bribe = groups and move.verb is Verb.BRIBE and groups[-1][-1][1].verb is Verb.BRIBE
        if state.phase in _BEGINS_A_CLAUSE and not same_bribe:
            groups.append([])
        groups[-1].append((state, move))
    clauses: list[s.Clause] = []
    for group in groups:
        if group[0][1] is not END_TURN:
            if group[0][1].verb is Verb.BOTTOM and clauses and type(clauses[-1]) is s.Skipping:
                clauses.pop()
            clauses += _main_clauses(group) + _notes(group)
    return tuple(clauses)


def transcribe_turn(state: State, moves: Sequence[Move]) -> tuple[s.Clause, ...]:
    steps = []
    for move in moves:
        steps.append((state, move))
        state = apply(state, move)
    return transcribe_steps(steps)
