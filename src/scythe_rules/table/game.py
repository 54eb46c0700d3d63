"""A game at the table, which is its record: reading that, adding to it and going back in it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import reduce

import attrs

import scythe_rules as sr

from .. import Phase, Verb, queries, records
from .seating import BOTS, first_lines, start_of

Lines = tuple[str, ...]
_UNFINISHED = "unfinished-turn: "
#: While an earlier turn is entered again, it and the lines after it wait in the record as comments.
_ASIDE = "# set aside: "
#: The last few records, so that a tap does not replay the whole game.
_recent: dict[Lines, Game] = {}
_MOST_RECENT = 32


@attrs.frozen
class Game:
    #: The record above the turn in play. Until Vesna and the rivals have made their choices no
    #: record can be written, and the one line is the setup form's values.
    lines: Lines
    #: Where the turn in play began, and where its `moves` have led.
    start: sr.State
    state: sr.State
    moves: tuple[sr.Move, ...] = ()
    turns: tuple[records.PlayedTurn, ...] = ()
    aside: Lines = ()
    names: Mapping[sr.Faction, str] = attrs.field(factory=dict)
    #: The name of the bot in each seat that has one.
    bots: Mapping[sr.Faction, str] = attrs.field(factory=dict)
    is_verified: bool = True
    is_faulty: bool = False

    @property
    def text(self) -> str:
        return "\n".join([*self.lines, *self.unfinished, *(_ASIDE + x for x in self.aside), ""])

    @property
    def unfinished(self) -> Lines:
        return (_UNFINISHED + "; ".join(map(str, self.moves)),) * bool(self.moves)

    @property
    def missed(self) -> str:
        """The line that passes the turn in play."""
        return f"{self.start.round}. {self.start.on_turn.title()}: ?"

    @property
    def is_recorded(self) -> bool:
        """Whether it is played on a real table, whose face-down cards are unknown here."""
        return queries.draws(self.state) is sr.Chance.UNKNOWN

    @property
    def is_set_up(self) -> bool:
        return not self.lines[0].startswith("{")

    @property
    def people(self) -> list[sr.Faction]:
        automa = queries.automa(self.state)
        others = (*self.bots, automa and automa.faction)
        return [each.faction for each in self.state.players if each.faction not in others]

    @property
    def is_ruled(self) -> bool:
        """Whether lines stand between the last turn, or the setup, and the turn in play."""
        if self.turns:
            return len(self.lines) > self.turns[-1].line
        return self.lines[-1].startswith(("correct", "adjust", "ended"))

    @property
    def offered(self) -> list[sr.Move]:
        """The moves that are worth a button. The others are a tap further away."""
        moves, held = queries.choices(self.state), self.state.player(self.state.on_turn).objectives
        fullest = {move.args[1:]: move for move in moves if move.verb is Verb.PAY}.values()
        shown = (move for move in moves if move.verb is not Verb.OBJECTIVE or move.card in held)
        return [move for move in shown if move.verb is not Verb.PAY or move in fullest]

    @property
    def routine(self) -> sr.Move | None:
        """The one sensible answer. A section, a step and an encounter are always asked."""
        is_asked = self.state.phase in (Phase.SECTION, Phase.STEP, Phase.AIRLIFT) or self.may_state
        return moves[0] if not is_asked and len(moves := self.offered) == 1 else None

    @property
    def may_state(self) -> bool:
        """Whether an encounter may now be given by what it costs and gives."""
        now = queries.decision(self.state)
        return self.is_recorded and isinstance(now, queries.Encounter) and now.card is None

    def with_moves(self, moves: Iterable[sr.Move]) -> Game:
        """With other moves for the turn in play. They must not end it."""
        moves = tuple(moves)
        return attrs.evolve(self, moves=moves, state=reduce(sr.apply, moves, self.start))

    def play(self, move: sr.Move) -> Game:
        moves, state = (*self.moves, move), sr.apply(self.state, move)
        if not self.is_set_up:
            with suppress(ValueError):
                return judged(first_lines(json.loads(self.lines[0]), self.start, moves))
        if state.turn == self.start.turn:
            return attrs.evolve(self, moves=moves, state=state)
        lines = (*self.lines, records.turn_line(self.start, moves))
        if self.aside or any(each.verb is Verb.STATED for each in moves):
            return judged(lines + self.aside[1:])
        turn = records.PlayedTurn(len(lines), lines[-1], "", moves, state, self.start)
        return _kept(attrs.evolve(self, lines=lines, start=state, turns=(*self.turns, turn)))

    def back(self) -> Game:
        """Without its last move, or else its last ruling."""
        if self.moves:
            return self.with_moves(self.moves[:-1])
        lines = self.lines[:-1]
        if self.is_ruled or not (last := self.turns[-1]).moves:
            # The lines of one correction go together.
            while self.lines[-1].startswith("correct") and lines[-1].startswith("correct"):
                lines = lines[:-1]
            return judged(lines, self.aside)
        earlier = attrs.evolve(self, lines=lines, start=last.before, turns=self.turns[:-1])
        is_stated = any(move.verb is Verb.STATED for move in last.moves)
        return (judged(lines) if is_stated else _kept(earlier)).with_moves(last.moves[:-1])


def read(text: str) -> Game:
    lines = text.removesuffix("\n").split("\n")
    aside = tuple(x.removeprefix(_ASIDE) for x in lines if x.startswith(_ASIDE))
    return judged(tuple(x for x in lines if not x.startswith(_ASIDE)), aside)


def judged(lines: Lines, aside: Lines = ()) -> Game:
    if lines[-1].startswith(_UNFINISHED):
        whole, moves = judged(lines[:-1], aside), lines[-1].removeprefix(_UNFINISHED).split(";")
        # If they cannot be played, the verdict on all the lines says why.
        with suppress(ValueError):
            if not whole.is_faulty:
                return whole.with_moves(map(sr.parse_move, moves))
    return attrs.evolve(_recent.get(lines) or _kept(_replayed(lines)), aside=aside)


def _kept(game: Game) -> Game:
    game = game.with_moves(())
    _recent[game.lines] = game
    for lines in list(_recent)[:-_MOST_RECENT]:
        _recent.pop(lines, None)
    return game


def _replayed(lines: Lines) -> Game:
    if lines[0].startswith("{"):
        start = start_of(json.loads(lines[0]))
        return Game(lines, start, start)
    record, *_ = records.loads("\n".join(lines))
    replay = records.replay(record)
    verdict, state = replay.verdict, replay.verdict.state
    if state is None:
        raise ValueError(verdict.message)
    # Only our own bots: a file from somebody else must not have one imported.
    seats = re.findall(rf"(\w+) ({'|'.join(BOTS)})\b", dict(record.headers).get("seats", ""))
    dealt = queries.draws(state) is not sr.Chance.UNKNOWN
    bots = {sr.Faction(faction): bot for faction, bot in seats if dealt}
    judgement = not verdict.unchecked, verdict.is_refused or verdict.stops_early
    return Game(lines, state, state, (), replay.turns, (), record.names, bots, *judgement)
