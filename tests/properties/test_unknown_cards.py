"""Unknown combat cards against brute force: every deal of a small deck, followed one by one."""

from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import attrs
import pytest

import scythe_rules as sr
from scythe_rules.errors import BrokenRule
from scythe_rules.model.agenda import Combat, Job, Task
from scythe_rules.model.draft import freeze, thaw
from scythe_rules.model.machine import NODES
from scythe_rules.rules.cards import combat_cards, unknown_cards
from tests.seeds import seeds

from .samples import steps

SMALL_DECK = {2: 3, 3: 2, 4: 1, 5: 1}
SEATS = (0, 1, 2)
DECK, DISCARDS = 3, 4
#: The value 0 leaves a card unnamed.
EVENTS = [
    *(
        (job, s, (v,))
        for job in ("draw", "discard", "steal")
        for s in SEATS
        for v in (0, 2, 3, 4, 5)
    ),
    *(
        ("show", seat, cards)
        for seat in SEATS
        for size in (1, 2)
        for cards in combinations_with_replacement(SMALL_DECK, size)
    ),
]


def brute_force(deals, kind, seat, cards):
    """The deals that remain after an event. A deal is three hands, the deck and the discards."""
    if kind == "show":
        return {d for d in deals if all(d[seat].count(c) >= cards.count(c) for c in cards)}
    source, target = {
        "draw": (DECK, seat),
        "discard": (seat, DISCARDS),
        "steal": ((seat + 1) % 3, seat),
    }[kind]
    results = set()
    for deal in deals:
        if kind == "draw" and not deal[DECK]:
            deal = (*deal[:DECK], deal[DISCARDS], ())
        for card in set(deal[source]):
            if cards[0] in (0, card):
                piles = [list(pile) for pile in deal]
                piles[source].remove(card)
                piles[target].append(card)
                results.add(tuple(tuple(sorted(pile)) for pile in piles))
    return results


def engine(state, kind, seat, cards):
    """The state after an event, or None if it is refused."""
    game = thaw(state)
    game._node, game.active = NODES["combat_top_draw"], seat
    game.combat = Combat(sr.Space.D4, (seat + 1) % 3)
    try:
        if kind == "show":
            unknown_cards.show(game, seat, cards)
        else:
            game.agenda = (Task(Job(kind), seat, 1),)
            pool = combat_cards.random_card_pool(game, game.agenda[0])
            # A card whose value is certain is not offered unnamed, which loses nothing.
            if not pool or (cards[0] and cards[0] not in combat_cards.candidates(pool, True)):
                return None
            combat_cards.take_random_card(game, cards[0])
    except BrokenRule:
        return None
    return freeze(game)


@pytest.fixture
def start(monkeypatch):
    state = sr.new_game(3, seed=0, chance="unknown")
    monkeypatch.setattr(unknown_cards, "COMBAT_DECK", SMALL_DECK)
    deck = tuple(Counter(SMALL_DECK).elements())
    players = tuple(attrs.evolve(player, hand=()) for player in state.players)
    state = attrs.evolve(
        state, players=players, deck=deck, cards=attrs.evolve(state.cards, ledger=None)
    )
    return state, {((), (), (), deck, ())}


def histories(start, count, length):
    """Yields (possible, accepted, history) for events tried along random histories."""
    for seed in range(count):
        rng, (state, deals), history = Random(seed), start, []
        while len(history) < length:
            event = rng.choice(EVENTS)
            if event[0] != "show" and rng.random() < 0.4:
                event = (*event[:2], (0,))
            remaining, after = brute_force(deals, *event), engine(state, *event)
            yield bool(remaining), after is not None, [*history, event]
            if remaining:
                state, deals = after, remaining
                history.append(event)


def test_a_card_may_show_exactly_when_some_deal_allows_it(start, effort, record_property):
    verdicts = Counter()
    for possible, accepted, history in histories(start, 120 * effort, 22):
        assert accepted == possible, history
        verdicts[possible] += 1
    assert min(verdicts[True], verdicts[False]) > 1000
    record_property("count: unknown-card events compared with brute force", verdicts.total())


@pytest.mark.parametrize(("bound", "value"), [("LONGEST_LEDGER", 4), ("MOST_DEALS_TRIED", 12)])
def test_past_its_bounds_the_search_never_refuses_a_possible_deal(start, monkeypatch, bound, value):
    monkeypatch.setattr(unknown_cards, bound, value)
    verdicts = Counter()
    for possible, accepted, history in histories(start, 30, 22):
        assert accepted or not possible, history
        verdicts[possible, accepted] += 1
    assert verdicts[False, True], "the bound was never reached"
    assert verdicts[False, False] > 5 * verdicts[False, True]


def test_a_real_game_stays_legal_with_its_cards_hidden(effort):
    """Hoarded hands make the whole deck go round, so that the ledger is needed."""
    seats = [("crimea", "militant"), ("saxony", "industrial")]
    fighters = {"mechs": ["B4"], "abilities": ["scout"], "character": "B4", "hand": [0] * 19}
    players = {
        "crimea": sr.PlayerPosition(**fighters, objectives=[]),
        "saxony": sr.PlayerPosition(character="C2", hand=[0] * 21, objectives=[]),
    }
    position = sr.Position(players=players, bonus="in-a-row", factory_offer=[1, 3, 4])
    hidden_cards = 0
    for seed in seeds(6 * effort):
        rng = Random(seed)
        real = sr.new_game(seats, chance="explicit", position=position)
        while real.to_act is None:
            real = sr.apply(real, rng.choice(sr.legal_moves(real)))
        told = sr.new_game(seats, chance="unknown", position=position)
        for _, move, _ in steps(real, rng, 400):
            if move.verb in ("card", "pay-card") and rng.random() < 0.7:
                unnamed = sr.parse_move(f"{str(move)[:-1]}?")
                move = unnamed if unnamed in sr.legal_moves(told) else move
                hidden_cards += move is unnamed
            told = sr.apply(told, move)
    assert hidden_cards > 20
