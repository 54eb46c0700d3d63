import scythe_rules as sr
from scythe_rules.terminal import panels
from tests.terminal.desk import position

PAIRS = [("crimea", "industrial"), ("saxony", "patriotic"), ("togawa", "mechanical")]
CRIMEA = {"mechs": ["D4"], "abilities": ["scout"]}
STEP = ("move", "pick mech at D4", "step to D5")


def told(state, *texts):
    """What each viewer reads."""
    match, events = sr.Match(state), {who: [] for who in (*dict(PAIRS), None)}
    for move in map(sr.parse_move, texts):
        for who, seen in events.items():
            seen += sr.events(match.state, move, who)
        match.push(move)
    return {
        who: " ".join(" ".join(panels.news(x, state, "en")).split()) for who, x in events.items()
    }


def test_a_trap_is_its_owners_secret_until_it_springs():
    togawa = {"traps": [sr.Trap(sr.Space.D5, sr.Asset.COINS)]}
    state = position(PAIRS, crimea=CRIMEA, togawa=togawa)
    shown = {who: panels.secrets(sr.observe(state, who).state, who, "en") for who, _ in PAIRS}
    assert "Your Trap on D5 costs 4 coins" in shown["togawa"]
    assert "Trap" not in shown["crimea"]
    assert "springs the Trap on D5, which costs coins; loses 4 coins." in told(state, *STEP)[None]


def test_a_run_of_one_factions_deeds_is_one_sentence():
    state = position(PAIRS, crimea=CRIMEA, saxony={"workers": ["D5", "D5"]})
    assert told(state, *STEP)[None] == (
        "Crimea picks Move; moves a mech from D4 to D5. "
        "Saxony retreats from D5 to its base with 2 workers. Crimea loses 2 popularity."
    )
