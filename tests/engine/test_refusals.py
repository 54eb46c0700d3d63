"""Refusals that a record cannot reach, since its clauses only ever ask for moves in their place."""

import pickle

import pytest

import scythe_rules as sr
from tests.rules import game, play, stocked

PLAIN = game(nordic={}, saxony={})
DEALING = game("explicit", nordic={})
OIL = game(nordic={}, board=stocked(A4=(2, 0, 1), A5=(4,), C3=(3,)))
FIGHT = game(
    nordic={"mechs": ["C3"], "abilities": ["artillery"], "hand": [2, 3]},
    saxony={"character": "B4"},
)
ATTACK = "move; pick mech at C3; step to B4; pass"
MEETING = game(nordic={"character": "A4"}, saxony={})
MEET = "move; pick character at A4; step to B5; pass"
CROWDED = game(nordic={"character": "A4", "workers": ["A4"] * 7})
BRIBES = game(options=["bribes"], nordic={}, saxony={"coins": 0})
HEMMED = game(
    saxony={"workers": ["home", "A4"]}, nordic={"workers": ["F1", "G1"]}, board={"to_act": "saxony"}
)
TRAPPED = game(nordic={}, togawa={"traps": [sr.Trap("B5", None), sr.Trap("C3", "coins")]})
MIXED = game(nordic={"factory_card": 18}, board=stocked(A4=(2, 0, 1)))
MILL = game(nordic={"workers": ["A4", "A5", "B5"], "structures": {"mill": "C3"}})
BOTH = "produce; produce 1 at A4; produce 1 at A5"
COERCION = "only Crimea pays a resource with a combat card: one from its hand, once a turn"
DUEL = game(
    togawa={"mechs": ["C3"], "abilities": ["ronin"]},
    nordic={"mechs": ["B4"], "abilities": ["artillery"]},
)

#: For each rule: the state, the moves that lead on from it, the refused move and the message.
REFUSALS = {
    "setup.start": [
        (PLAIN, "", "deal tile in-a-row", "that is not what is being dealt now"),
        (PLAIN, "", "deal factory 1", "that is not what is being dealt now"),
        (PLAIN, "", "deal objective 1", "that is not what is being dealt now"),
    ],
    "setup.cards": [
        (
            DEALING,
            "deal tile in-a-row; deal factory 3",
            "deal factory 3",
            "Factory card 3 is somewhere else, or is not in this game",
        ),
        (
            DEALING,
            "deal tile in-a-row; deal factory 3; deal factory 4; card 2; deal objective 9",
            "deal objective 9",
            "objective 9 is somewhere else, or is not in this game",
        ),
        (
            DEALING,
            "deal tile in-a-row; deal factory 3; deal factory 4",
            "card ?",
            "the combat deck cannot hold a card of value ? now",
        ),
    ],
    "turn.section": [
        (PLAIN, "", "end turn", "Nordic must first pick a section"),
        (PLAIN, "", "upgrade", "Nordic must first pick a section"),
        (
            game(nordic={"section": "move"}),
            "",
            "gain",
            "Nordic picked the Move section on its previous turn, and must pick another",
        ),
    ],
    "turn.sequence": [
        (DEALING, "", "gain", "chance must first settle what is drawn"),
        (PLAIN, "skip trade", "skip move", "a turn has one top action, and it comes first"),
        (
            PLAIN,
            "move",
            "pass",
            '"pass" is not possible now, when the player must pick a unit to move, or stop moving',
        ),
        *(
            (
                PLAIN,
                "bolster",
                move,
                f'"{move}" is not possible now, when the player must choose a gain',
            )
            for move in (
                "end turn",
                "upgrade move to deploy",
                "deploy speed at A4",
                "build mill at A4",
                "enlist build for coins",
            )
        ),
    ],
    "turn.cost": [
        (OIL, "skip bolster; upgrade", "end turn", "the cost must be paid in full first"),
        (OIL, "skip bolster; upgrade", "pay 4 oil from A5", "only 3 is left to pay"),
        (OIL, "skip bolster; upgrade", "pay 3 oil from A4", "A4 holds 2 oil"),
        (
            OIL,
            "skip bolster; upgrade; pay 1 oil from A4",
            "pay 1 oil from A4",
            "2 is left to pay, and A4 must give its whole share at once",
        ),
        (
            OIL,
            "skip bolster; upgrade",
            "pay 1 wood from A4",
            "this cost cannot be paid in wood, or not again",
        ),
        (MIXED, "factory", "pay 2 oil from A4", "this cost cannot be paid in oil, or not again"),
    ],
    "turn.benefit": [
        (PLAIN, "bolster", "take 3 power", "this gives at most 2 power"),
        (PLAIN, "bolster", "take 2 cards", "this gives at most 1 cards"),
        (PLAIN, "gain", "take 2 coins", "this gives at most 1 coins"),
        (PLAIN, "bolster", "take 1 coins", "that gain is not on offer"),
        (PLAIN, "bolster", "take oil", "that gain is not on offer"),
        (PLAIN, "", "look at saxony", "that gain is not on offer"),
        (MEETING, f"{MEET}; encounter 1; option 2", "take oil", "this gives at most 4 of: food"),
    ],
    "turn.tracks": [
        (
            game(nordic={"power": 15}),
            "bolster",
            "take 2 power",
            "the power track does not go that high",
        ),
    ],
    "turn.draw": [
        (
            game(nordic={"hand": [0] * 42}),
            "bolster",
            "take 1 cards",
            "the deck and the discards do not hold that many cards",
        ),
        (PLAIN, "", "card 2", "no such card is drawn or lost here"),
    ],
    "turn.bribe": [
        (PLAIN, "", "invite saxony", "coins change hands only with the option bribes"),
        (
            BRIBES,
            "",
            "invite saxony",
            "a bribe goes from a player who has the coins to another player",
        ),
        *(
            (
                BRIBES,
                "bolster",
                move,
                "coins change hands only between two actions or before the first dial, "
                "and with the option bribes",
            )
            for move in ("bribe saxony", "invite saxony")
        ),
    ],
    "produce.count": [
        (
            MILL,
            "produce; produce 1 at A4",
            "produce 1 at A4",
            "A4 has already produced in this action",
        ),
        (MILL, BOTH, "produce 1 at B5", "no more territories may produce in this action"),
    ],
    "produce.amount": [(MILL, BOTH, "produce 2 at C3", "C3 produces at most 1")],
    "crimea.coercion": [
        (OIL, "skip bolster; upgrade", "pay card 2", COERCION),
        (
            game(crimea={"hand": [2, 3]}, board=stocked(G3=(2,))),
            "skip bolster; upgrade; pay card 2",
            "pay card 3",
            COERCION,
        ),
    ],
    "move.worker-blocked": [
        (
            HEMMED,
            "move",
            "pick worker at saxony-base",
            "the worker on the Saxony base has nowhere to go",
        ),
    ],
    "combat.required": [
        (FIGHT, ATTACK, "end turn", "the combat on B4 must be fought first"),
        (FIGHT, f"{ATTACK}; fight at B4; pass", "play 2", "the combat on B4 must be fought first"),
        (PLAIN, "", "dial 0", "there is no combat to fight there"),
        (PLAIN, "", "play no cards", "there is no combat to fight there"),
    ],
    "combat.ability": [
        (FIGHT, "", "use artillery", "that ability acts once, just before a combat"),
    ],
    "nordic.artillery": [
        (
            FIGHT,
            f"{ATTACK}; fight at B4; use artillery",
            "use artillery",
            "Artillery takes its mech and 1 power, and acts once in a combat",
        ),
    ],
    "togawa.ronin": [
        (
            DUEL,
            f"{ATTACK}; fight at B4; use ronin",
            "use ronin",
            "Ronin takes its mech, and exactly one Togawa unit in the combat",
        ),
    ],
    "combat.hand": [
        (
            game(crimea={"hand": [2]}, board=stocked(G3=(2,))),
            "skip bolster; upgrade",
            "pay card 3",
            "Crimea cannot have that card (3) in hand",
        ),
        (
            game("seeded", nordic={"factory_card": 4}),
            "factory",
            "pay card ?",
            "Nordic cannot have that card (?) in hand",
        ),
    ],
    "encounter.required": [
        (MEETING, MEET, "end turn", "the character on B5 must have its encounter first"),
        (PLAIN, "", "option 1", "there is no encounter, or no further option, to take"),
    ],
    "encounter.option": [
        (
            MEETING,
            f"{MEET}; encounter 7",
            "pass",
            "one of the three options of encounter 7 must be taken",
        ),
    ],
    "encounter.benefit": [
        (
            CROWDED,
            f"{MEET}; encounter 3; option 2",
            "place at A4",
            "the gains of this encounter arrive on B5",
        ),
    ],
    "togawa.trap": [
        (PLAIN, "", "sprung coins", "no Trap was sprung"),
        (
            TRAPPED,
            "move; pick worker at A4; step to B5",
            "sprung coins",
            "this Trap cannot be the one that costs coins",
        ),
    ],
    "objective.timing": [
        (
            game(nordic={"objectives": [12, 22], "coins": 20}),
            "",
            "objective 12",
            "objective 12 is revealed last in the turn",
        ),
    ],
    "objective.unmet": [
        (
            game("seeded", nordic={"objectives": [12, 22]}),
            "skip trade",
            "objective 12",
            "objective 12 is not met: it needs 20 coins",
        ),
    ],
}
ROWS = [
    pytest.param(rule, *row, id=f"{rule}-{number}")
    for rule, rows in REFUSALS.items()
    for number, row in enumerate(rows, start=1)
]


@pytest.mark.parametrize(("rule", "start", "script", "text", "message"), ROWS)
def test_refusal(rule, start, script, text, message):
    state, move = play(start, script), sr.parse_move(text)
    with pytest.raises(sr.IllegalMove) as caught:
        sr.apply(state, move)
    error = caught.value
    assert (error.rule, error.message, error.move) == (rule, message, move)
    assert move not in sr.legal_moves(state)
    assert str(pickle.loads(pickle.dumps(error))) == f"{message} [{rule}]"
    assert error.message_in("fr") != message


@pytest.mark.parametrize(
    ("start", "script", "text", "key"),
    [
        (OIL, "skip bolster; upgrade", "pay 4 oil from A5", "turn.cost/too-much"),
        (
            game(nordic={}, board=stocked(A4=(9,))),
            "skip bolster; upgrade",
            "pay 1 oil from A4",
            "turn.cost/share",
        ),
        (MILL, "produce; produce 1 at A5", "produce 2 at A4", "produce.amount"),
        (
            game(nordic={"workers": ["A4", "A5", "C3"], "structures": {"mill": "B5"}}),
            BOTH,
            "produce 1 at C3",
            "produce.count",
        ),
    ],
)
def test_a_refusal_names_the_nearest_cause(start, script, text, key):
    with pytest.raises(sr.IllegalMove) as caught:
        sr.apply(play(start, script), sr.parse_move(text))
    assert caught.value.reason.key == key


@pytest.mark.parametrize(
    ("state", "move", "message"),
    [
        (PLAIN, "gain", "expected a Move from legal_moves, not str: use parse_move(text)"),
        (PLAIN, 3, "expected a Move from legal_moves, not int"),
        (None, sr.parse_move("gain"), "expected a State from new_game or apply, not NoneType"),
    ],
)
def test_apply_names_a_wrong_argument(state, move, message):
    with pytest.raises(TypeError) as caught:
        sr.apply(state, move)
    assert str(caught.value) == message


def test_playout_names_a_seed_given_for_the_random_source():
    with pytest.raises(TypeError, match=r"^expected a random\.Random, not int$"):
        sr.playout(PLAIN, 1)


@pytest.mark.parametrize("text", ["take oil", "take oil wood"])
def test_a_trade_of_any_size_needs_a_worker_on_the_board(text):
    state = play(game(nordic={"workers": ["home"] * 2}), "trade")
    with pytest.raises(sr.IllegalMove, match="Nordic has no worker on any territory to receive"):
        sr.apply(state, sr.parse_move(text))
