"""What a view of a game with modules hides, and what is dealt again behind it."""

import pytest

import scythe_rules as sr
from scythe_rules import queries
from tests.modules import game
from tests.properties import laws
from tests.properties.samples import by_phase
from tests.rules import play

DECLARING = game(
    "rivals", chance="seeded", **{x: {"rivals": None} for x in ("saxony", "nordic", "albion")}
)
CHOICES = ("rivals no factions", "rivals nordic", "rivals albion nordic")


@pytest.mark.parametrize("viewer", ["nordic", "albion", None])
def test_stars_on_bases_are_a_secret_until_all_have_chosen(viewer):
    assert DECLARING.to_act == "saxony"
    for then in ("", "rivals saxony"):
        views = {sr.observe(play(DECLARING, f"{choice}; {then}"), viewer) for choice in CHOICES}
        (view,) = views
        assert queries.rivals(view.state, "saxony") == ()
    assert {sr.events(DECLARING, sr.parse_move(choice), viewer) for choice in CHOICES} == {()}
    state = play(DECLARING, "rivals nordic; rivals saxony")
    last = sr.parse_move("rivals no factions")
    assert queries.rivals(sr.observe(sr.apply(state, last), viewer).state, "saxony") == ("nordic",)
    assert [event.rivals for event in sr.events(state, last, viewer)] == [
        ("nordic",),
        ("saxony",),
        (),
    ]
    assert str(sr.events(state, last, viewer)[-1]).endswith(" has no star on a base.")


def test_a_player_sees_their_own_choice_and_guesses_the_others():
    state = play(DECLARING, "rivals nordic; rivals saxony")
    guesses = [sr.determinize(sr.observe(state, "saxony"), seed) for seed in range(40)]
    assert {queries.rivals(guess, "saxony") for guess in guesses} == {("nordic",)}
    assert len({queries.rivals(guess, state.players[1].faction) for guess in guesses}) == 6
    assert {queries.rivals(guess, state.to_act) for guess in guesses} == {()}


def test_nobody_sees_which_factory_card_the_automa_takes():
    automa = {"mat": "automa", "marker": 4, "workers": ["C3", "A4"]}
    board = {"encounters": [], "factory_offer": [1, 2, 3]}
    state = play(
        game(polania={"factory_card": 1}, nordic=automa, board=board), "skip trade; end turn"
    )
    state = play(state, "automa card 16")
    assert sr.observe(state, "polania").state.factory_offer == (2, 3)
    (_,) = {sr.observe(play(state, f"take factory {card}"), "polania") for card in (2, 3)}


def test_a_guess_keeps_the_cards_that_were_committed_against_the_automa():
    state = game(
        polania={"character": "C3", "hand": [5]}, nordic={"mat": "automa", "mechs": ["B4"]}
    )
    state = play(state, "move; pick character at C3; step to B4; pass; fight at B4; dial 0; play 5")
    guesses = (sr.determinize(sr.observe(state, None), seed) for seed in range(9))
    assert {guess.player("polania").hand for guess in guesses} == {(5,)}


@pytest.mark.parametrize("chance", sr.Chance)
def test_a_guess_is_a_sound_state_in_every_phase(chance, effort):
    """The sample holds every phase of every module, as tests/properties shows."""
    for phase, states in by_phase(chance, effort, None).items():
        for seed, state in enumerate(states[: (1 if phase in list(sr.Phase) else 5) * effort]):
            other = state.players[seed % len(state.players)].faction
            for viewer in dict.fromkeys((state.to_act, other)):
                seen = sr.observe(state, viewer)
                guess = sr.determinize(seen, seed)
                sr.check_invariants(guess)
                for law in set(laws.INVARIANTS) - set(laws.OVER_TIME):
                    law(guess)
                if chance != "unknown":
                    assert sr.observe(guess, viewer) == seen
                for move in sr.legal_moves(guess)[:2]:
                    sr.check_invariants(sr.apply(guess, move), guess)
