"""Vesna: she picks her mech abilities, and uses each Factory card once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, ClassVar

import attrs

from ...components.cards import UNKNOWN
from ...components.mats import MOST_MECHS, FactionMat
from ...components.names import Ability, Chance, Faction, Section, Space
from ...components.spaces import SpaceSet
from ...errors import Reason
from ...model import released
from ...model.agenda import Job, Task
from ...model.base_events import FactoryCardDrawn
from ...model.declarations import Action, Decision, JobRule, lot, question
from ...model.draft import Draft, answer, edit, keep, task
from ...model.events import Event
from ...model.machine import BETWEEN_ACTIONS, Phase, Stage, new_phase
from ...model.module import Module
from ...model.moves import PASS, Move, Verb, family, move_of, moves_of, new_verb
from ...model.parts import Entry, Facts, Part, part_of
from ...model.state import Player, State, seat_if_playing
from ...model.traits import AbilityRule, Doubt, Traits
from ...rules import payment, top_actions
from ...rules.bounds import seats_of
from ...rules.cards.piles import lacking
from ...rules.control import built_on
from ...rules.pieces import WORKER, including, without

VESNA, TECHNOPHILE = Faction.add("vesna"), Ability.add("technophile")
#: vesna.tokens: the 14 of her 18 whose effect is known.
_KNOWN = """artillery camaraderie disarm peoples-army ronin scout seaworthy shield submerge suiton
sword township underpass wayfare"""
TOKENS = tuple(map(Ability, _KNOWN.split()))
PRINTED = (Ability.RIVERWALK, Ability.SPEED)
TOKENS_DRAWN, CARDS_DRAWN = 6, 3

SLOTS = new_phase("slots", Stage.SETUP)
_DEAL_TOKEN, _DEAL_CARD, _CHOOSING = map(Job.add, ("deal-token", "deal-own-factory", "slots"))
DEAL_TOKEN = new_verb("deal-token", "deal token {}", "ability")
DEAL_CARD = new_verb("deal-own-factory", "deal own factory {}", "card")
CHOOSE = new_verb("choose", "choose {}", "ability")
SWAP = new_verb("swap", "choose {} over {}", "ability replaced")
USE_CARD = new_verb("use-factory", "factory {}", "card")
SKIP_CARD = new_verb("skip-factory", "skip factory {}", "card")


@attrs.frozen
class TokenDrawn(Event):
    """One of the six ability tokens that Vesna picks from."""

    ability: Ability


@attrs.frozen
class AbilityChosen(Event):
    """A token put on Vesna's mat: on a blank, or over the ability `replaced`."""

    ability: Ability
    replaced: Ability | None


@attrs.frozen
class FactoryCardSpent(Event):
    """One of Vesna's Factory cards is this turn's section, and leaves the game."""

    card: int


@attrs.frozen
class AbilityChoice(Decision):
    """Vesna's choice among her `tokens`, for a mat that so far has the abilities `slots`."""

    tokens: tuple[Ability, ...]
    slots: tuple[Ability, ...]


@attrs.frozen
class Workshop(Part):
    #: The Factory cards that she started with and has not used. They are face up.
    cards: tuple[int, ...] = ()
    #: Whether she has used up the card that she took at the Factory.
    past_factory: bool = False
    #: During setup, the ability tokens that she can still pick.
    tokens: tuple[Ability, ...] = ()

    FACTS: ClassVar = {"factory-cards": int, "past-factory": int}
    SORTED: ClassVar = ("cards", "tokens")
    FAULTS: ClassVar = {
        **dict.fromkeys(("setup.position/factory", "vesna.factory-cards/count"), "cards"),
        "vesna.abilities": "tokens",
        "setup.position/absent": "",
    }
    FIELDS: ClassVar = {
        "vesna_cards": (1, released.FACTORY_CARDS),
        "vesna_past_factory": (1,),
        "vesna_tokens": (1, TOKENS),
    }

    @classmethod
    def start(cls, game: Draft, facts: Sequence[Facts]) -> Part:
        """vesna.factory-cards, vesna.abilities"""
        seat = seat_if_playing(game, VESNA)
        if seat is None:
            return cls()
        cards = tuple(sorted(facts[seat].get("factory-cards", (UNKNOWN,) * CARDS_DRAWN)))
        deck = lacking(cards, game.cards.factory_deck)
        game.cards = attrs.evolve(game.cards, factory_deck=deck)
        if game.table.chance is not Chance.UNKNOWN:
            game.agenda += (task(_DEAL_CARD, seat),) * cards.count(UNKNOWN)
            cards = tuple(filter(None, cards))
        if not game.players[seat].slots:
            game.agenda += (task(_DEAL_TOKEN, seat),) * TOKENS_DRAWN + (task(_CHOOSING, seat),)
        return cls(cards, any(facts[seat].get("past-factory", ())))

    def facts(self, state: State, seat: int) -> Facts:
        if seat != seat_if_playing(state, VESNA):
            return {}
        return {"factory-cards": self.cards} | ({"past-factory": (1,)} if self.past_factory else {})

    def lost_since(self, earlier: Workshop, before: State) -> Iterator[Reason]:
        dealing = any(job.job is _DEAL_CARD for job in before.agenda)
        # A guess may have put a number to a card that was unknown.
        new = len(lacking(earlier.cards, self.cards)) - earlier.cards.count(UNKNOWN)
        if self.past_factory < earlier.past_factory or (new > 0 and not dealing):
            yield Reason("vesna.factory-cards/back")

    def entries(self, seat: int, seats: int) -> Iterator[Entry]:
        yield from (("vesna_cards", (x,), 1) for x in self.cards if x in released.FACTORY_CARDS)
        yield from (("vesna_tokens", (token,), 1) for token in self.tokens)
        yield "vesna_past_factory", (), self.past_factory


def _change(game: Draft, **changes: object) -> None:
    keep(game, attrs.evolve(part_of(game, Workshop), **changes))  # type: ignore[arg-type]


# Her abilities


def _undrawn(state: State, job: Task) -> tuple[Ability, ...]:
    return tuple([token for token in TOKENS if token not in part_of(state, Workshop).tokens])


def deal_token(game: Draft, token: Ability) -> None:
    _change(game, tokens=including(part_of(game, Workshop).tokens, token))
    game.report(TokenDrawn(VESNA, token))
    answer(game)


def why_not_token(state: State, player: Player, token: Ability) -> Reason | None:
    drawn = state.agenda[0].job is _DEAL_TOKEN and token not in _undrawn(state, state.agenda[0])
    return Reason("vesna.tokens", ability=token) if drawn else None


def choice_options(state: State, job: Task) -> tuple[Move, ...]:
    slots, tokens = state.rules.mechs_of(state.players[job.seat]), part_of(state, Workshop).tokens
    if len(slots) < MOST_MECHS:
        return moves_of(CHOOSE, tokens)
    return (*moves_of(SWAP, tokens, [each for each in PRINTED if each in slots]), PASS)


def choose(game: Draft, token: Ability, replaced: Ability | None = None) -> None:
    player = edit(game, game.agenda[0].seat)
    slots = game.rules.mechs_of(player)
    player.slots = including(without(slots, replaced) if replaced else slots, token)
    _change(game, tokens=without(part_of(game, Workshop).tokens, token))
    game.report(AbilityChosen(VESNA, token, replaced))
    if set(PRINTED).isdisjoint(player.slots):
        _have_chosen(game)
    else:
        answer(game, game.agenda[:1])


def _have_chosen(game: Draft) -> None:
    _change(game, tokens=())
    answer(game)


def why_not_choose(
    state: State, player: Player, token: Ability, replaced: Ability | None = None
) -> Reason | None:
    slots = state.rules.mechs_of(player)
    fits = replaced in slots and len(slots) == MOST_MECHS if replaced else len(slots) < MOST_MECHS
    return None if fits and token in part_of(state, Workshop).tokens else Reason("vesna.abilities")


def _decision(state: State) -> Decision:
    slots = state.rules.mechs_of(state.player(VESNA))
    return AbilityChoice(state.phase, VESNA, part_of(state, Workshop).tokens, slots)


def _must_fill_the_blanks(state: State) -> Reason | None:
    blanks = len(state.rules.mechs_of(state.players[state.agenda[0].seat])) < MOST_MECHS
    return Reason("vesna.abilities") if blanks else None


def _riverwalk(state: State, player: Player, origin: Space) -> SpaceSet:
    """vesna.riverwalk"""
    if Ability.RIVERWALK not in player.abilities:
        return 0
    built, across = built_on(state), state.board._across_river[origin.number]
    return across if origin.bit & built else across & built


def _could_riverwalk(state: State, player: Player, facts: dict[str, Any]) -> bool:
    return Ability.RIVERWALK in player.abilities and facts["unit"] is not WORKER


# Her Factory cards


def _take_from_deck(game: Draft, card: int) -> None:
    game.cards = attrs.evolve(game.cards, factory_deck=without(game.cards.factory_deck, card))


def deal_card(game: Draft, card: int) -> None:
    _take_from_deck(game, card)
    _change(game, cards=including(part_of(game, Workshop).cards, card))
    game.report(FactoryCardDrawn(VESNA, card))
    answer(game)


def why_not_card(state: State, player: Player, card: int) -> Reason | None:
    gone = state.agenda[0].job is _DEAL_CARD and card not in state.cards.factory_deck
    return Reason("setup.cards/factory", card=card) if gone else None


def usable_cards(state: State, player: Player) -> list[int]:
    if player.faction is not VESNA:
        return []
    cards = part_of(state, Workshop).cards
    unnamed = state.cards.factory_deck if UNKNOWN in cards else ()
    return sorted(filter(None, (*cards, *unnamed, player.factory_card)))


def _sections(state: State, player: Player, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """vesna.technophile: each card is a section of its own."""
    offered = [move for move in moves if move.args != (Section.FACTORY,)]
    for card in usable_cards(state, player):
        if payment.can_pay(state, player, state.rules.factory_cards[card].top.pay):
            offered.append(move_of(USE_CARD, card))
        offered.append(move_of(SKIP_CARD, card))
    return tuple(offered)


def _spend(game: Draft, card: int) -> None:
    cards = part_of(game, Workshop).cards
    if card == game.players[game.active].factory_card:
        edit(game, game.active).factory_card = None
        _change(game, past_factory=True)
    elif card in cards:
        _change(game, cards=without(cards, card))
    else:
        _take_from_deck(game, card)
        _change(game, cards=without(cards, UNKNOWN))
    game.report(FactoryCardSpent(VESNA, card))


def use_card(game: Draft, card: int) -> None:
    _spend(game, card)
    top_actions.take_factory_top(game, card)


def skip_card(game: Draft, card: int) -> None:
    _spend(game, card)
    top_actions.skip_top(game, Section.FACTORY)


def why_not_skip(state: State, player: Player, card: int) -> Reason | None:
    if state.phase is not Phase.SECTION:
        return Reason("turn.sequence/top")
    if card in usable_cards(state, player):
        return None
    return Reason("vesna.factory-cards", faction=player.faction, card=card)


def why_not_use(state: State, player: Player, card: int) -> Reason | None:
    return why_not_skip(state, player, card) or payment.too_dear(
        "turn.cost", state, player, state.rules.factory_cards[card].top.pay
    )


def _guess(game: Draft, viewer: int, rng: Random) -> None:
    """Her starting cards are unknown only where a record never named them."""
    cards = part_of(game, Workshop).cards
    drawn = rng.sample(game.cards.factory_deck, cards.count(UNKNOWN))
    for card in drawn:
        _take_from_deck(game, card)
    _change(game, cards=tuple(sorted([*filter(None, cards), *drawn])))


def _by_number(verb: Verb, play: Callable[..., None], why_not: Callable[..., Any]) -> Action:
    """The section `factory` without a number is not hers."""

    def refuse(state: State, player: Player, section: Section) -> Any:
        is_hers = player.faction is VESNA and section is Section.FACTORY
        return Reason("vesna.technophile") if is_hers else why_not(state, player, section)

    return Action(verb, (Phase.SECTION,), play, refuse)


def _has_her_share(state: State, job: Task, later: tuple[Task, ...]) -> bool:
    """Whether what she has, and what she is still to be dealt, come out right."""
    part, due = part_of(state, Workshop), Counter(each.job for each in state.agenda)
    tokens = [*part.tokens, *(x for x in state.players[job.seat].slots if x not in PRINTED)]
    drawn = len(set(tokens)) == len(tokens) == TOKENS_DRAWN - due[_DEAL_TOKEN]
    choosing = drawn and due[_CHOOSING] == 1
    cards = len(part.cards) + due[_DEAL_CARD]
    return cards <= CARDS_DRAWN and (choosing or not due[_CHOOSING] + due[_DEAL_TOKEN])


def _hers(rule: JobRule) -> JobRule:
    return rule.within(_has_her_share, seat=seats_of(VESNA))


def _is_in_order(state: State) -> Iterator[Reason]:
    part, seat = part_of(state, Workshop), seat_if_playing(state, VESNA)
    if seat is None:
        yield from [Reason("setup.position/absent", faction=VESNA)] * (part != Workshop())
        return
    elsewhere = [*state.cards.factory_deck, *state.factory_offer]
    elsewhere += [player.factory_card or UNKNOWN for player in state.players]
    in_play = state.rules.deck("factory_cards", state.options)
    for card in filter(None, part.cards):
        if card in elsewhere or part.cards.count(card) > 1 or card not in in_play:
            yield Reason("setup.position/factory", card=card)
    unnamed = UNKNOWN in part.cards and state.table.chance is not Chance.UNKNOWN
    twice = part.past_factory and state.players[seat].factory_card
    if len(part.cards) > CARDS_DRAWN or unnamed or twice:
        yield Reason("vesna.factory-cards/count")
    choosing = any(job.job is _CHOOSING for job in state.agenda) or state.is_over
    if not set(part.tokens) <= set(TOKENS) or (part.tokens and not choosing):
        yield Reason("vesna.abilities")
    if len(state.players[seat].slots) != MOST_MECHS and not choosing:
        yield Reason("slots.four", faction=VESNA)


def _is_past_factory(state: State, *_: object) -> bool:
    return part_of(state, Workshop).past_factory


def _needs_a_factory_card(state: State, player: Player, facts: dict[str, Any]) -> bool:
    return facts["card"] in (7, 17, 22)


_DOUBTS = (
    Doubt("vesna.riverwalk", ("move.river",), applies=_could_riverwalk),
    Doubt("vesna.technophile", ("factory.take", "factory.take/none"), ("factory",)),
    Doubt("vesna.technophile", ("vesna.factory-cards",), applies=_is_past_factory),
    Doubt("vesna.technophile", ("objective.unmet",), applies=_needs_a_factory_card),
)
_TRAITS = Traits(
    links=(_riverwalk,), sections=(_sections,), past_factory=(_is_past_factory,), doubts=_DOUBTS
)
MODULE = Module(
    "vesna",
    # vesna.start
    factions=(FactionMat(VESNA, power=1, cards=1, ability=TECHNOPHILE, mechs=PRINTED),),
    abilities=(AbilityRule(TECHNOPHILE, "vesna.technophile", _TRAITS),),
    rules=(
        _hers(lot(_DEAL_TOKEN, Phase.DEAL, DEAL_TOKEN, _undrawn)),
        _hers(lot(_DEAL_CARD, Phase.DEAL, DEAL_CARD, lambda state, _: state.cards.factory_deck)),
        _hers(question(_CHOOSING, SLOTS, choice_options, _must_fill_the_blanks)),
        Action(DEAL_TOKEN, (Phase.DEAL,), deal_token, why_not_token, "setup.start/dealt"),
        Action(DEAL_CARD, (Phase.DEAL,), deal_card, why_not_card, "setup.start/dealt"),
        Action(CHOOSE, (SLOTS,), choose, why_not_choose, "vesna.abilities"),
        Action(SWAP, (SLOTS,), choose, why_not_choose, "vesna.abilities"),
        Action(Verb.PASS, (SLOTS,), _have_chosen),
        Action(USE_CARD, BETWEEN_ACTIONS, use_card, why_not_use),
        Action(SKIP_CARD, BETWEEN_ACTIONS, skip_card, why_not_skip),
        _by_number(Verb.TOP, top_actions.take_top, top_actions.why_not_top),
        _by_number(Verb.SKIP, top_actions.skip_top, top_actions.why_not_skip),
    ),
    moves=(
        *(family(verb, TOKENS) for verb in (DEAL_TOKEN, CHOOSE)),
        family(SWAP, TOKENS, PRINTED),
        *(family(verb, released.FACTORY_CARDS) for verb in (DEAL_CARD, USE_CARD, SKIP_CARD)),
    ),
    part=Workshop,
    guess=_guess,
    decisions={SLOTS: _decision},
    kinds=(TokenDrawn, AbilityChosen, FactoryCardSpent, AbilityChoice),
    invariants=(_is_in_order,),
    requires=("slots",),
)
