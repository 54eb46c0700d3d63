"""A state from outside is refused with the path of its fault, or is as good as one of our own."""

import json
import re
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules import encoding, records, testing
from scythe_rules.documents import shapes
from scythe_rules.model.agenda import Job
from scythe_rules.model.ruleset import MODULES
from tests import secretive_games as sample
from tests.records.edits import edited

SAMPLES = Path(__file__).parent / "samples"
TURN = ("phase", "active", "actor", "agenda", "movement", "combat", "used", "routed", "parts")
NAMES = (sr.Space, sr.Unit, sr.Resource, sr.Asset, sr.Faction, sr.Ability, sr.Star, sr.Phase, Job)
OTHERS = (sr.Mat, sr.Section, sr.Tile, sr.Chance, sr.Ending, sr.Option, sr.Box, sr.Bottom)
NUMBERS = (-1, 0, 1, 2, 3, 4, 5, 7, 8, 17, 42, 300, 10**6, 2**31, 2**70)


@pytest.mark.parametrize(("name", "field"), [("hang", "defender"), ("dial", "attack_dial")])
def test_a_combat_that_cannot_be(name, field):
    with pytest.raises(records.UnreadableRecord, match=re.escape(f"$.data.combat.{field}: ")):
        records.from_json((SAMPLES / f"{name}.json").read_bytes())


@pytest.mark.parametrize(
    ("phase", "module", "path", "new"),
    [
        ("step", "", "movement.steps", -1),
        ("step", "", "movement.units_left", 4),
        ("step", "", "movement.at", None),
        ("step", "", "movement.cargo", ["character"]),
        ("battle", "", "movement.attacks", []),
        ("dial", "", "combat.space", "nordic-base"),
        ("dial", "", "combat.defence_dial", 8),
        ("cards", "", "combat.attack_cards", [6]),
        ("gain", "", "agenda[0].amount", 6),
        ("encounter", "", "agenda[0].amount", 43),
        ("choice", "", "agenda[0].choices[0].seat", 9),
        ("produce", "", "agenda[0].done", 2**60),
        ("bottom", "", "used", ["speed"]),
        ("section", "", "routed", True),
        ("section", "", "cards.factory_offer", []),
        ("section", "", "cards.encounter_deck", [0]),
        ("section", "", "table.bonus", "nowhere"),
        ("section", "fenris", "table.bases", []),
        ("section", "fenris", "table.ending", "time"),
        ("section", "fenris", "parts.influence.held", [99]),
        ("section", "automa", "parts.automa.marker", -1),
        ("section", "war-track", "parts.encounters.taken", []),
        ("slots", "vesna", "parts.workshop.tokens", ["leap"]),
        ("rivals", "rivals", "parts.rivals", ...),
    ],
)
def test_the_path_of_a_field_that_does_not_fit(phase, module, path, new):
    states = (state for state, _, _ in sample.varied() if state.phase == phase)
    state = next(each for each in states if not module or module in each.modules)
    keys = [int(key) if key.isdigit() else key for key in re.findall(r"\w+", path)]
    with pytest.raises(records.UnreadableRecord, match="^" + re.escape(f"$.data.{path}: ")):
        records.from_json(edited(state, ("data", *keys), new))


def test_an_agenda_that_the_machine_cannot_follow():
    jobs = ["look", "gain", "stars", "token", "to-aftermath"]
    state = next(x for x, _, _ in sample.varied() if [task.job for task in x.agenda] == jobs)
    with pytest.raises(records.UnreadableRecord, match=re.escape("$.data.agenda")):
        records.from_json(edited(state, ("data", "agenda", 3, "job"), "look"))


def fields(value, path=()):
    """Each path, with what lies there. A long list of numbers or names is seen at its ends."""
    yield path, value
    if isinstance(value, list | dict):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys if len(keys) < 10 or isinstance(value, dict) else (0, len(keys) - 1):
            yield from fields(value[key], (*path, key))


def another(value, rng, document):
    """Mostly a value of the same kind, since any other is refused for its type alone."""
    if rng.random() < 0.1:
        return rng.choice([..., None, "", [], {}, True, 1.5])
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return rng.choice([value - 1, value + 1, rng.choice(NUMBERS)])
    kinds = [kind for kind in NAMES + OTHERS if value in kind.every()]
    if value and isinstance(value, list):
        return rng.choice([value[1:], value[:-1], value[::-1], [*value, rng.choice(value)]])
    # A name that the document holds elsewhere is likelier to get through.
    names = rng.choice(kinds or NAMES).every()
    new = rng.choice(rng.choice([[x for x in names if f'"{x}"' in document] or names, names]))
    new = new if kinds else rng.choice([new, rng.choice(NUMBERS)])
    return [new] if value == [] or (value is None and rng.random() < 0.2) else new


def check_that_it_plays(state, rng, decisions):
    most = encoding.bounds(state)
    for _, now in [(None, state), *islice(testing.random_walk(state, rng), decisions)]:
        sr.check_invariants(now, state)
        seen = sr.observe(now, now.to_act or now.on_turn)
        assert (encoding.encode(seen) <= most).all()
        assert sr.queries.decision(seen.state).phase is now.phase
    sr.check_invariants(sr.determinize(sr.observe(state, rng.choice(state.players).faction), 1))
    over = state if state.is_over else sr.call_time(state)
    sr.check_invariants(over)
    assert len(sr.score(over)) == len(state.players)


def single_edits(state, rng, count):
    document = records.to_json(state, version=2)
    every = list(fields(json.loads(document)["data"]))[1:]
    of_turn = [each for each in every if each[0][0] in TURN]
    for _ in range(count):
        path, old = rng.choice(of_turn if rng.random() < 0.7 else every)
        new = another(old, rng, document)
        yield path, new, edited(document, ("data", *path), new)


def test_any_changed_field_is_refused_or_gives_a_state_that_plays(effort, record_property):
    rng, outcomes = Random(1), []
    for state in sample.situations(40 * effort, effort):
        for path, new, text in single_edits(state, rng, 8 * effort):
            try:
                loaded = records.from_json(text)
            except (records.UnreadableRecord, sr.IllegalSetup) as error:
                outcomes.append(error.message_in("fr"))
            else:
                outcomes.append(None)
                print(sample.situation(state), path, new)
                check_that_it_plays(loaded, rng, 12)
    assert 0.1 < outcomes.count(None) / len(outcomes) < 0.5
    record_property("count: edited documents", len(outcomes))


def test_every_job_of_ours_states_its_bounds():
    rules = [rule for module in MODULES.values() for rule in module.rules]
    assert [rule.job for rule in rules if getattr(rule, "bounds", {}) is None] == []


def test_the_modules_list_every_public_event_and_decision():
    listed = {kind for base in shapes.TAGGED for kind in shapes.members(base).values()}
    public = [getattr(each, name) for each in (sr.event_types, sr.queries) for name in each.__all__]
    kinds = {each for each in public if isinstance(each, type) and issubclass(each, shapes.TAGGED)}
    assert listed == kinds - {sr.Event}


def test_an_event_that_could_not_be_read_back_is_not_written():
    class Stray(sr.Event):
        pass

    with pytest.raises(TypeError, match="no module lists Stray"):
        records.to_json([Stray(sr.Faction.NORDIC)])
