"""Encounters (encounter.required, encounter.option, encounter.benefit, encounter.stated)."""

from collections import Counter

import attrs

from ...components.cards import UNKNOWN, Deal
from ...components.names import Asset, Faction, Option, Resource, Space
from ...errors import Reason
from ...model import told
from ...model.agenda import Job, Task
from ...model.declarations import Action, gain, lot, question
from ...model.draft import Draft, answer, fire, task
from ...model.machine import Phase
from ...model.moves import PASS, Move, Verb, moves_of
from ...model.state import Player, State, seat_of
from .. import gains, payment
from ..bounds import ONE_THING, encounter_site
from ..pieces import without
from . import combat_cards
from .piles import lacking

#: The promotional cards that no source gives.
LACKING = range(43, 75)


def remove_token(game: Draft, space: Space) -> None:
    game.encounter_tokens &= ~space.bit
    if game.tell:
        game.tell(told.EncounterBegan(game.on_turn, space))


def begin(game: Draft) -> None:
    seat, player = game.active, game.players[game.active]
    remove_token(game, player.character)
    # token.place: a Flag or a Trap comes once the encounter is settled, its star included.
    jobs = sorted(player._traits.after_encounter, key=lambda job: job is Job.TOKEN)
    later = [task(job, seat) for job in jobs]
    game.agenda = (task(Job.REVEAL, seat), *later, task(Job.TO_AFTERMATH))
    fire(game, "find_encounter")


def _must_draw(state: State) -> Reason:
    return Reason("encounter.required", space=state.players[state.active].character)


def reveal(game: Draft, card: int) -> None:
    game.cards = attrs.evolve(game.cards, encounter_deck=without(game.cards.encounter_deck, card))
    if game.tell:
        game.tell(told.EncounterDrawn(game.on_turn, card))
    answer(game, (task(Job.OPTION, game.active, card=card),))


def why_not_reveal(state: State, player: Player, card: int) -> Reason | None:
    in_deck = card in state.cards.encounter_deck
    return None if in_deck else Reason("setup.cards/encounter", card=card)


def _deals(state: State, job: Task) -> tuple[Deal, ...]:
    return state.rules.encounters[job.card].options if job.card else ()


def options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    open_to_player = [
        number
        for number, deal in enumerate(_deals(state, job), 1)
        if not job.done & 1 << number and payment.can_pay(state, player, deal.pay)
    ]
    moves = moves_of(Verb.OPTION, open_to_player)
    return (*moves, PASS) if job.done else moves


def _must_choose(state: State) -> Reason | None:
    job = state.agenda[0]
    return None if job.done else Reason("encounter.option/none", card=job.card)


def choose(game: Draft, number: int) -> None:
    job = game.agenda[0]
    if game.tell:
        game.tell(told.OptionChosen(game.on_turn, job.card, number))
    _take(game, _deals(game, job)[number - 1], number)


def _take(game: Draft, deal: Deal, number: int) -> None:
    job, player = game.agenda[0], game.players[game.active]
    tasks = payment.charge(game, deal.pay) + gains.tasks_for(deal, job.seat, player.character)
    tasks += (task(Job.STARS, job.seat),)
    if job.done.bit_count() < player._traits.extra_options:
        tasks += (task(Job.OPTION, job.seat, card=job.card, done=job.done | 1 << number),)
    answer(game, tasks)


def take_as_stated(game: Draft, card: int, deal: Deal) -> None:
    """Its card stays unknown to the state, so the deck is as it was."""
    parts = []
    for name, count in deal.gain:
        most = 5 if name in (*Asset, *Resource, "any_resources", "produce") else 1  # For one move.
        parts += [(name, min(most, count - done)) for done in range(0, count, most)]
    _take(game, Deal(deal.pay, tuple(parts)), game.agenda[0].done.bit_count() + 1)


def why_not_stated(state: State, player: Player, card: int, deal: Deal) -> Reason | None:
    if state.table.seed is not None or state.agenda[0].card or card in state.rules.encounters:
        return Reason("encounter.stated")
    if card and (card not in LACKING or Option.BASE_CARDS in state.options):
        return Reason("setup.cards/encounter", card=card)
    return payment.too_dear("encounter.option", state, player, deal.pay)


def prints(option: Deal, stated: Deal) -> bool:
    """Whether a card's option can cost and give just this."""
    left = Counter(dict(stated.gain))
    left.subtract(dict(option.gain))
    free = [left.pop(str(kind), 0) for kind in Resource]
    is_met = min(free) >= 0 and sum(free) == -left.pop("any_resources", 0)
    return is_met and not any(left.values()) and dict(option.pay) == dict(stated.pay)


def why_not_option(state: State, player: Player, number: int) -> Reason | None:
    job = state.agenda[0]
    deals = _deals(state, job)
    if not 1 <= number <= len(deals):
        return Reason("encounter.option/none", card=job.card)
    if job.done & 1 << number:
        return Reason("encounter.option/twice")
    return payment.too_dear("encounter.option", state, player, deals[number - 1].pay)


def look_options(state: State, job: Task) -> tuple[Move, ...]:
    others = [player.faction for seat, player in enumerate(state.players) if seat != job.seat]
    return moves_of(Verb.LOOK, others)


def look(game: Draft, faction: Faction) -> None:
    combat_cards.look(game, game.active, seat_of(game, faction))
    answer(game)


def why_not_look(state: State, player: Player, faction: Faction) -> Reason | None:
    opponent = any(each.faction is faction for each in state.players if each is not player)
    return None if opponent else Reason("encounter.benefit/look")


def _drawn(state: State, job: Task) -> tuple[int, ...]:
    cards = state.rules.deck("encounters", state.options) if encounter_site(state, job) else ()
    return lacking(state.cards.encounter_deck, cards) + (UNKNOWN,) * bool(cards and job.done)


_NONE = "encounter.required/none"
RULES = (
    lot(
        Job.REVEAL,
        Phase.REVEAL,
        Verb.ENCOUNTER,
        lambda state, _: state.cards.encounter_deck,
        duty=_must_draw,
    ).within(seat=lambda state, job: [state.active] * len(encounter_site(state, job))),
    question(Job.OPTION, Phase.ENCOUNTER, options, _must_choose).within(
        card=_drawn, done=lambda state, job: (0b1110, state.players[job.seat]._traits.extra_options)
    ),
    gain(Job.LOOK, Phase.LOOK, look_options).within(**ONE_THING),
    Action(Verb.ENCOUNTER, (Phase.REVEAL,), reveal, why_not_reveal, _NONE),
    Action(Verb.OPTION, (Phase.ENCOUNTER,), choose, why_not_option, _NONE),
    Action(Verb.STATED, (Phase.REVEAL, Phase.ENCOUNTER), take_as_stated, why_not_stated, _NONE),
    Action(Verb.LOOK, (Phase.LOOK,), look, why_not_look, "turn.benefit/none"),
)
