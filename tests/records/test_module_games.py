"""Games with each module validate from their own records, in English and in French."""

from itertools import islice
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules import bots, records, testing
from scythe_rules.languages import language
from scythe_rules.notation import forms
from scythe_rules.notation.words import scan
from tests.records.games import clean, judge

LEVELS = ("autometta", "automa", "automaszyna", "ultimaszyna")
MODULES = (
    *("war-track", "peace-track", "triumph-tiles", "rivals", "fenris", "vesna"),
    *("slots", "more-tiles", "long-reach", "no-invaders"),
)


def in_french(text):
    """Word for word, wherever French has a word of its own."""
    french, lines = language("fr").words, []
    for line in text.splitlines():
        for word, (start, end) in reversed(scan(line)):
            if word in french and not word.isdigit() and not line.startswith(("draws", "unfin")):
                alike = (x for x in french[word] if x.endswith("s") == (line[end - 1] == "s"))
                line = line[:start] + next(alike, french[word][0]) + line[end:]
        lines.append(line)
    return "\n".join(lines)


def check_its_record(start, moves, last):
    game = records.from_moves(start, moves)
    text = records.dumps(game)
    verdict = judge(text, strict=True)
    assert verdict.verdict == "legal", (verdict.source, verdict.message)
    assert verdict.state == last
    assert records.loads(text) == [game]
    assert records.loads(in_french(text)) == [game]
    assert clean(in_french(text)) == text


def whole_game(name, seed):
    rng = Random(seed)
    if name in LEVELS:
        ((faction, mat), (other, _)) = testing.random_setup(rng, players=2, options=()).players
        start = sr.new_game([(faction, mat), (other, name)], seed=seed)
    else:
        setup = testing.random_setup(rng, stage="start", chance="seeded", modules=[name])
        start = setup.new_game()
    state, moves, bot = start, [], bots.GreedyBot()
    while not state.is_over and state.round < 100:
        moves.append(bot.choose(sr.observe(state, state.to_act)))
        before, state = state, sr.apply(state, moves[-1])
        if state.turn > before.turn:
            sr.check_invariants(state, before)
    return start, moves, state


@pytest.mark.parametrize("name", MODULES + LEVELS)
def test_whole_games(name, effort, record_property):
    for seed in range(effort**2):
        check_its_record(*whole_game(name, seed))
    record_property("count: games with a module validated from their own records", effort**2)


def wandering(seed, decisions):
    """From any position with any modules, and stopped anywhere after the setup."""
    rng = Random(seed)
    start = testing.random_setup(rng, modules=None).new_game()
    return start, list(islice(testing.random_walk(start, rng), decisions))


def test_any_play_with_any_modules(effort):
    for seed in range(25 * effort):
        start, walk = wandering(seed, 100 + seed % 150)
        check_its_record(start, [move for move, _ in walk], walk[-1][1])


def test_a_move_that_no_form_can_say_raises(monkeypatch):
    (game,) = records.loads(
        "players: Fenris Industrial\nbase Fenris: Nordic\nmove character home-A4; influence A4"
    )
    replayed = records.replay(game)
    monkeypatch.delitem(forms.BY_PHASE, "influence")
    with pytest.raises(ValueError, match="no clause for the move 'place at A4'"):
        records.from_moves(replayed.start, replayed.turns[0].moves)
