"""A replayed record as a series of boards to draw: the setup, each turn, and the fault if any."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import attrs

from ..components.names import Faction, Space
from ..engine.play import legal_moves
from ..model.machine import Phase
from ..model.moves import Move, Verb
from ..model.state import State
from .changes import changed_spaces, changes
from .marks import Marks, Step, spaces_of, step_of
from .words import title

if TYPE_CHECKING:
    from ..records import Replay, Verdict


@attrs.frozen
class Scene:
    #: None when the fault is in the setup, so that there never was a board.
    state: State | None
    marks: Marks = attrs.field(factory=Marks)
    #: The record's line: its number, its text and its comment.
    line: int | None = None
    text: str = ""
    comment: str = ""
    changes: dict[Faction | None, list[str]] = attrs.field(factory=dict)
    fault: Verdict | None = None

    @property
    def caption(self) -> list[str]:
        """For a picture. A legal turn is not quoted, because its line may name a secret."""
        if self.fault:
            return [self.text, fault_sentence(self.fault)]
        told = (f"{title(who)}: {', '.join(what)}." for who, what in self.changes.items() if who)
        return [" ".join(told)]


def _steps(moves: Iterable[Move]) -> Iterator[Step]:
    at = None
    for move in moves:
        if move.verb is Verb.PICK:
            at = move.args[1]
        elif move.verb is Verb.STEP and at:
            yield at, move.args[0]
            at = move.args[0]


def _named(text: str) -> tuple[Space, ...]:
    words = set(re.findall(r"\w+", text.upper()))
    return tuple(space for space in Space if space.value in words)


def _fault_marks(verdict: Verdict, state: State | None) -> Marks:
    move = verdict.move
    if state and move and (refused := spaces_of([move])):
        allowed = spaces_of(each for each in legal_moves(state) if each.verb is move.verb)
        # The space may be right and the rest wrong, as with too many tokens produced.
        others = tuple(space for space in allowed if space not in refused)
        return Marks(allowed=others, refused=refused, refused_step=step_of(state, move))
    # No move names a space, as with a dial or a missing encounter: find where it happened.
    if verdict.rule and (refused := _named(verdict.message)):
        return Marks(refused=refused)
    if state and state.combat:
        return Marks(refused=(state.combat.space,))
    if state and state.phase in (Phase.ENCOUNTER, Phase.FACTORY):
        return Marks(refused=(state.player(state.on_turn).character,))
    return Marks(spaces=_named(verdict.source[slice(*verdict.span)] if verdict.span else ""))


def _fault(verdict: Verdict, last: State | None) -> Scene:
    state = verdict.at or last
    return Scene(state, _fault_marks(verdict, state), verdict.line, verdict.source, fault=verdict)


def scenes_of(replay: Replay) -> list[Scene]:
    """The scene with index N shows the board after N turns. A fault or half a turn is last."""
    last = replay.start
    scenes = [Scene(last)] if last else []
    for turn in replay.turns:
        assert last
        marks = Marks(tuple(dict.fromkeys(_steps(turn.moves))), changed_spaces(last, turn.state))
        changed = changes(last, turn.state)
        scenes.append(Scene(turn.state, marks, turn.line, turn.text, turn.comment, changed))
        last = turn.state
    if replay.verdict.verdict != "legal":
        scenes.append(_fault(replay.verdict, last))
    elif last and (end := replay.verdict.state) and (end.phase != last.phase or changes(last, end)):
        marks = Marks(spaces=changed_spaces(last, end))
        scenes.append(Scene(end, marks, text="(unfinished turn)", changes=changes(last, end)))
    return scenes


def fault_heading(verdict: Verdict) -> str:
    where = f" at line {verdict.line}" if verdict.line else ""
    return f"{verdict.verdict.capitalize()}{where}"


def fault_sentence(verdict: Verdict) -> str:
    rule = f" [{verdict.rule}]" if verdict.rule else ""
    return f"{fault_heading(verdict)}: {verdict.message}{rule}"
