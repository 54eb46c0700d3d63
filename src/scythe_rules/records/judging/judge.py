"""The verdict on a game, and its replay."""

from __future__ import annotations

from typing import Literal

import attrs

from ...languages import language
from ...model.moves import Move
from ...model.state import State
from .. import syntax as s
from ..faults import UnreadableRecord
from ..reading.reader import parse_game, raw_games, require_text
from ..recorder import restore_chance
from ..transcribe import transcribe_turn
from ..writer import write_line
from .allowed import allowed_instead
from .readings import Fault
from .referee import Referee

_MOST_FAULTS = 100


@attrs.frozen(kw_only=True)
class Verdict:
    """What the validator says of one game.

    Attributes:
        file: The name that was given for the text, if any.
        game: Its number in the text, from 1.
        verdict: `"legal"`, `"illegal"` (it breaks a rule) or `"unreadable"`.
        line: The number of the line at fault, or None.
        rule: The id of the first broken rule, or None.
        message: Why, in a sentence. For a legal game, how far it got.
        finished: Whether the legal part reaches the end of the game.
        state: The last legal state, or None if the game could not be set up.
        source: The text of the line at fault.
        span: Where in `source` the clause at fault starts and ends.
        move: The move that was refused, if the fault is one.
        at: The state in which the fault arose, which may be in the middle of a turn.
        allowed: What was allowed there, or the readings of a turn that has several.
        further: With `keep_going`, the later faults that do not follow from this one.
    """

    file: str | None = None
    game: int = 1
    verdict: Literal["legal", "illegal", "unreadable"]
    line: int | None = None
    rule: str | None = None
    message: str
    finished: bool = False
    state: State | None = None
    source: str = ""
    span: tuple[int, int] | None = None
    move: Move | None = None
    at: State | None = None
    allowed: tuple[str, ...] = ()
    further: tuple[Verdict, ...] = ()


@attrs.frozen
class PlayedTurn:
    """One legal turn of a record.

    Attributes:
        line: The number of its line.
        text: The turn in clean notation, with the details that were inferred.
        comment: The comment on its line, without the `#`.
        moves: The decisions that it comes to, draws included.
        state: The state after it.
    """

    line: int
    text: str
    comment: str
    moves: tuple[Move, ...]
    state: State


@attrs.frozen
class Replay:
    """A record played through, as far as it is legal.

    Attributes:
        start: The state before the first turn, or None if the game could not be set up.
        turns: The legal turns.
        verdict: The verdict.
        game: The record with every detail of those turns filled in.
    """

    start: State | None
    turns: tuple[PlayedTurn, ...]
    verdict: Verdict
    game: s.Game


def _refusal(number: int, line: s.Line, fault: Fault, state: State | None, lang: str) -> Verdict:
    return Verdict(
        game=number,
        verdict="unreadable" if fault.is_unreadable else "illegal",
        line=line.number or None,
        rule=None if fault.is_unreadable else fault.reason.rule,
        message=fault.reason.text(lang),
        finished=bool(state and state.is_over),
        state=state,
        source=line.source or write_line(line),
        span=fault.span,
        move=fault.move,
        at=fault.at,
        allowed=fault.readings or allowed_instead(fault, lang),
    )


def verdict_of(referee: Referee, number: int, lang: str, keep_going: bool = False) -> Verdict:
    say, faults = language(lang).say, referee.faults()
    first = next(faults, None)
    state = referee.state and restore_chance(referee.state, referee.game)
    if first is None:
        assert state
        message = say("legal-finished" if state.is_over else "legal", turns=state.turn)
        return Verdict(
            game=number, verdict="legal", message=message, finished=state.is_over, state=state
        )
    later = zip(range(_MOST_FAULTS if keep_going else 0), faults, strict=False)
    further = tuple(_refusal(number, *fault, None, lang) for _, fault in later)
    return attrs.evolve(_refusal(number, *first, state, lang), further=further)


def unreadable_file(error: UnreadableRecord, lang: str, number: int = 1) -> Verdict:
    return Verdict(
        game=number, verdict="unreadable", line=error.line, message=error.message_in(lang)
    )


def validate(
    text: str | bytes,
    *,
    file: str | None = None,
    lang: str = "en",
    keep_going: bool = False,
    encoding: str | None = None,
) -> list[Verdict]:
    """A verdict for each game in a text. A text with no game gets one verdict, `"unreadable"`.

    Args:
        text: The records, as text or as the bytes of a file.
        file: A name for the text, which each verdict repeats.
        lang: The language of the messages: `"en"` or `"fr"`.
        keep_going: Whether to look for further faults after the first of a game.
        encoding: That of the bytes, such as `"cp1250"`. The usual ones need not be named.
    """
    require_text(text)
    language(lang)
    try:
        games = enumerate(map(parse_game, raw_games(text, encoding)), 1)
        verdicts = [verdict_of(Referee(game), n, lang, keep_going) for n, game in games]
    except UnreadableRecord as error:
        verdicts = [unreadable_file(error, lang)]
    return verdicts if file is None else [attrs.evolve(each, file=file) for each in verdicts]


def replay(game: s.Game, lang: str = "en") -> Replay:
    """Play a record through, keeping the state after each turn."""
    if not isinstance(game, s.Game):
        raise TypeError(f"expected a Game from loads or read, not {type(game).__name__}")
    referee = Referee(game, keeps_turns=True)
    verdict = verdict_of(referee, 1, lang)
    filled, turns = {}, []
    for line, before, moves, after in referee.played:
        assert isinstance(line.content, s.Turn)
        turn = s.Turn(line.content.round, before.on_turn, transcribe_turn(before, moves))
        filled[id(line)] = attrs.evolve(line, content=turn)
        comment = line.comment.lstrip("# \t")
        turns.append(
            PlayedTurn(line.number, write_line(s.Line(turn)), comment, tuple(moves), after)
        )
    whole = s.Game(tuple(filled.get(id(line), line) for line in game.lines))
    return Replay(referee.start, tuple(turns), verdict, whole)
