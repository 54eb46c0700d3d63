import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules import records
from scythe_rules.languages import codes, language
from scythe_rules.model.moves import CATALOGUE
from scythe_rules.notation.vocabulary import FILLER, parts_of, phrases
from scythe_rules.notation.words import Words


def test_no_phrase_means_two_things():
    for code in codes():
        for word, others in language(code).words.items():
            assert {phrases()[parts_of(phrase)] for phrase in others} <= {word}


@pytest.mark.parametrize("gap", [" ", "-"])
def test_every_phrase_is_read_as_its_word(gap):
    for parts, word in phrases().items():
        meant = [] if word == FILLER else [word]
        assert Words(f"2 {gap.join(parts)} 3").words == ["2", *meant, "3"]


@pytest.mark.parametrize("code", codes())
def test_a_name_that_we_print_can_be_written_in_a_record(code):
    names = language(code).names
    for kind in (
        sr.Faction,
        sr.Mat,
        sr.Structure,
        sr.Resource,
        sr.Asset,
        sr.Unit,
        sr.Bottom,
        sr.Section,
    ):
        for name in kind:
            assert phrases()[parts_of(names.get(name, name))] == name
    for ability in {move.args[0] for move in CATALOGUE if move.verb is sr.Verb.DEPLOY}:
        assert phrases()[parts_of(names[ability])] == ability


@pytest.mark.parametrize("code", codes())
def test_each_move_has_its_own_words(code):
    assert len({records.describe(move, code) for move in CATALOGUE}) == len(CATALOGUE)


def test_a_further_language_is_one_folder(tmp_path):
    package = shutil.copytree(Path(sr.__file__).parent, tmp_path / "scythe_rules")
    german = {
        "messages": {"move.river": "{unit:the} auf {origin} kommt nicht nach {target}"},
        "forms": {"the": {"worker": "der Arbeiter"}},
        "words": {"players": ["spieler"], "move": ["bewegen"], "worker": ["arbeiter"]},
    }
    (package / "languages" / "de").mkdir()
    (package / "languages" / "de" / "all.json").write_text(json.dumps(german))
    run = subprocess.run(
        [sys.executable, "-m", "scythe_rules", "validate", "--lang", "de", "-"],
        input="Spieler: Rusviet Mechanical\nbewegen Arbeiter C6-B6",
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert "Der Arbeiter auf C6 kommt nicht nach B6" in run.stdout
