"""Walking through the lines of a game, and finding its faults."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ...components.names import Faction
from ...engine.play import apply
from ...engine.refusals import doubted
from ...engine.rulings import Ruling, break_off
from ...errors import BrokenRule, IllegalMove, Reason
from ...model.machine import Phase
from ...model.moves import Move
from ...model.position import Position, is_between_turns
from ...model.state import State
from ...notation.facts import check_fact
from ...notation.forms import Note, Stands
from ...notation.moving import Moving
from ...rules.ending import why_over
from .. import syntax as s
from .corrections import blamed, correction_of, grouped
from .doubts import Doubts, section_of, with_any_section
from .opening import open_game
from .readings import Budget, Fault, read_turn
from .rulings import CLAIMS, RULINGS, ruling_of
from .unchecked import CardWatch, Found, gaps, uncovered_in, unread_in


class Referee:
    """Walks through the lines of a game, keeping the state."""

    def __init__(self, game: s.Game, *, keeps_turns: bool = False) -> None:
        self.game, self._keeps_turns = game, keeps_turns
        self.start: State | None = None
        self.state: State | None = None
        #: With `keeps_turns`, each line that was played, and its steps between two states.
        self.played: list[tuple[s.Line, State, Sequence[Move | Ruling], State]] = []
        #: What was taken on trust so far: its line, the cause and the sentence.
        self.unchecked: list[Found] = [*unread_in(game), *gaps(game), *uncovered_in(game)]
        self._budget, self._doubts = Budget(), Doubts()
        self._cards = CardWatch()
        self._forfeits = [line for line in game.lines if getattr(line.content, "loser", None)]
        self._turns_out_of_order = 0
        self._past_the_end = False

    def faults(self) -> Iterator[tuple[s.Line, Fault]]:
        """The first fault, and then, for a caller that goes on, those independent of it."""
        lines = self.game.lines
        if (stop := self._set_up()) is not None:
            yield stop
            yield from _unreadable_lines(line for line in lines if line.number > stop[0].number)
            return
        claims = []
        for line, together in grouped(lines):
            content = line.content
            if type(content) is s.Turn:
                for fault in self._turn(line, content):
                    yield line, fault
            elif isinstance(content, s.Facts) and content.kind == "check":
                yield from ((line, fault) for fault in self._check(line, content))
            elif together:
                yield from self._correct(together)
            elif isinstance(content, s.Setting) and content.name == "unfinished-turn":
                yield from ((line, fault) for fault in self._decisions(line, content.values))
            elif isinstance(content, s.Setting) and content.name in CLAIMS:
                claims.append((line, content))
            elif isinstance(content, s.Setting) and content.name in RULINGS:
                yield from (
                    (line, fault) for fault in self._rule(line, partial(ruling_of, content))
                )
            elif isinstance(content, s.Unreadable) and _stops_play(content):
                yield line, Fault(content.reason, content.span)
                if content.turn:
                    self._lose_turn()
            if self._budget.left < 0:
                return
        assert self.state
        self.unchecked += [*self._cards.unproven(), *self._cards.unprinted(self.state)]
        self._forfeit()
        for line, claim in claims:
            yield from ((line, fault) for fault in self._result(claim))

    def _set_up(self) -> tuple[s.Line, Fault] | None:
        """A header that cannot be read comes first: the others may only seem wrong without it."""
        has_players = bool(self.game.players)
        for line in self.game.lines:
            content = line.content
            if isinstance(content, s.Unreadable) and (_stops_play(content) or not has_players):
                if has_players and content.turn:
                    break
                return line, Fault(content.reason, content.span)
            if has_players and (
                type(content) is s.Turn or getattr(content, "kind", "") in ("check", "correct")
            ):
                break
        opened = open_game(self.game)
        if not isinstance(opened, State):
            return opened[0], Fault(opened[1])
        self.start = self.state = opened
        return None

    def _turn(self, line: s.Line, turn: s.Turn) -> Iterator[Fault]:
        state = self.state
        assert state
        faction = turn.faction or _whose(state, turn)
        if faction is None:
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
            if self.state is state:
                return
        yield from self._play(line, turn, faction) if turn.clauses else self._pass(line, faction)

    def _pass(self, line: s.Line, faction: Faction) -> Iterator[Fault]:
        self.unchecked.append((line, "unseen", Reason("unchecked-unseen", faction=faction)))
        yield from self._rule(line, lambda _: Ruling("pass_turn"))

    def _correct(self, lines: list[s.Line]) -> Iterator[tuple[s.Line, Fault]]:
        state, said = self.state, [x.content for x in lines if isinstance(x.content, s.Facts)]
        assert state
        self.unchecked += [(line, "correction", Reason("unchecked-correction")) for line in lines]
        for fault in self._rule(lines[0], lambda state: correction_of(state, said)):
            if not self._doubts.any:
                yield lines[blamed(state, said, fault.reason)], fault
            self._doubts.drop(state, said[0].faction or state.on_turn, None)
            return
        if self._keeps_turns:
            self.played += [(line, state, (), self.played[-1][-1]) for line in lines[1:]]

    def _out_of_order(self, state: State, faction: Faction) -> Iterator[Fault]:
        playing = any(player.faction is faction for player in state.players)
        # Two lines that are swapped are one mistake, although three turns are then out of order.
        if self._turns_out_of_order < 0 or not playing:
            key = "turn.order" if playing else "turn.order/absent"
            yield Fault(_doubted(state, Reason(key, faction=faction, on_turn=state.on_turn)))
        self._turns_out_of_order = 2
        self._lose_turn()
        while playing and self.state and self.state.on_turn is not faction:
            self._lose_turn()
        if not playing:
            self.state = state

    def _play(self, line: s.Line, turn: s.Turn, faction: Faction) -> Iterator[Fault]:
        state, doubts = self.state, self._doubts
        assert state
        if doubts.any:
            doubts.spread(state, faction, turn.clauses)
        outcome = read_turn(state, turn, self._budget)
        if isinstance(outcome, Fault) and self._may_have_missed_a_reshuffle(outcome):
            shuffle = Ruling("correct", position=Position(discards=state.discards + state.deck))
            if not isinstance(again := read_turn(shuffle(state), turn, self._budget), Fault):
                self._go(s.Line(None, number=line.number), [shuffle], again.start)
                outcome = again
        if not isinstance(outcome, Fault):
            self._go(line, outcome.moves, outcome.state)
            return
        if not doubts.excuse_turn(state, faction, outcome.reason):
            yield outcome
        if outcome.reason.key == "turn.section":
            # Nothing else is wrong with the turn, and it may be the previous one that is mistaken.
            self.state = with_any_section(state)
            yield from self._play(line, turn, faction)
            return
        kept = outcome.at and outcome.at.phase in (Phase.BOTTOM, Phase.END)
        whole = not kept or isinstance(
            turn.clauses[min(outcome.clause, len(turn.clauses) - 1)], Moving | Note
        )
        base = outcome.at if outcome.at and not whole else state
        doubts.drop(base, faction, turn.clauses if whole else turn.clauses[outcome.clause :])
        section = section_of(state, faction, turn.clauses)
        self.state = break_off(base, section)

    def _may_have_missed_a_reshuffle(self, fault: Fault) -> bool:
        """Nobody knows which cards went through the hands in a turn that was not written down."""
        unknown = any(cause in ("unseen", "correction") for _, cause, _ in self.unchecked)
        about_cards = fault.reason.key in ("setup.cards/combat", "setup.cards/deck", "combat.hand")
        return unknown and about_cards and bool(self.state and is_between_turns(self.state))

    def _go(self, line: s.Line, steps: Sequence[Move | Ruling], after: State) -> None:
        self._cards.see(line, steps, after)
        if self._keeps_turns and self.state:
            self.played.append((line, self.state, steps, after))
        self.state = after

    def _lose_turn(self) -> None:
        state = self.state
        if state and not state.is_over:
            self._doubts.drop(state, state.on_turn, None)
            self.state = break_off(state, None)

    def _check(self, line: s.Line, said: s.Facts) -> Iterator[Fault]:
        state = self.state
        assert state
        for index, fact in enumerate(said.facts):
            try:
                state = check_fact(state, said.faction, fact, said.facts[:index])
            except BrokenRule as error:
                if not self._doubts.excuse_fact(said.faction, fact):
                    reason = _doubted(state, error.reason, said.faction)
                    yield Fault(reason, said.spans[index] if said.spans else None)
        self._go(line, (), state)

    def _decisions(self, line: s.Line, moves: tuple[Move, ...]) -> Iterator[Fault]:
        for move in moves:
            assert self.state
            try:
                self._go(line, [move], apply(self.state, move))
            except IllegalMove as error:
                if not self._doubts.any:
                    yield Fault(error.reason, move=move, at=self.state)
                return

    def _rule(self, line: s.Line, read: Callable[[State], Ruling]) -> Iterator[Fault]:
        assert self.state
        try:
            ruling = read(self.state)
            if ruling.kind == "call_time" and self._forfeits and not self.state.is_over:
                return self._forfeit()
            self._go(line, [ruling], ruling(self.state))
        except BrokenRule as error:
            yield Fault(error.reason)

    def _forfeit(self) -> None:
        """Who forfeits resigns where the record ends. After another ending, nothing says how."""
        while self._forfeits and self.state:
            line = self._forfeits.pop(0)
            assert isinstance(line.content, s.Header)
            if not self.state.is_over:
                ruling = Ruling("resign", line.content.loser)
                self._go(line, [ruling], ruling(self.state))
            elif self.state.table.resigned is not line.content.loser:
                self.unchecked.append((line, "unread", Reason("read/forfeit-late")))

    def _result(self, claim: s.Setting) -> Iterator[Fault]:
        assert self.state
        try:
            CLAIMS[claim.name](self.state, claim.values)
        except BrokenRule as error:
            if not self._doubts.any:
                yield Fault(_doubted(self.state, error.reason))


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
