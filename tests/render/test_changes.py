import scythe_rules as sr
from scythe_rules.render.changes import changed_spaces, changes
from tests.render import samples


def test_a_move_with_cargo():
    before, after = samples.crowded(), samples.contested()
    assert changes(before, after) == {
        "albion": ["character D4 → D5", "mech D4 → D5", "workers D4 (2) → D5 (2)"]
    }
    assert changed_spaces(before, after) == ("D4", "D5")


def test_every_kind_of_gain():
    trap = sr.Trap(sr.Space.G6, sr.Asset.CARDS)
    after = samples.crowded(
        workers=["D5"] * 5 + ["G5"] * 3,
        mechs=["D5", "D5", "G5"],
        abilities=["ronin", "toka", "suiton"],
        structures={"mill": "D5", "mine": "G5"},
        upgrades=[("move", "deploy"), ("gain", "build")],
        recruits=[("build", "coins"), ("enlist", "cards")],
        traps=[*samples.crowded().player("togawa").traps, trap],
        factory_card=2,
        coins=20,
    )
    assert changes(samples.crowded(), after) == {
        "togawa": [
            "star for workers",
            "mech new → G5",
            "workers new → G5 (3)",
            "Mine on G5",
            "gains Suiton",
            "gain upgraded",
            "build costs less",
            "enlist recruit",
            "Trap on G6",
            "Factory card 2",
            "coins 23 → 20",
        ]
    }


def test_the_board():
    seats = [("nordic", "industrial")]
    position = sr.Position(resources={"A4": sr.Stock(wood=2)})
    before = sr.new_game(seats, seed=1, position=position)
    after = sr.new_game(seats, seed=1, position=sr.Position(encounters=before.encounters[1:]))
    assert changes(before, after) == {None: ["A4 wood 2 → 0", "encounter token leaves A3"]}


def test_secrets_are_no_change():
    assert changes(samples.crowded(), samples.other_secrets()) == {}
    assert changed_spaces(samples.crowded(), samples.other_secrets()) == ()
