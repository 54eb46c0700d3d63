"""From the decisions of a turn to the clauses that say the same, with every detail."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import attrs

from ..components.cards import UNKNOWN
from ..components.names import Ability, Asset, Faction, Resource, Section, Space, Unit
from ..engine.play import apply, events
from ..model.agenda import Job, Task
from ..model.machine import Phase
from ..model.moves import END_TURN, PASS, Move, Verb, move_of
from ..model.state import State
from ..modules import rivals, vesna
from ..modules.automa import deck, fights
from ..modules.automa.turn import AutomaChose
from ..modules.fenris import influence, mechs
from ..notation import syntax as s
from ..rules import production, tracks
from ..rules.moving.steps import the_mover
from .reading.plain_choices import PLAIN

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
        if state.phase in (influence.PLACING, mechs.HANDING_OVER):
            continue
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
        elif verb in PLAIN:
            yield PLAIN[verb].of_move(args)


def _top(section: Section, steps: _Steps) -> s.Clause:
    if section is Section.MOVE:
        return _moving(steps)
    choices = tuple(_choices(steps[1:]))
    if section is Section.FACTORY:
        return s.TopAction(section, choices, _payment(steps))
    return s.TopAction(section, tuple(each for each in choices if type(each) is not s.Forgoing))


def _side(steps: _Steps, seat: int) -> s.Side:
    # A sixth star from an ability can end the game before anybody dials.
    side, used = s.Side(0), list[Ability]()
    for state, move in steps:
        job = state.agenda[0] if state.agenda and state.actor is None else None
        if (job.seat if job else state.actor) != seat:
            continue
        if job and job.job is Job.STEAL and move.card != UNKNOWN:
            side, used = attrs.evolve(side, stolen=move.card), [*used, Ability.SCOUT]
        elif move.verb is Verb.USE:
            used.append(move.ability)
        elif state.phase is Phase.ABILITY:
            side = attrs.evolve(side, no_ronin=move_of(Verb.USE, Ability.RONIN) in state._moves)
        elif move.verb is Verb.DIAL:
            side = attrs.evolve(side, dial=move.amount)
        elif move.verb is Verb.PLAY or (job and job.job is fights.PLAY_CARD):
            side = attrs.evolve(side, cards=side.cards + move.args)
        elif move.verb is deck.CARD:
            dial, _ = fights.commitment(state.players[seat], move.card)
            side = attrs.evolve(side, dial=dial, automa_card=move.card)
    # Ronin is written only where something came after it.
    return attrs.evolve(side, abilities=tuple(used[:-1] if used[-1:] == [Ability.RONIN] else used))


def _fighting(steps: _Steps) -> s.Fighting:
    state, move = steps[0]
    combat = state.combat or (steps[1][0].combat if steps[1:] else None)
    space, defender = (combat.space, combat.defender) if combat else (move.space, -1)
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
    state, move = steps[0]
    if state.combat:
        return [_fighting(steps)]  # The Automa's attack.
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
        case vesna.USE_CARD:
            choices = tuple(_choices(steps[1:]))
            return [s.TopAction(Section.FACTORY, choices, _payment(steps), move.card)]
        case vesna.SKIP_CARD:
            return [s.Skipping(Section.FACTORY, move.card)]
        case deck.CARD:
            return [s.AutomaCard(move.card)]
        case Verb.BRIBE | Verb.INVITE:
            return _bribes(steps)
        case other:
            raise ValueError(f"the notation has no clause for a move of the kind {other}")


def _declined(state: State, move: Move) -> tuple[Faction, Asset, int] | None:
    if state.phase is not Phase.GAIN and move.verb is not Verb.TAKE:
        return None
    first = state.agenda[0]
    offer = next(
        each for each in first.choices or (first,) if not move.args or each.asset is move.args[1]
    )
    assert offer.asset
    player, taken = state.players[offer.seat], move.args[0] if move.args else 0
    in_full = taken == tracks.attainable(state, player, offer.asset, offer.amount)
    return player.faction, offer.asset, 0 if in_full else offer.amount - taken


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
        elif move.verb is Verb.CARD and state.agenda[0].job in (Job.DRAW, Job.DISCARD):
            key = state.players[state.agenda[0].seat].faction, state.agenda[0].job
            cards[key] = cards.get(key, ()) + move.args
        elif less := _declined(state, move):
            declined[less[:2]] = declined.get(less[:2], 0) + less[2]
    return [
        *([s.Retreating(retreats)] if retreats else []),
        *notes,
        *_module_notes(steps),
        *(s.Declining(*who, amount) for who, amount in declined.items() if amount),
        *(s.NamedCards(*who, values) for who, values in cards.items() if any(values)),
    ]


def _module_notes(steps: _Steps) -> list[s.Clause]:
    notes: list[s.Clause] = []
    for state, move in steps:
        if state.phase is influence.PLACING and move is not PASS:
            first = getattr(notes[-1], "first", None) if notes else None
            if move.space is state.players[state.active].character:
                notes.append(s.Influencing(move.space))
            else:
                notes[-1:] = [s.Influencing(first, move.space)]
        elif move.verb is mechs.HAND_OVER:
            notes.append(s.Horrifying(move.amount, state.players[state.agenda[0].rival].faction))
        elif move.verb is rivals.STAR_FROM:
            notes.append(s.Reclaiming(move.faction))
        elif move.verb is Verb.DEAL_OBJECTIVE:
            notes.append(s.NamedObjective(state.on_turn, move.card))
        elif move.verb is Verb.TAKE_FACTORY and state.phase is deck.DRAWING:
            notes.append(s.TakingFactory(move.card))
    return notes


def moves_of(state: State, jumps: Iterable[AutomaChose]) -> s.Moving:
    """The Automa's moves in a turn that began in this state, but for a unit that stayed."""
    home = state.board.home(state.on_turn)
    return s.Moving(
        tuple(
            s.Journey(x.unit, (s.Leg(s.HOME_BASE if x.origin is home else x.origin, (x.target,)),))
            for x in jumps
            if x.origin is not x.target
        )
    )


def _begins_an_attack(state: State, group: _Steps) -> bool:
    """The Automa's combats begin by themselves, after its card for the turn or the last combat."""
    early = state.phase in (Phase.ABILITY, Phase.DIAL) or state.agenda[0].job is Job.STEAL
    return early and any(move.verb is deck.CARD for _, move in group)


def transcribe_steps(steps: _Steps) -> tuple[s.Clause, ...]:
    """The clauses of one whole turn, in which every draw is a step."""
    groups: list[list[tuple[State, Move]]] = []
    automatic = steps and steps[0][0].players[steps[0][0].active]._traits.plays_turn
    for state, move in steps:
        same_bribe = groups and move.verb is Verb.BRIBE and groups[-1][-1][1].verb is Verb.BRIBE
        if automatic:
            begins = not groups or bool(state.combat and _begins_an_attack(state, groups[-1]))
        else:
            begins = state.phase in _BEGINS_A_CLAUSE and not same_bribe
        if begins:
            groups.append([])
        groups[-1].append((state, move))
    clauses: list[s.Clause] = []
    for group in groups:
        if group[0][1] is not END_TURN:
            if group[0][1].verb is Verb.BOTTOM and clauses and type(clauses[-1]) is s.Skipping:
                clauses.pop()
            clauses += _main_clauses(group) + _notes(group)
    if automatic:
        jumps = [x for step in steps for x in events(*step) if type(x) is AutomaChose]
        moved = moves_of(steps[0][0], jumps)
        clauses[1:1] = [moved] if moved.journeys else []
    return tuple(clauses)


def transcribe_turn(state: State, moves: Sequence[Move]) -> tuple[s.Clause, ...]:
    steps = []
    for move in moves:
        steps.append((state, move))
        state = apply(state, move)
    return transcribe_steps(steps)
