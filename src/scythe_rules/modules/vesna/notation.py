"""Vesna in a record: her tokens, her abilities and her Factory cards."""

from collections.abc import Iterator

import attrs

from ...components.mats import MOST_MECHS
from ...components.names import Ability
from ...errors import IllegalSetup, Reason
from ...model.agenda import Job
from ...model.draft import Draft, keep
from ...model.moves import Move, Verb
from ...model.parts import part_of
from ...model.state import State
from ...notation.actions import FactoryAction, Skipping, pick_factory_card
from ...notation.choices import Plain
from ...notation.entries import Fact, FactForm, Setup, declare_facts
from ...notation.facts import revealed
from ...notation.forms import BY_VERB, LEFT_OPEN, Attempt, within
from ...notation.patterns import ABILITY, CARDS, Slot, many, or_none
from ...notation.words import Words
from .. import vesna
from . import SKIP_CARD, USE_CARD, VESNA, Workshop


def _pick(attempt: Attempt, verb: Verb, card: int | None) -> None:
    """A bare `factory` may mean any of her cards: of those that the record has named, if any."""
    held = [*filter(None, (*part_of(attempt.state, Workshop).cards, attempt.player.factory_card))]
    cards = [card] if card else held or vesna.usable_cards(attempt.state, attempt.player)
    if not cards:
        attempt.refuse("factory.action/no-card", faction=VESNA)
    attempt.do(USE_CARD if verb is Verb.TOP else SKIP_CARD, attempt.choose(cards))


pick_factory_card.instead[VESNA] = _pick
BY_VERB.update({USE_CARD: FactoryAction, SKIP_CARD: Skipping})
LEFT_OPEN.update(dict.fromkeys((USE_CARD, SKIP_CARD), "open-factory-card"))


def _shown(setup: Setup) -> Iterator[Ability]:
    """The abilities that she is seen to have. A turn that is unfinished may be anybody's."""
    hers = (x for x in setup.contents if getattr(x, "faction", None) in (VESNA, None))
    for each in within(tuple(x for x in hers if getattr(x, "kind", "") != "check")):
        if isinstance(each, Move) and each.verb is Verb.DEPLOY:
            yield each.ability
        elif isinstance(each, Plain) and each.gain is Job.DEPLOY:
            yield each.details[0]
        elif isinstance(each, Fact) and each.name == "abilities":
            yield from each.values


def _fill_her_slots(setup: Setup) -> None:
    """vesna.abilities. Where the record names none, any four that fit it will do."""
    for faction in setup.playing:
        facts = setup.fields[faction].get("facts", {})
        for name, key in (("tokens", "tokens"), ("factory cards", "factory-cards")):
            if faction is not VESNA and key in facts:
                raise IllegalSetup(Reason("setup.position/fact", name=name))
    if VESNA not in setup.playing:
        return
    fields = setup.fields[VESNA]
    given, tokens = fields.get("slots", ()), fields.get("facts", {}).pop("tokens", ())
    for token in tokens:
        if token not in vesna.TOKENS or tokens.count(token) > 1:
            raise IllegalSetup(Reason("vesna.tokens", ability=token))
    possible = (*vesna.PRINTED, *(tokens or vesna.TOKENS))
    if tokens and (len(tokens) != vesna.TOKENS_DRAWN or not {*possible} >= {*given}):
        raise IllegalSetup(Reason("vesna.abilities"))
    fitting = (each for each in (*_shown(setup), *possible) if each in possible)
    fields["slots"] = given or (*dict.fromkeys(fitting),)[:MOST_MECHS]


class _Tokens(FactForm):
    """They show only while she has yet to choose, and no position keeps them."""

    def is_kept(self, state: State) -> bool:
        return state.phase is vesna.SLOTS and not state.player(VESNA).slots


def _tokens(state: State, seat: int) -> tuple[Ability, ...]:
    return part_of(state, Workshop).tokens if state.players[seat].faction is VESNA else ()


class _HerCards(FactForm):
    def lead(self, words: Words, kind: str) -> int | None:
        """Hers are "factory cards", in the plural. The one from the Factory is "factory 7"."""
        if {words.word, words.ahead()} != {"factory", "cards"}:
            return 1 if kind == "deal" and words.word == "factory" else None
        plural = words.written(words.word == "factory").lower().endswith("s")
        return 2 if plural or kind == "deal" else None


def _learn(game: Draft, seat: int, named: tuple[int, ...]) -> bool:
    part = part_of(game, Workshop)
    cards = revealed(part.cards, named, game, "factory_deck")
    keep(game, attrs.evolve(part, cards=cards or ()))
    return cards is not None


declare_facts(
    # It serves any module whose player keeps no card from the Factory.
    FactForm("past-factory", or_none(Slot(lambda _: (1,), lambda _: "")), "facts.past-factory"),
    _Tokens(
        "tokens",
        many(ABILITY),
        "facts.tokens",
        lines=("deal",),
        truth=_tokens,
        complete=_fill_her_slots,
        phases=(vesna.SLOTS,),
    ),
    _HerCards(
        "factory cards",
        or_none(CARDS),
        "facts.factory-cards",
        lines=("deal", "position", "check"),
        learn=_learn,
        dealt=lambda *_: vesna.CARDS_DRAWN,
    ),
)
