import scythe_rules as sr
from scythe_rules.terminal import history, panels
from scythe_rules.terminal.news import news
from tests.terminal.desk import position

PAIRS = [("crimea", "industrial"), ("saxony", "patriotic"), ("togawa", "mechanical")]
CRIMEA = {"mechs": ["D4"], "abilities": ["scout"]}
STEP = ("move", "pick mech at D4", "step to D5")


def told(state, *texts):
    game = history.begun(state)
    for text in texts:
        game.play(sr.parse_move(text))
    return {who: " ".join(" ".join(news(game.steps(), who)).split()) for who in (*sr.Faction, None)}


def test_only_the_two_sides_learn_what_scout_took():
    state = position(PAIRS, crimea=CRIMEA, saxony={"character": "D5", "hand": [5]})
    texts = told(state, *STEP, "pass", "fight at D5")
    assert {who for who, text in texts.items() if "steal a 5" in text} == {"crimea", "saxony"}
    assert texts["togawa"].endswith("steal a card by Scout")


def test_a_trap_is_its_owners_secret_until_it_springs():
    togawa = {"traps": [sr.Trap(sr.Space.D5, sr.Asset.COINS)]}
    state = position(PAIRS, crimea=CRIMEA, togawa=togawa)
    assert "Your Trap on D5 costs 4 coins" in panels.secrets(sr.observe(state, "togawa"))
    assert "Trap" not in panels.secrets(sr.observe(state, "crimea"))
    assert "spring the Trap on D5, which costs 4 coins" in told(state, *STEP)[None]


def test_displaced_workers_are_told():
    state = position(PAIRS, crimea=CRIMEA, saxony={"workers": ["D5", "D5"]})
    text = told(state, *STEP)[None]
    assert text.endswith("popularity from 2 to 0 Saxony: 2 workers back to the base")
