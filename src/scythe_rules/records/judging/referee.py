"""Walking through the lines of a game, and finding its faults."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...components.names import Faction
from ...engine.refusals import doubted
from ...engine.rulings import Ruling, break_off
from ...errors import BrokenRule, IllegalMove, Reason
from ...model.moves import Move
from ...model.position import Position, is_between_turns
from ...model.state import State
from ...notation.facts import check_fact
from ...notation.forms import Stands
from ...rules.ending import why_over
from .. import syntax as s
from ..recorder import advance
from . import rulings
from .doubts import Doubts, with_any_section
from .opening import lines_needed, open_game
from .readings import Fault, Reader
from .unchecked import Found, Played, gaps, uncovered_in, unprinted, unproven, unread_in


class Referee:
    """Walks through the lines of a game, from its setup or from a given state."""

    _now: State

    def __init__(self, game: s.Game, start: State | None = None) -> None:
        self.game, self.start = game, start
        self.played: list[Played] = []
        self.unread = [*unread_in(game)]
        #: What was taken on trust so far: its line, the cause and the sentence.
        self.unchecked: list[Found] = [*self.unread, *gaps(game), *uncovered_in(game)]
        self._reader, self._doubts = Reader(), Doubts()
        self._forfeits = [line for line in game.lines if getattr(line.content, "loser", None)]
        self._turns_out_of_order = 0
        self._past_the_end = False

    @property
    def state(self) -> State | None:
        return self._now if self.start else None

    def faults(self) -> Iterator[tuple[s.Line, Fault]]:
        """The first fault, and then, for a caller that goes on, those independent of it."""
        opened = self.start or _unreadable_header(self.game) or open_game(self.game)
        if not isinstance(opened, State):
            yield opened[0], Fault(opened[1], getattr(opened[0].content, "span", None))
            yield from _unreadable_lines(x for x in self.game.lines if x.number > opened[0].number)
            return
        self.start = self._now = opened
        for line, *more in rulings.grouped(self.game.lines):
            if rulings.is_a_correction(line):
                yield from self._correct([line, *more])
            for fault in self._judge(line):
                yield line, fault
            if self._reader.left < 0:
                return
        self.unchecked += [*unproven(self.played), *unprinted(self.played, self._now)]
        self._forfeit()
        for line in self.game.lines:
            if type(line.content) is s.Setting and line.content.name in rulings.CLAIMS:
                yield from (
                    (line, x) for x in self._try(rulings.check_claim, self._now, line.content)
                )

    def _judge(self, line: s.Line) -> Iterator[Fault]:
        match line.content:
            case s.Turn() as turn:
                yield from self._turn(line, turn)
            case s.Facts("check") as said:
                yield from self._check(line, said)
            case s.Setting("unfinished-turn", moves):
                yield from self._try(self._take, line, *moves)
            case s.Setting(name) as said if name in rulings.RULINGS:
                yield from self._try(self._rule, line, said)
            case s.Unreadable() as fault if _stops_play(fault):
                yield Fault(fault.reason, fault.span)
                if fault.turn:
                    self._lose_turn()

    def _try(self, action: Callable[..., None], *args: Any) -> list[Fault]:
        """For what rests on the whole game, and so says nothing once some of that is in doubt."""
        try:
            action(*args)
        except IllegalMove as error:
            return (
                [] if self._doubts.players else [Fault(error.reason, move=error.move, at=self._now)]
            )
        except BrokenRule as error:
            return [] if self._doubts.players else [Fault(_doubted(self._now, error.reason))]
        return []

    def _go(self, line: s.Line, steps: Sequence[Move | Ruling], after: State) -> None:
        self.played.append((line, self._now, steps, after))
        self._now = after

    def _take(self, line: s.Line, *steps: Move | Ruling) -> None:
        for step in steps:
            self._go(line, [step], advance(self._now, step))

    def _turn(self, line: s.Line, turn: s.Turn) -> Iterator[Fault]:
        state = self._now
        if not (faction := turn.faction or _whose(state, turn)):
            yield Fault(Reason("read/no-faction"))
            self._lose_turn()
            return
        if state.is_over:
            if not self._past_the_end:
                yield Fault(_doubted(state, why_over(state)), at=state)
            self._past_the_end = True
            return
        self._turns_out_of_order -= 1
        if faction is not state.on_turn:
            yield from self._out_of_order(state, faction)
            if self._now is state:
                return
        if turn.clauses:
            yield from self._play(line, turn)
        else:
            self.unchecked.append((line, "unseen", Reason("unchecked-unseen", faction=faction)))
            yield from self._try(self._take, line, Ruling("pass_turn"))

    def _out_of_order(self, state: State, faction: Faction) -> Iterator[Fault]:
        playing = any(player.faction is faction for player in state.players)
        # Two lines that are swapped are one mistake, although three turns are then out of order.
        if self._turns_out_of_order < 0 or not playing:
            key = "turn.order" if playing else "turn.order/absent"
            yield Fault(_doubted(state, Reason(key, faction=faction, on_turn=state.on_turn)))
        self._turns_out_of_order = 2
        self._doubts.drop(state)
        while playing and self._now.on_turn is not faction and not self._now.is_over:
            self._lose_turn()

    def _play(self, line: s.Line, turn: s.Turn) -> Iterator[Fault]:
        state, doubts = self._now, self._doubts
        if doubts.players:
            doubts.spread(state, turn.clauses)
        outcome = self._reader.read(state, turn)
        if isinstance(outcome, Fault) and self._may_have_missed_a_reshuffle(outcome):
            shuffle = Ruling("correct", position=Position(discards=state.discards + state.deck))
            if not isinstance(again := self._reader.read(shuffle(state), turn), Fault):
                self._go(s.Line(None, number=line.number), [shuffle], again.start)
                outcome = again
        if not isinstance(outcome, Fault):
            self._go(line, outcome.moves, outcome.state)
            return
        if not doubts.excuse_turn(state, outcome.reason):
            yield outcome
        if outcome.reason.key == "turn.section":
            # Nothing else is wrong with the turn, and it may be the previous one that is mistaken.
            self._now = with_any_section(state)
            yield from self._play(line, turn)
        else:
            self._now = doubts.break_off(state, turn.clauses, outcome)

    def _may_have_missed_a_reshuffle(self, fault: Fault) -> bool:
        """Nobody knows which cards went through the hands in a turn that was not written down."""
        unknown = any(cause in ("unseen", "correction") for _, cause, _ in self.unchecked)
        about_cards = fault.reason.key in ("setup.cards/combat", "setup.cards/deck", "combat.hand")
        return unknown and about_cards and is_between_turns(self._now)

    def _lose_turn(self) -> None:
        if not self._now.is_over:
            self._doubts.drop(self._now)
            self._now = break_off(self._now, None)

    def _check(self, line: s.Line, said: s.Facts) -> Iterator[Fault]:
        state = self._now
        for index, fact in enumerate(said.facts):
            try:
                state = check_fact(state, said.faction, fact, said.facts[:index])
            except BrokenRule as error:
                if not self._doubts.excuse_fact(said.faction, fact):
                    reason = _doubted(state, error.reason, said.faction)
                    yield Fault(reason, said.spans[index] if said.spans else None)
        self._go(line, (), state)

    def _correct(self, lines: list[s.Line]) -> Iterator[tuple[s.Line, Fault]]:
        state, said = self._now, [x.content for x in lines if isinstance(x.content, s.Facts)]
        self.unchecked += [(line, "correction", Reason("unchecked-correction")) for line in lines]
        try:
            self._take(lines[0], rulings.correction_of(state, said))
            self.played += [(line, state, (), self._now) for line in lines[1:]]
        except BrokenRule as error:
            count = lines_needed(
                error.reason, len(said), lambda n: rulings.correction_of(state, said[:n])(state)
            )
            if not self._doubts.players:
                yield lines[max(count - 1, 0)], Fault(error.reason)
            self._doubts.drop(state)

    def _rule(self, line: s.Line, said: s.Setting) -> None:
        ruling = rulings.ruling_of(said, self._now)
        if ruling.kind == "call_time" and self._forfeits and not self._now.is_over:
            self._forfeit()
        else:
            self._take(line, ruling)

    def _forfeit(self) -> None:
        """Who forfeits resigns where the record ends. After another ending, nothing says how."""
        while self._forfeits:
            line = self._forfeits.pop(0)
            assert isinstance(line.content, s.Header)
            if not self._now.is_over:
                self._take(line, Ruling("resign", line.content.loser))
            elif self._now.table.resigned is not line.content.loser:
                self.unchecked.append((line, "unread", Reason("read/forfeit-late")))


def _unreadable_header(game: s.Game) -> tuple[s.Line, Reason] | None:
    """It is the first fault, since the other headers may only seem wrong without it."""
    is_seated = bool(game.players)
    for line in game.lines:
        content = line.content
        is_a_turn = type(content) is s.Turn or (type(content) is s.Unreadable and content.turn)
        if is_seated and (is_a_turn or getattr(content, "kind", "") in ("check", "correct")):
            break
        if isinstance(content, s.Unreadable) and (_stops_play(content) or not is_seated):
            return line, content.reason
    return None


def _stops_play(fault: s.Unreadable) -> bool:
    """A header that names something which is not covered is left out."""
    return fault.turn or fault.reason.key != "read/not-covered"


def _whose(state: State, turn: s.Turn) -> Faction | None:
    """For a turn that names no faction: the only player, or for a draw the one who plays by it."""
    if state.rules.automata and any(Stands.AS_A_DRAW in x.STANDS for x in turn.clauses[:1]):
        return next(each.faction for each in state.players if each._traits.plays_turn)
    passes_it = not turn.clauses and state.players[state.active]._traits.plays_turn
    return state.on_turn if len(state.players) == 1 or passes_it else None


def _doubted(state: State, reason: Reason, faction: Faction | None = None) -> Reason:
    """The reason, with the Doubtful rules that it may rest on for this player, or for any."""
    each = (doubted(state, x, reason) for x in state.players if faction in (x.faction, None))
    rules = tuple(dict.fromkeys(rule for x in each for rule in dict(x.facts).get("doubt", ())))
    return Reason(reason.key, **dict(reason.facts), doubt=rules) if rules else reason


def _unreadable_lines(lines: Iterator[s.Line]) -> Iterator[tuple[s.Line, Fault]]:
    for line in lines:
        content = line.content
        if isinstance(content, s.Unreadable) and content.reason.key != "read/no-players":
            yield line, Fault(content.reason, content.span)
