"""Each invariant fails on a state that breaks it, and says what is wrong."""

import attrs
import pytest

import scythe_rules as sr
from scythe_rules import Ability, Asset, Bottom, Box, Space, Star
from tests.rules import game, play

SOUND = game(
    "seeded",
    albion={
        "workers": ["A1", "A1", "A2"],
        "mechs": ["A1"],
        "abilities": ["sword"],
        "structures": {"mill": "A1"},
        "upgrades": [("move", "deploy")],
        "recruits": [("build", "coins")],
        "stars": ["combat"],
        "flags": ["A2"],
        "objectives": [1, 2],
    },
    togawa={"traps": [sr.Trap("C3", "coins")], "factory_card": 7},
    board={"encounters": ["B2"]},
)
CUBES = "the upgrades of Albion do not fit its mat: each top box gives one cube, to a free slot"
RECRUITS = "Albion has each recruit once at most, each with a different one-time bonus"
NEGATIVE = "a count of coins, resources or turns is negative"
STARS = "nobody has more than six stars, and the game is over exactly when one player has six"


def table(**changes):
    return attrs.evolve(SOUND, **changes)


def albion(**changes):
    return table(players=(attrs.evolve(SOUND.players[0], **changes), SOUND.players[1]))


def decks(**changes):
    return table(cards=attrs.evolve(SOUND.cards, **changes))


def fault(state, before=None):
    with pytest.raises(sr.IllegalSetup) as caught:
        sr.check_invariants(state, before)
    assert caught.value.rule == "setup.position"
    return caught.value.message


BROKEN = [
    (
        1,
        albion(mine=Space.A1),
        "A1 cannot hold that structure: a territory holds one at most, a lake or base none",
    ),
    (
        1,
        albion(flags=(Space.C3,)),
        "C3 cannot hold that token: a territory holds one Flag or Trap at most, a base none",
    ),
    (2, albion(workers=(Space.A1,) * 9), "Albion must have 2 to 8 workers"),
    (
        2,
        albion(mechs=(Space.A1,) * 2, abilities=(Ability.SWORD,) * 2),
        "Albion must have one ability for each mech, each a different one of: "
        "Burrow, Sword, Shield, Rally",
    ),
    (2, albion(discounts=()), CUBES),
    (2, albion(upgrades=(Box.MOVE,) * 2, discounts=(Bottom.DEPLOY,) * 2), CUBES),
    (2, albion(bonuses=()), RECRUITS),
    (2, albion(recruits=(Bottom.BUILD,) * 2, bonuses=(Asset.POWER, Asset.COINS)), RECRUITS),
    (3, albion(character=Space.F7), "two players have units on F7, and no combat is pending"),
    (3, albion(character=Space.C3), "an opponent's unit stands on the armed Trap on C3"),
    (4, albion(character=Space("nordic-base")), "Albion cannot have a unit on the Nordic base"),
    (
        5,
        albion(mechs=(Space.B1,)),
        "on the lake B1, fighters need a lake ability, workers an own mech, "
        "and resources a fighter",
    ),
    (6, albion(popularity=-1), "the popularity of Albion must be from 0 to 18"),
    (6, albion(coins=-1), NEGATIVE),
    (6, table(turn=-1), NEGATIVE),
    (6, table(stocks=(sr.Stock(food=-1), *SOUND.stocks[1:])), NEGATIVE),
    (7, table(discards=(5,)), "the game has 6 combat cards of value 5"),
    (
        7,
        table(deck=SOUND.deck[1:]),
        "the hands, the deck and the discards must add up to 42 combat cards",
    ),
    (7, decks(encounter_deck=(1, 4, 4)), "encounter card 4 is there twice, or is not in this game"),
    (7, decks(completed=((1, 2),)), "objective 2 is there twice, or is not in this game"),
    (7, decks(shelved=((1, 2),)), "objective 2 is there twice, or is not in this game"),
    (7, albion(factory_card=7), "Factory card 7 is there twice, or is not in this game"),
    (8, albion(stars=(Star.WORKERS,)), "Albion has a star for workers that it cannot have"),
    (8, albion(power=16), "Albion lacks its star for power"),
    (8, table(phase=sr.Phase.OVER, actor=None), STARS),
    (
        8,
        albion(
            stars=(
                Star.COMBAT,
                Star.COMBAT,
                Star.OBJECTIVE,
                Star.POWER,
                Star.POPULARITY,
                Star.WORKERS,
            ),
            workers=(Space.A1,) * 8,
        ),
        STARS,
    ),
    (9, table(encounter_tokens=Space.A1.bit), "there can be no encounter token on A1"),
]


@pytest.mark.parametrize(
    ("state", "message"), [pytest.param(*row, id=f"invariant-{number}") for number, *row in BROKEN]
)
def test_a_broken_state(state, message):
    assert fault(state) == message


@pytest.mark.parametrize(
    "loss",
    [
        {"stars": ()},
        {"workers": (Space.A1, Space.A2)},
        {"mechs": (), "abilities": ()},
        {"mill": None},
        {"mill": Space.A2},
        {"upgrades": (Box.GAIN,)},
        {"discounts": (Bottom.BUILD,)},
        {"recruits": (), "bonuses": ()},
        {"flags": ()},
    ],
    ids=lambda loss: next(iter(loss)),
)
def test_progress_is_never_lost(loss):
    later = albion(**loss)
    sr.check_invariants(later)
    assert fault(later, SOUND) == "Albion has lost a star, a piece, an upgrade or a recruit"


def test_an_encounter_token_never_returns():
    later = table(encounter_tokens=SOUND.encounter_tokens | Space.B5.bit)
    sr.check_invariants(SOUND, later)
    assert fault(later, SOUND) == "there can be no encounter token on B5"


def test_somebody_must_have_a_move():
    at_factory = game("seeded", nordic={"character": "C3"})
    choosing = play(at_factory, "move; pick character at C3; step to D4; pass")
    sr.check_invariants(choosing)
    stuck = attrs.evolve(choosing, cards=attrs.evolve(choosing.cards, factory_offer=()))
    assert fault(stuck) == "the game is not over, yet nobody can move"


def test_units_share_a_territory_only_until_their_combat():
    start = game(nordic={"character": "C3"}, saxony={"character": "B4"})
    pending = play(start, "move; pick character at C3; step to B4")
    sr.check_invariants(pending, start)
    shared = attrs.evolve(start, players=pending.players)
    assert fault(shared) == "two players have units on B4, and no combat is pending"


def test_only_the_player_whose_action_is_under_way_may_wait_for_a_star():
    start = game(nordic={}, saxony={}, rusviet={}, board={"to_act": "saxony"})
    bolstering = play(start, "bolster")
    for seat, player in enumerate(bolstering.players):
        players = list(bolstering.players)
        players[seat] = attrs.evolve(player, power=16)
        state = attrs.evolve(bolstering, players=tuple(players))
        if player.faction == "saxony":
            sr.check_invariants(state)
        else:
            assert fault(state) == f"{player.faction.title()} lacks its star for power"


def test_with_seven_stars_the_fault_is_not_that_an_eighth_is_missing():
    start = game(saxony={})
    stars = (Star.COMBAT,) * 5 + (Star.OBJECTIVE,) * 2
    saxony = attrs.evolve(start.players[0], stars=stars, power=16)
    assert fault(attrs.evolve(start, players=(saxony,))) == STARS


def test_a_fighter_in_mid_move_does_not_share_with_a_mere_worker():
    state = play(game(nordic={"character": "C3"}, saxony={}), "move")
    nordic, saxony = state.players
    saxony = attrs.evolve(saxony, workers=(Space.C3, Space.G1))
    assert "C3" in fault(attrs.evolve(state, players=(nordic, saxony)))
