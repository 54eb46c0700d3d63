"""Turning the clauses of a turn into decisions, each of which goes through `apply`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ...components.names import Bottom, Section
from ...engine.refusals import still_due
from ...errors import BrokenRule, Reason
from ...model.agenda import Job
from ...model.machine import Phase
from ...model.moves import END_TURN, PASS, Verb
from ...modules.automa import deck
from ...notation import syntax as s
from ...rules import gains
from . import play_automa, play_modules, play_moves
from .attempt import Attempt
from .notes import AFTER_A_MOVE, NOTES, check_notes, gather_notes
from .play_gains import answers, pay, take_gains

_ACTIONS = (s.Moving, s.TopAction, s.Skipping, s.BottomAction)
_SURPLUS = {
    Section.MOVE: Reason("gain.coins"),
    Section.BOLSTER: Reason("bolster.gain"),
    Section.TRADE: Reason("trade.gain/kind"),
    Section.PRODUCE: Reason("turn.benefit/none"),
    Section.FACTORY: Reason("factory.action"),
}
_NOT_OFFERED = Reason("turn.benefit/none")


def _top(attempt: Attempt, clause: s.TopAction) -> None:
    section, choices = clause.section, clause.choices
    if section is Section.MOVE:
        attempt.do(Verb.GAIN)
    elif section is Section.FACTORY:
        play_modules.pick_factory_card(attempt, Verb.TOP, clause.card)
    else:
        attempt.do(Verb.TOP, section)
    if section is Section.FACTORY:
        pay(attempt, clause.payment)
    elif not choices:
        attempt.play(PASS)
    elif len(choices) > 1 or not answers(choices[0], attempt.state.agenda[0]):
        raise BrokenRule(_SURPLUS[section])
    take_gains(attempt, choices, _SURPLUS[section])


def _check_cards_may_pay(attempt: Attempt, action: Bottom, cards: int) -> None:
    """Where the record offers the whole price, the fault is the card and not a lack of means."""
    player = attempt.player
    due = attempt.state.rules.mats[player.mat].column(action).section is player.section
    if due and cards > len(player._traits.card_pays):
        attempt.refuse("crimea.coercion")


def _bottom(attempt: Attempt, clause: s.BottomAction) -> None:
    if attempt.state.phase is Phase.SECTION:
        mat = attempt.state.rules.mats[attempt.player.mat]
        attempt.do(Verb.SKIP, mat.columns[clause.action.number].section)
    if clause.payment and clause.payment.cards:
        _check_cards_may_pay(attempt, clause.action, len(clause.payment.cards))
    attempt.do(Verb.BOTTOM, clause.action)
    pay(attempt, clause.payment)
    take_gains(attempt, (clause.choice or s.Forgoing(Job(clause.action)),), _NOT_OFFERED)


def _brackets(attempt: Attempt, clause: s.Encountering) -> list[tuple[int, Sequence[s.Choice]]]:
    """The choices of each option. One bracket at the end may hold those of both."""
    options: list[tuple[int, Sequence[s.Choice]]] = list(clause.options)
    deals = attempt.state.rules.encounters[clause.card].options
    if len(options) == 2 and not options[0][1] and 1 <= options[1][0] <= len(deals):
        (first, _), (second, choices) = options
        offers = gains.tasks_for(deals[second - 1], 0)
        own = [choice for choice in choices if any(answers(choice, each) for each in offers)]
        return [(first, [choice for choice in choices if choice not in own]), (second, own)]
    return options


def _encounter(attempt: Attempt, clause: s.Encountering) -> None:
    if attempt.state.encounter_card != clause.card:
        attempt.do(Verb.ENCOUNTER, clause.card)
    for taken, (number, choices) in enumerate(_brackets(attempt, clause)):
        if taken and attempt.state.phase is not Phase.ENCOUNTER:
            meanders = attempt.player._traits.extra_options
            attempt.refuse("encounter.option/third" if meanders else "encounter.option/second")
        attempt.do(Verb.OPTION, number)
        take_gains(attempt, choices, Reason("encounter.benefit/surplus", option=number))
    if attempt.state.phase is Phase.ENCOUNTER:
        attempt.play(PASS)
    attempt.settle()


def _bribe(attempt: Attempt, clause: s.Bribing) -> None:
    invited = clause.giver not in (None, attempt.player.faction)
    if invited:
        attempt.do(Verb.INVITE, clause.giver)
    attempt.repeat(clause.coins, Verb.BRIBE, clause.taker)
    if invited:
        attempt.play(PASS)


def _skip(attempt: Attempt, clause: s.Skipping) -> None:
    if clause.section is Section.FACTORY:
        play_modules.pick_factory_card(attempt, Verb.SKIP, clause.card)
    else:
        attempt.do(Verb.SKIP, clause.section)


def _reveal(attempt: Attempt, clause: s.Revealing) -> None:
    attempt.do(Verb.OBJECTIVE, clause.card)
    attempt.settle()


def _automa_card(attempt: Attempt, clause: s.AutomaCard) -> None:
    attempt.do(deck.CARD, clause.card)


_PLAY: dict[type, Callable[[Attempt, Any], None]] = {
    s.Moving: play_moves.moving,
    s.Fighting: play_moves.fighting,
    s.TopAction: _top,
    s.BottomAction: _bottom,
    s.Encountering: _encounter,
    s.Bribing: _bribe,
    s.Skipping: _skip,
    s.TakingFactory: lambda attempt, clause: attempt.do(Verb.TAKE_FACTORY, clause.card),
    s.Revealing: _reveal,
    s.AutomaCard: _automa_card,
}


def _check_timing(attempt: Attempt, clauses: Sequence[s.Clause], index: int) -> None:
    """Blame the objective or the bribe, where the clauses around it are in order."""
    clause, later = clauses[index], clauses[index + 1 :]
    before_a_dial = type(clause) is s.Bribing and attempt.state.phase is Phase.BATTLE
    due = not before_a_dial and not attempt.state.is_over and still_due(attempt.state)
    if due and any(isinstance(each, AFTER_A_MOVE) for each in later):
        attempt.refuse("objective.timing" if type(clause) is s.Revealing else "turn.bribe/timing")
    card = attempt.state.rules.objectives.get(clause.card) if type(clause) is s.Revealing else None
    if card and card.at_end and any(isinstance(each, _ACTIONS) for each in later):
        attempt.refuse("objective.timing/end", card=card.number)


def play_turn(attempt: Attempt, clauses: Sequence[Any]) -> None:
    if attempt.player._traits.plays_turn:
        play_automa.play_turn(attempt, clauses, play_moves.fighting)
        return
    seen: set[int] = set()
    has_notes = not NOTES.isdisjoint(map(type, clauses))
    for index, clause in enumerate(clauses):
        attempt.clause = index
        kind = type(clause)
        if kind in NOTES:
            if index not in seen:
                attempt.notes.append((index, clause))
        else:
            if has_notes:
                gather_notes(attempt, clauses, index, seen)
            if kind is s.Revealing or kind is s.Bribing:
                _check_timing(attempt, clauses, index)
            _PLAY[kind](attempt, clause)
        if attempt.notes:
            check_notes(attempt, clauses, index)
    attempt.clause = len(clauses)
    if attempt.state.movement and attempt.guide is None:
        play_moves.end_before_combat(attempt)
    if not attempt.state.is_over:
        attempt.play(END_TURN)
