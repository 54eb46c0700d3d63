"""Each refusal of a module: its rule, its sentence, and whether it owns up to a Doubtful rule."""

import attrs
import pytest

import scythe_rules as sr
from scythe_rules.engine.refusals import doubted
from scythe_rules.errors import Reason
from tests.modules import borrowing, game
from tests.rules import play, stocked

AUTOMA = {"mat": "automa"}
SOLO = game(polania={}, nordic={**AUTOMA, "played": [3], "past_factory": 1})
ITS_TURN = play(SOLO, "skip trade; end turn")
DEALING = sr.new_game([("vesna", "industrial")], seed=1, chance="explicit")
while sr.legal_moves(DEALING)[0].verb != "deal-token":
    DEALING = sr.apply(DEALING, sr.legal_moves(DEALING)[0])
SIX = "; ".join(
    f"deal token {x}" for x in ("scout", "sword", "shield", "ronin", "disarm", "suiton")
)
VESNA = game(vesna={"character": "B5", "factory_cards": [1], "factory_card": 2})
FENRIS = game(
    fenris={
        "character": "C3",
        "abilities": ["leap", "horrify", "death-ray", "fanatical"],
        "hand": [2, 3],
        "influence_at": ["A6"],
    },
    nordic={"character": "B4", "workers": ["C2", "A4"], "influence": 1},
)
STEP = "move; pick character at C3; step to"
WIN = f"{STEP} B4; pass; fight at B4; dial 0; play no cards; dial 0; play no cards"
DECLARING = game("rivals", saxony={"rivals": None, "stars": ["combat"] * 5}, nordic={})
RIVALS = game(
    "rivals",
    saxony={"character": "C3", "rivals": ["albion"] * 2, "stars": ["combat"] * 4},
    nordic={"character": "B4"},
    albion={},
)
BLANKS = "during setup, Vesna fills her two blanks from her six tokens, and may then cover "
BLANKS += "Riverwalk and Speed"
LOCKED = "a player has six stars in all, and one on a base comes back only by a won combat"
ON_BASES = "a player puts at most 2 stars on bases, and only on those of opponents"


def doubtful(sentence, rule):
    return f"{sentence} (this may rest on a Doubtful rule: {rule})"


#: The key, the state, the moves of which the last is refused, and the sentence.
MOVES = [
    (
        "automa.deck",
        ITS_TURN,
        "automa card 3",
        "Automa card 3 has been drawn since the last shuffle",
    ),
    ("automa.turn", ITS_TURN, "trade", "Nordic is the Automa, whose turn is a card"),
    ("automa.turn/none", SOLO, "automa card 1", "no Automa card is drawn now"),
    (
        "peace.objectives",
        game("peace-track", chance="unknown", nordic={"coins": 20, "objectives": [1, 12]}),
        "skip trade; objective 12; card 2",
        "an objective is drawn now, and not a combat card",
    ),
    ("rivals.declare", DECLARING, "rivals saxony", ON_BASES),
    ("rivals.declare", DECLARING, "rivals nordic nordic nordic", ON_BASES),
    (
        "rivals.declare/late",
        RIVALS,
        "rivals nordic",
        "stars go on bases only during setup, with the module rivals",
    ),
    ("rivals.locked", DECLARING, "rivals nordic nordic", LOCKED),
    ("rivals.locked", RIVALS, f"{WIN}; pass", LOCKED),
    ("rivals.win", RIVALS, f"{WIN}; star from nordic", "Saxony has no star on the base of Nordic"),
    (
        "rivals.win/none",
        RIVALS,
        "star from albion",
        "a star comes from another base than the loser's only after a won combat with a place open",
    ),
    (
        "star.goal/no-place",
        game(
            "rivals",
            saxony={
                "rivals": ["nordic"] * 2,
                "stars": ["combat"] * 4,
                "objectives": [12, 1],
                "coins": 20,
            },
            nordic={},
        ),
        "skip trade; objective 12",
        "Saxony has no place, or no star, left for objective",
    ),
    (
        "vesna.tokens",
        DEALING,
        "deal token scout; deal token scout",
        "the token Scout is not left among those that Vesna draws from",
    ),
    ("vesna.abilities", DEALING, f"{SIX}; choose wayfare", BLANKS),
    ("vesna.abilities", DEALING, f"{SIX}; choose scout; pass", BLANKS),
    ("vesna.abilities", DEALING, f"{SIX}; choose scout over speed", BLANKS),
    ("vesna.abilities", VESNA, "choose scout", BLANKS),
    ("vesna.factory-cards", VESNA, "factory 3", "Vesna has no Factory card 3 to use once"),
    (
        "vesna.factory-cards",
        VESNA,
        "skip factory 2; end turn; skip factory 2",
        doubtful("Vesna has no Factory card 2 to use once", "vesna.technophile"),
    ),
    (
        "vesna.technophile",
        VESNA,
        "factory",
        "each of Vesna's Factory cards is a section of its own, picked by its number",
    ),
    (
        "influence.place",
        FENRIS,
        f"{STEP} D4; place at D4; place at C4",
        doubtful(
            "the first Influence token goes to the character's territory, and the second to an "
            "unoccupied one that produces, so not to C4",
            "influence.place",
        ),
    ),
    (
        "influence.free",
        FENRIS,
        f"{STEP} D4; place at D4; place at A6",
        doubtful(
            "no Influence token can lie on A6: it takes a territory with no other token and no "
            "opponent",
            "influence.free",
        ),
    ),
    (
        "fenris.death-ray",
        FENRIS,
        f"{STEP} B4; pass; fight at B4; dial 0; play 2 3",
        doubtful(
            "with Death Ray, the combat cards played must all have one value", "fenris.death-ray"
        ),
    ),
    (
        "fenris.horrify",
        FENRIS,
        f"{STEP} C2; horrify 2",
        doubtful("Horrify hands over at most 1 token here", "fenris.horrify"),
    ),
    (
        "fenris.horrify/none",
        FENRIS,
        "horrify 1",
        doubtful(
            "tokens are handed over only with Horrify, for units just driven off", "fenris.horrify"
        ),
    ),
]


def refusal(state, script):
    before, _, last = script.rpartition(";")
    state = play(state, before)
    with pytest.raises(sr.IllegalMove) as caught:
        play(state, last)
    return caught.value


@pytest.mark.parametrize(
    ("key", "state", "script", "sentence"), MOVES, ids=[row[0] for row in MOVES]
)
def test_a_move_is_refused(key, state, script, sentence):
    error = refusal(state, script)
    assert (error.reason.key, str(error)) == (key, f"{sentence} [{key.partition('/')[0]}]")
    assert error.message_in("fr") != sentence


def undone(state, **changes):
    """Check a state against a later one, in which a module's part has gone back."""
    parts = tuple(attrs.evolve(part, **changes) for part in state.parts)
    sr.check_invariants(attrs.evolve(state, parts=parts), state)


NOT_COVERED = "is not covered: see the limits in the manual"
AGAINST_ONE = "the Automa plays against one player, with its level in place of a mat: autometta, "
AGAINST_ONE += "automa, automaszyna or ultimaszyna"
FOUR = "the mat of Nordic takes four different mech abilities, and the Automa's none"
#: The key, what is set up, and the sentence.
SETUPS = [
    ("setup.covered", lambda: game("alliances", nordic={}), f"alliances {NOT_COVERED}"),
    ("setup.covered", lambda: game(nordic=borrowing("stealth")), f"stealth {NOT_COVERED}"),
    (
        "setup.covered/together",
        lambda: game(vesna={}, nordic=AUTOMA),
        f"automa together with vesna {NOT_COVERED}",
    ),
    (
        "setup.modules",
        lambda: game("no-invaders", albion={}),
        "Albion belongs to a module that this game leaves out",
    ),
    ("automa.setup", lambda: game(nordic=AUTOMA), AGAINST_ONE),
    ("automa.setup", lambda: game(polania={}, saxony={}, nordic=AUTOMA), AGAINST_ONE),
    (
        "automa.nature",
        lambda: game(polania={}, nordic={**AUTOMA, "popularity": 11}),
        "the Automa has 10 popularity and at most 4 mechs, and no abilities, upgrades, structures, "
        "recruits, sections or Factory card on show",
    ),
    (
        "automa.nature/crowded",
        lambda: game(polania={}, nordic={**AUTOMA, "workers": ["A4", "A4"]}),
        "A4 cannot hold two workers, or two fighters, of the Automa",
    ),
    (
        "automa.deck/piles",
        lambda: game(polania={}, nordic={**AUTOMA, "played": [1], "fought": [1]}),
        "the Automa's deck and two discard piles must add up to its 19 cards",
    ),
    (
        "automa.tracker",
        lambda: game(polania={}, nordic={**AUTOMA, "marker": 22}),
        "the Automa's marker stays on its tracker, never goes back, and gives a star for each star "
        "place",
    ),
    (
        "automa.arrive",
        lambda: undone(SOLO, past_factory=False),
        "the Automa keeps the Factory card that it has taken",
    ),
    (
        "fenris.modules",
        lambda: game("peace-track", "rivals", nordic={}),
        "rivals and peace-track cannot be played together",
    ),
    (
        "fenris.base",
        lambda: game(fenris={"base": "nordic"}, nordic={}),
        "Fenris cannot take the Nordic base: only Fenris and Vesna take a base, and one that "
        "nobody in the game has",
    ),
    ("slots.four", lambda: game(nordic={"slots": ["speed", "scout", "sword"]}), FOUR),
    ("slots.four", lambda: game(nordic={"slots": ["speed", "scout", "sword", "swim"]}), FOUR),
    (
        "goal.encounters",
        lambda: game("peace-track", nordic={"encounters": 12}),
        "each player's count of encounters starts at 0, never falls, and stays within the tokens",
    ),
    (
        "triumph.tiles",
        lambda: game("triumph-tiles", nordic={}, board={"goals": ["combat"] * 10}),
        "the goals are 10 of the 16 Triumph tiles: four combats, and one of each other goal",
    ),
    (
        "triumph.tiles/off",
        lambda: game(nordic={}, board={"goals": ["combat"]}),
        "goals are named only with the module triumph-tiles",
    ),
    (
        "vesna.factory-cards/count",
        lambda: game(vesna={"factory_cards": [1, 2, 3, 4]}),
        "Vesna has at most three starting Factory cards, all face up, and one from the Factory",
    ),
    (
        "vesna.factory-cards/back",
        lambda: sr.check_invariants(VESNA, play(VESNA, "skip factory 1")),
        "a Factory card that Vesna has used does not come back",
    ),
    (
        "fenris.start",
        lambda: game(fenris={"influence": 15}),
        "the Influence tokens in the supply, on the board and with opponents must add up to 16",
    ),
    (
        "influence.take",
        lambda: undone(FENRIS, held=(15, 0)),
        doubtful(
            "Nordic has lost an Influence token, although one is taken for good", "influence.take"
        ),
    ),
]


@pytest.mark.parametrize(("key", "set_up", "sentence"), SETUPS, ids=[row[0] for row in SETUPS])
def test_a_setup_is_refused(key, set_up, sentence):
    with pytest.raises(sr.IllegalSetup) as caught:
        set_up()
    assert (caught.value.reason.key, caught.value.message) == (key, sentence)
    assert caught.value.message_in("fr") != sentence


@pytest.mark.parametrize("name", ["The Wind Gambit", "the modular board", "Mad Tesla", "mech_mods"])
def test_what_is_left_out_is_known_however_it_is_spelt(name):
    with pytest.raises(sr.IllegalSetup, match=NOT_COVERED):
        sr.new_game(2, modules=[name])


def test_the_automa_has_no_twentieth_card():
    with pytest.raises(sr.IllegalMove) as caught:
        sr.apply(ITS_TURN, sr.Move(sr.Verb("automa-card"), (20,), -1))
    assert str(caught.value) == "the Automa has the cards 1 to 19, and no card 20 [automa.deck]"


#: The keys that have a test here.
REFUSED = {"automa.deck/none", *(row[0] for row in MOVES + SETUPS)}

WALKER = game(
    vesna={
        "character": "B5",
        "abilities": ["riverwalk"],
        "workers": ["B5", "A1"],
        "objectives": [1, 7],
    }
)
TOWNS = game(saxony={"character": "A6", **borrowing("township")})
FED = game(fenris={}, board=stocked(G6=(0, 0, 0, 4)))
PEACE = game("peace-track", nordic={"objectives": [1, 2]})


@pytest.mark.parametrize(
    ("state", "script", "rules"),
    [
        (FENRIS, f"{STEP} G1", ("fenris.fanatical", "fenris.leap")),
        (FENRIS, "move; pick worker at G6; step to G1", ()),
        (FENRIS, "move; pick character at C3; step to C4", ()),
        (FENRIS, "bolster; take 3 power", ()),
        (
            FED,
            "skip trade; enlist; pay 4 food from G6; enlist build for power; take 4 power",
            ("fenris.recruits",),
        ),
        (WALKER, "move; pick character at B5; step to B4", ("vesna.riverwalk",)),
        (WALKER, "move; pick worker at B5; step to B4", ()),
        (VESNA, "move; pick character at B5; step to B4", ()),
        (WALKER, "skip trade; objective 7", ("vesna.technophile",)),
        (WALKER, "skip trade; objective 1", ()),
        (VESNA, "take factory 1", ("vesna.technophile",)),
        (TOWNS, "move; pick mech at A6; step to H1", ("slots.four",)),
        (TOWNS, "move; pick mech at A6; step to G1", ()),
        (
            game(rusviet={"mat": "militant", "character": "A6", "abilities": ["township"]}),
            "move; pick mech at A6; step to H1",
            (),
        ),
        (PEACE, "objective 23", ("peace.setup",)),
        (PEACE, "objective 22", ()),
    ],
)
def test_a_base_rule_owns_up_only_where_a_doubtful_rule_bears_on_it(state, script, rules):
    assert dict(refusal(state, script).reason.facts).get("doubt", ()) == rules


@pytest.mark.parametrize(
    ("state", "faction", "claim", "rules"),
    [
        (SOLO, "nordic", "workers A4 B5", ("automa.enemy-reach", "automa.distance")),
        (SOLO, "nordic", "power 3", ()),
        (SOLO, "nordic", "popularity 8", ()),
        (
            game(togawa={"traps": [sr.Trap("C3", "popularity", False, True)]}, nordic=AUTOMA),
            "nordic",
            "popularity 8",
            ("automa.traps",),
        ),
        (SOLO, "polania", "workers C1 D1", ()),
        (SOLO, "polania", "B4 2 oil", ("automa.spoils",)),
        (
            game(polania={}, nordic={"mat": "ultimaszyna"}),
            "nordic",
            "power 3",
            ("automa.ultimaszyna",),
        ),
        (FENRIS, "nordic", "score 9", ("influence.score",)),
        (FENRIS, "nordic", "influence 2", ("influence.take", "influence.own")),
        (FENRIS, "fenris", "influence at C2", ("influence.take", "influence.own")),
        (FENRIS, "fenris", "power 9", ()),
        (
            game(fenris={"recruits": [("build", "power")]}),
            "fenris",
            "power 9",
            ("fenris.recruits",),
        ),
        (PEACE, "nordic", "stars none", ()),
        (
            game("peace-track", nordic={"factory_card": 1}),
            "nordic",
            "stars none",
            ("goal.factory",),
        ),
        (game("more-tiles", nordic={}, board={"bonus": "apart"}), "nordic", "score 9", ()),
    ],
)
def test_so_does_a_claim_of_a_record(state, faction, claim, rules):
    reason = doubted(state, state.player(faction), Reason("record.check/untrue", claim=claim))
    assert dict(reason.facts).get("doubt", ()) == rules
