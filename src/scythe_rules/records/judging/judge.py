"""The verdict on a game, and its replay."""

from __future__ import annotations

from collections.abc import Mapping
from heapq import merge
from itertools import islice
from typing import Literal

import attrs

from ...components.names import Faction
from ...languages import language
from ...model.moves import Move
from ...model.state import State
from ...notation.faults import UnreadableRecord
from ...notation.turns import transcribe_turn
from .. import syntax as s
from ..reading.parse_lines import parse_line
from ..reading.passages import raw_games
from ..reading.reader import parse_game, require_text
from ..recorder import restore_chance
from ..writer import write_line
from .allowed import allowed_instead
from .readings import Fault
from .referee import Referee
from .unchecked import Cause, uncovered_in, unread_in

_MOST_FAULTS = 100


@attrs.frozen
class Unchecked:
    """One thing in a record that was not checked.

    Attributes:
        line: The number of its line.
        cause: `"unread"` (a line, a cell or a column), `"gap"` (in the round numbers), `"cards"`
            (the search for a possible deal hit its bound), or what the record itself declares:
            `"correction"`, `"unseen"` or `"not-covered"`.
        message: What it is, in a sentence.
    """

    line: int
    cause: Cause
    message: str


@attrs.frozen(kw_only=True)
class Verdict:
    """What the validator says of one game.

    Attributes:
        file: The name that was given for the text, if any.
        game: Its number in the text, from 1.
        verdict: `"legal"`, `"unverified"` (no broken rule was found, but something was not
            checked), `"illegal"` (it breaks a rule) or `"unreadable"`.
        line: The number of the line at fault, or of the first that was not checked, or None.
        rule: The id of the first broken rule, or None.
        message: Why, in a sentence. For a game without a fault, how far it got.
        finished: Whether the legal part reaches the end of the game.
        state: The last legal state, or None if the game could not be set up.
        source: The text of the line at fault.
        span: Where in `source` the clause at fault starts and ends.
        move: The move that was refused, if the fault is one.
        at: The state in which the fault arose, which may be in the middle of a turn.
        allowed: What was allowed there, or the readings of a turn that has several.
        further: With `keep_going`, the later faults that do not follow from this one.
        unchecked: All that was not checked, in the order of the lines.
        ignored: The numbers of the lines, and the names of the columns, that were not read.
        names: Who plays each faction, as `Game.names`.
    """

    file: str | None = None
    game: int = 1
    verdict: Literal["legal", "unverified", "illegal", "unreadable"]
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
    unchecked: tuple[Unchecked, ...] = ()
    ignored: tuple[int | str, ...] = ()
    names: Mapping[Faction, str] = attrs.field(factory=dict, hash=False)

    @property
    def is_refused(self) -> bool:
        """Whether the game is illegal or unreadable. Otherwise it can be scored and played on."""
        return self.verdict in ("illegal", "unreadable")

    @property
    def stops_early(self) -> bool:
        """Whether it is unverified, with a fault in `further` that an expansion may explain."""
        return self.verdict == "unverified" and bool(self.further)


@attrs.frozen
class PlayedTurn:
    """One legal turn of a record.

    Attributes:
        line: The number of its line.
        text: The turn in clean notation, with the details that were inferred.
        comment: The comment on its line, without the `#`.
        moves: The decisions that it comes to, draws included.
        state: The state after it.
        before: The state before it, with any ruling since the last turn.
    """

    line: int
    text: str
    comment: str
    moves: tuple[Move, ...]
    state: State
    before: State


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


def _explained(referee: Referee, line: s.Line, message: str, lang: str) -> str:
    """A fault may follow from a line above that was not read, or that was a remark."""
    say = language(lang).say
    above = [(x.number, cause) for x, cause, _ in referee.unchecked if x.number <= line.number]
    if missed := max((each for each in above if each[1] in ("unread", "gap")), default=None):
        return say(f"after-{missed[1]}", fault=message, line=missed[0])
    labelled = [x.number for x in referee.game.lines if x.labelled and x.number <= line.number]
    return say("or-a-remark", fault=message, line=labelled[-1]) if labelled else message


def _refusal(referee: Referee, line: s.Line, fault: Fault, lang: str) -> Verdict:
    message = fault.reason.text(lang)
    if not fault.is_unreadable:
        message = _explained(referee, line, message, lang)
    return Verdict(
        verdict="unreadable" if fault.is_unreadable else "illegal",
        line=line.number or None,
        rule=None if fault.is_unreadable else fault.reason.rule,
        message=message,
        source=line.source or write_line(line),
        span=fault.span,
        move=fault.move,
        at=fault.at,
        allowed=fault.readings or allowed_instead(fault, line, lang),
    )


def _how_far(game: s.Game, state: State, verdict: str, lang: str) -> str:
    say = language(lang).say
    settings = (line.content.name for line in game.lines if isinstance(line.content, s.Setting))
    if state.turn or verdict != "legal" or not {"unfinished-turn", "ended"}.isdisjoint(settings):
        return say(f"{verdict}-finished" if state.is_over else verdict, turns=state.turn)
    comments = (x.comment.lstrip("# ") for x in game.lines[:100] if x.source.startswith("#"))
    hidden = any(isinstance(parse_line(0, each).content, s.Turn) for each in comments)
    return say("legal-comments" if hidden else "legal-no-turn")


def _excuse(game: s.Game, line: s.Line, fault: Fault) -> str | None:
    """The key of a sentence, if something that we lack may explain the fault."""
    if fault.reason.key in ("read/not-covered", "read/lacking-card"):
        return "judged-so-far"
    is_unread = any(each is line and why == fault.reason for each, _, why in unread_in(game))
    return "may-explain" if any(uncovered_in(game)) and not is_unread else None


def verdict_of(
    referee: Referee, number: int, lang: str, keep_going: bool = False, strict: bool = False
) -> Verdict:
    game, faults = referee.game, referee.faults()
    if strict:
        as_faults = ((line, Fault(reason)) for line, _, reason in referee.unread)
        faults = merge(faults, as_faults, key=lambda entry: entry[0].number)
    first = next(faults, None)
    state = referee.state and restore_chance(referee.state, game)
    found = [Unchecked(x.number, cause, why.text(lang)) for x, cause, why in referee.unchecked]
    refusal = first and _refusal(referee, *first, lang)
    if refusal and first and (excuse := _excuse(game, *first)):
        found = [x for x in found if (x.line, x.cause) != (refusal.line, "not-covered")]
        why = language(lang).say(excuse, fault=refusal.message)
        found.append(Unchecked(first[0].number, "not-covered", why))
        message = language(lang).say("unverified-stopped", line=first[0].number)
        verdict = Verdict(verdict="unverified", message=message, further=(refusal,))
    elif refusal:
        later = islice(faults, _MOST_FAULTS if keep_going else 0)
        further = (attrs.evolve(_refusal(referee, *each, lang), game=number) for each in later)
        verdict = attrs.evolve(refusal, further=tuple(further))
    else:
        assert state
        kind: Literal["legal", "unverified"] = "unverified" if found else "legal"
        verdict = Verdict(verdict=kind, message=_how_far(game, state, kind, lang))
    found.sort(key=lambda each: each.line)
    ignored = (each for x, _, _ in referee.unread for each in x.columns or [x.number])
    return attrs.evolve(
        verdict,
        game=number,
        line=found[0].line if verdict.verdict == "unverified" else verdict.line,
        state=state,
        finished=bool(state and state.is_over) and not verdict.stops_early,
        unchecked=tuple(found),
        ignored=tuple(dict.fromkeys(ignored)),
        names=game.names,
    )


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
    strict: bool = False,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> list[Verdict]:
    """A verdict for each game in a text. A text with no game gets one verdict, `"unreadable"`.

    Args:
        text: The records, as text or as the bytes of a file.
        file: A name for the text, which each verdict repeats.
        lang: The language of the messages: `"en"` or `"fr"`.
        keep_going: Whether to look for further faults after the first of a game.
        strict: Whether anything that is not read makes a game unreadable.
        encoding: That of the bytes, such as `"cp1250"`. The usual ones need not be named.
        columns: The meaning of a table's headings, such as `{"Timestamp": "ignore"}`.
    """
    require_text(text)
    language(lang)
    try:
        games = enumerate(map(parse_game, raw_games(text, encoding, columns)), 1)
        verdicts = [verdict_of(Referee(game), n, lang, keep_going, strict) for n, game in games]
    except UnreadableRecord as error:
        verdicts = [unreadable_file(error, lang)]
    return verdicts if file is None else [attrs.evolve(each, file=file) for each in verdicts]


def replay(game: s.Game, lang: str = "en") -> Replay:
    """Play a record through, keeping the state after each turn."""
    if not isinstance(game, s.Game):
        raise TypeError(f"expected a Game from loads or read, not {type(game).__name__}")
    referee = Referee(game)
    verdict = verdict_of(referee, 1, lang)
    filled, turns = {}, []
    for line, before, steps, after in referee.played:
        if not isinstance(line.content, s.Turn):
            continue
        moves = tuple(step for step in steps if isinstance(step, Move))
        turn = s.Turn(line.content.round, before.on_turn, transcribe_turn(before, moves))
        filled[id(line)] = attrs.evolve(line, content=turn)
        text, comment = write_line(s.Line(turn)), line.comment.lstrip("# \t")
        turns.append(PlayedTurn(line.number, text, comment, moves, after, before))
    whole = s.Game(tuple(filled.get(id(line), line) for line in game.lines))
    return Replay(referee.start, tuple(turns), verdict, whole)
