"""The manual, the source, the message catalogues and the tests name the same rules."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import scythe_rules as sr
from scythe_rules import records
from scythe_rules.components.cards import ENCOUNTER_CARDS, FACTORY_CARDS
from scythe_rules.languages import codes, language
from scythe_rules.model.machine import AFTERMATH, SETTLE, Phase
from scythe_rules.model.ruleset import ruleset_of
from scythe_rules.modules.automa import jumps
from scythe_rules.records.judging.referee import Referee
from tests.cases import OWN
from tests.engine.test_refusals import REFUSALS
from tests.modules.test_refusals import REFUSED
from tests.properties.manual import BASE_IDS, LISTED

PACKAGE = Path(sr.__file__).parent
IDS = set(LISTED)
GROUPS = "|".join({rule.partition(".")[0] for rule in IDS})
AN_ID = re.compile(rf"(?<![\w./-])(?:{GROUPS})\.(?!json)[a-z]+(?:-[a-z]+)*(?![\w(])")
MESSAGES = language("en").messages
CAN_REFUSE = {key.partition("/")[0] for key in MESSAGES if AN_ID.match(key)}
SOURCES = {path: path.read_text(encoding="utf-8") for path in sorted(PACKAGE.rglob("*.py"))}
TREES = {path: ast.parse(text) for path, text in SOURCES.items()}


def strings(tree):
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def ids_in(path):
    """The ids in the comments, docstrings and other strings of a module, outside backticks."""
    prose = "\n".join([*re.findall(r"#.*", SOURCES[path]), *strings(TREES[path])])
    return set(AN_ID.findall(re.sub(r"`.*?`", "", prose)))


def test_the_manual_lists_each_id_once():
    assert len(LISTED) == len(IDS) > 160


def test_the_source_names_the_ids_of_the_manual():
    paths = (
        path
        for path in SOURCES
        if path.relative_to(PACKAGE).parts[0]
        in ("rules", "notation", "records", "engine", "modules")
    )
    named = {rule for path in paths for rule in ids_in(path)}
    assert (sorted(IDS - named), sorted(named - IDS)) == ([], [])


def test_the_cases_name_the_ids_of_the_manual():
    assert BASE_IDS <= {rule for case in OWN for rule in case.about + case.rules} <= IDS


ALLOWED = ("legal", "unverified")


def test_every_rule_has_a_case_that_it_allows():
    allowed = {rule for case in OWN if case.verdict in ALLOWED for rule in case.about}
    assert allowed >= BASE_IDS


#: These rules refuse only the counts of a score sheet.
SHEETS = {
    "control.territory": (
        {"territories": 0, "resources": 1},
        "Ann controls no territory, and so no resources",
    ),
    "score.total": ({"popularity": 19}, "Popularity must be from 0 to 18, and Ann has 19"),
    "score.bonus": (
        {"bonus": 5},
        "Ann has a structure bonus of 5, and a tile gives only 0, 2, 3, 4, 6, 9",
    ),
    "star.goal": ({"stars": 7}, "a player has from 0 to 6 stars, and Ann has 7"),
}


@pytest.mark.parametrize("rule", SHEETS)
def test_a_score_sheet_is_refused(rule):
    wrong, message = SHEETS[rule]
    counts = {"coins": 0, "popularity": 0, "stars": 0, "territories": 1, "resources": 0} | wrong
    with pytest.raises(sr.IllegalSetup) as caught:
        records.score_counts([records.Counts("Ann", **counts)])
    assert (caught.value.rule, caught.value.message) == (rule, message)


def test_every_rule_that_can_refuse_has_a_test_that_it_refuses():
    by_cases = {rule for case in OWN for rule in case.rules}
    assert {
        *by_cases,
        *REFUSALS,
        *SHEETS,
        *(key.partition("/")[0] for key in REFUSED),
    } == CAN_REFUSE


def test_every_refusal_of_a_module_has_a_test_of_its_sentence():
    refused = (case for case in OWN if set(case.rules) - BASE_IDS)
    faults = (next(Referee(*records.loads(case.text)).faults())[1] for case in refused)
    tested = REFUSED | {fault.reason.key for fault in faults}
    assert {key for key in MESSAGES if key.partition("/")[0] in IDS - BASE_IDS} - tested == set()


#: Functions that are given a message's key, or the end of one: the argument, and the key's start.
TAKES_A_KEY = {
    "Reason": (0, ""),
    "refuse": (0, ""),
    "say": (0, ""),
    "unreadable": (0, "read/"),
    "_fault": (0, "setup.position/"),
    "_wrong": (-1, "json-"),
    "expected": (0, "wanted-"),
    "one_of": (1, "wanted-"),
}


def keys_in_calls():
    for tree in TREES.values():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if name in TAKES_A_KEY and call.args:
                place, start = TAKES_A_KEY[name]
                key = getattr(call.args[place], "value", None)
                # The terminal's `say` prints a sentence, and takes no key.
                if isinstance(key, str) and re.fullmatch(r"[a-z][a-z_./-]*", key):
                    yield start + key


def keys_from_data():
    """Whole families of keys, which the source makes from the name of a term or a type."""
    deals = [*(x.top for x in FACTORY_CARDS), *(d for x in ENCOUNTER_CARDS for d in x.options)]
    events = set(sr.event_types.__all__) - {"Event"}
    kinds = [re.sub("(?<=.)(?=[A-Z])", "-", name).lower() for name in events]
    rules = ruleset_of(("fenris", "vesna", "more-tiles"))
    return {
        *(f"phase-{phase}" for phase in {*Phase.every()} - {SETTLE, AFTERMATH}),
        *(f"do-{verb}" for verb in sr.Verb.every()),
        *(f"objective-{card}" for card in rules.objectives),
        *(f"about-{name}" for name in (*rules.abilities, *rules.tiles)),
        *(f"about-{rule}" for rule in CAN_REFUSE),
        *(f"ending-{ending}" for ending in sr.Ending),
        *(f"event-{kind}" for kind in kinds),
        *(key for key in MESSAGES if key.partition("/")[0].removeprefix("event-") in kinds),
        *(f"about-deal{free}{one}" for free in ("", "-free") for one in ("", "-one-of")),
        *(f"table-part-{verb}-{n}" for verb in ("upgrade", "enlist", "swap") for n in (0, 1)),
        *("table-part-deploy-0", "table-part-build-0", "web-encounter-about", "web-stand-about"),
        *(f"likes-{rule.removeprefix('automa.')}" for rule in jumps._MOVES),
        *(f"amount-{name}" for name in (*sr.Unit, *sr.Resource)),
        *(f"json-{kind.__name__}" for kind in (int, bool, str, list, dict)),
        *(f"amount-{name}" for deal in deals for name, _ in deal.pay + deal.gain),
    }


STRINGS = {text for tree in TREES.values() for text in strings(tree)}
for path in (*PACKAGE.glob("*/web/*.js"), *PACKAGE.glob("*/assets/*.html")):
    words = re.findall(r"[a-z-]+", path.read_text(encoding="utf-8"))
    STRINGS |= {*words, *(f"web-{word}" for word in words)}


def test_every_key_in_the_source_has_its_message():
    variants = {text for text in STRINGS if re.fullmatch(rf"({GROUPS})\.[a-z-]+/[a-z-]+", text)}
    assert {*keys_in_calls(), *keys_from_data(), *variants} - MESSAGES.keys() == set()


def test_every_message_is_used():
    """A key is in the source whole, or as two strings that meet at a slash or a hyphen."""

    def used(key):
        seams = (at + side for at, sign in enumerate(key) if sign in "/-" for side in (0, 1))
        return key in STRINGS or any({key[:at], key[at:]} <= STRINGS for at in seams)

    assert [key for key in MESSAGES.keys() - keys_from_data() if not used(key)] == []


def placeholders(messages):
    return {
        key: {name for _, name, _, _ in Formatter().parse(text) if name}
        for key, text in messages.items()
    }


@pytest.mark.parametrize("code", codes()[1:])
def test_a_translation_has_the_same_keys_and_placeholders(code):
    assert placeholders(language(code).messages) == placeholders(MESSAGES)
