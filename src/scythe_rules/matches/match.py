"""A game with its history."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from types import MappingProxyType

import attrs

from ..engine.play import apply, legal_moves
from ..engine.rulings import Ruling
from ..errors import IllegalMove
from ..model.machine import Phase
from ..model.moves import Move, parse_move
from ..model.position import Position, is_between_turns
from ..model.state import State, Who, require_state
from ..model.values import whole
from ..records import syntax as s
from ..records.judging.live import moves_for, require_own
from ..records.recorder import advance, from_moves
from ..records.sharing import record_for
from . import saving

_COMMITTING = (Phase.DIAL, Phase.CARDS)


class Match:
    """A game that goes on, and can be taken back and stored. The states in it stay immutable.

    Args:
        state: Where it starts.
    """

    def __init__(self, state: State) -> None:
        require_state(state)
        self._states = [state]
        self._history: list[Move | Ruling] = []
        #: The dial and cards of a defender who did not wait for the attacker.
        self._sealed: list[Move] = []

    @property
    def start(self) -> State:
        """The state that it started from."""
        return self._states[0]

    @property
    def state(self) -> State:
        """The state now."""
        return self._states[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played so far."""
        return tuple(step for step in self._history if isinstance(step, Move))

    @property
    def history(self) -> tuple[Move | Ruling, ...]:
        """The moves and rulings so far, in order. `push` takes either."""
        return tuple(self._history)

    @property
    def states(self) -> tuple[State, ...]:
        """The state before each step of the history, and then the state now."""
        return tuple(self._states)

    def legal_moves(self, faction: Who) -> tuple[Move, ...]:
        """What a player may push now. In a combat, both sides may have moves."""
        state = self._ahead(faction) or self.state
        return tuple(legal_moves(state)) if state.to_act is state.player(faction).faction else ()

    def _ahead(self, faction: Who) -> State | None:
        """For a defender who may still commit: the game as if the attacker had committed."""
        state = self.state
        if faction is None or not state.combat or state.phase not in _COMMITTING:
            return None
        defender = state.players[state.combat.defender]
        if defender is not state.player(faction) or defender._traits.commits:
            return None
        if state.actor != state.active or len(self._sealed) == len(_COMMITTING):
            return None
        while state.actor == state.active:
            state = apply(state, legal_moves(state)[0])
        return reduce(apply, self._sealed, state)

    def push(self, move: Move | Ruling | str, *, by: Who = None) -> None:
        """Play one move, which may be given as its text, or a ruling.

        A ruling that changes nothing is no step of the history.

        Args:
            move: What to play.
            by: If given, it must be this player's decision. A defender need not wait for the
                attacker: the dial and cards stay sealed, outside the history, until they are due.

        Raises:
            IllegalMove: If it is not legal. Nothing changes.
        """
        step = parse_move(move) if isinstance(move, str) else move
        if by is not None:
            if isinstance(step, Ruling):
                raise TypeError("a ruling is no player's decision: push it without by")
            if ahead := self._ahead(by):
                apply(ahead, step)
                self._sealed.append(step)
                return
            require_own(self.state, step, self.state.player(by).faction)
        after = advance(self.state, step)
        if isinstance(step, Ruling) and after == self.state:
            return
        if isinstance(step, Ruling) and step.position and is_between_turns(after):
            step = attrs.evolve(step, position=Position.from_state(after))
        self._states.append(after)
        self._history.append(step)
        self._unseal()

    def _unseal(self) -> None:
        state, sealed = self.state, self._sealed
        attacker_thinks = state.phase in _COMMITTING and state.actor == state.active
        if attacker_thinks or state.phase is Phase.BRIBE:
            return
        self._sealed = []
        # With unknown cards, the attacker may have shown the last of a value. It is asked again.
        with suppress(IllegalMove):
            for move in sealed if state.phase is Phase.DIAL else ():
                self.push(move)

    def push_turn(self, text: str, *, by: Who = None) -> tuple[Move, ...]:
        """Play a line of the notation, or the texts of moves, and return the moves that it took.

        A refusal changes nothing. It plays to the end of the turn, or stops where the text does and
        the game waits for something that could not be foreseen: a combat, a card that shows, or
        another player's decision. The next call goes on from there.

        Args:
            text: Such as `"trade oil oil at A4; upgrade move to deploy"`.
            by: If given, the text decides for this player alone, and is judged by that player's
                view, so a refusal tells no secret. It stops, whatever follows, where a face-down
                Trap springs or the Factory's cards show, and before it would use a card just drawn.

        Raises:
            IllegalMove: If the text breaks a rule, or names a draw that the seed does not give.
                Its `move` is `end turn` where no single move is at fault.
            UnreadableRecord: If the text cannot be read, or has several readings.
        """
        if not isinstance(text, str):
            raise TypeError(f"push_turn takes text, not {type(text).__name__}")
        faction, ahead = None if by is None else self.state.player(by).faction, self._ahead(by)
        moves = moves_for(ahead or self.state, text, faction)
        for move in moves:
            self.push(move, by=by if ahead else None)
        return tuple(moves)

    def pop(self) -> Move | None:
        """Take back the last step of the history. Returns the move, or None for a ruling.

        Raises:
            IndexError: If there is nothing to take back.
        """
        if not self._history:
            raise IndexError("no move has been played")
        self._states.pop()
        step = self._history.pop()
        self._unseal()
        return step if isinstance(step, Move) else None

    def call_time(self) -> None:
        """As the function `call_time`."""
        self.push(Ruling("call_time"))

    def resign(self, faction: Who) -> None:
        """As the function `resign`."""
        self.push(Ruling("resign", self.state.player(faction).faction))

    def adjust(self, faction: Who, coins: int) -> None:
        """As the function `adjust`."""
        self.push(Ruling("adjust", self.state.player(faction).faction, whole(coins, "coins")))

    def pass_turn(self) -> None:
        """As the function `pass_turn`."""
        self.push(Ruling("pass_turn"))

    def correct(self, position: Position) -> None:
        """As the function `correct`."""
        self.push(Ruling("correct", position=position))

    def record(self, headers: Mapping[str, str] = MappingProxyType({})) -> s.Game:
        """The record of the game so far, secrets included, as `records.from_moves` makes it."""
        return from_moves(self.start, self._history, headers)

    def record_for(self, viewer: Who, headers: Mapping[str, str] = MappingProxyType({})) -> s.Game:
        """The record with only what a faction's player may know, or for None a spectator."""
        return record_for(self.record(headers), viewer, remarks=True)

    def dumps(self) -> str:
        """Text from which `loads` restores the same match, with its secrets and any sealed choice.

        It is a record, unless the notation cannot say the same: then it is lines of JSON.
        """
        with suppress(ValueError):
            text = saving.as_record(self.start, self._history, self._sealed)
            if vars(Match.loads(text)) == vars(self):
                return text
        return saving.as_json(self._states, self._history, self._sealed)

    @classmethod
    def loads(cls, text: str | bytes) -> Match:
        """The match that `dumps` wrote, or that of any one record that is not refused.

        Raises:
            UnreadableRecord: If the text is neither, with the line at fault.
        """
        start, history, sealed = saving.read(text)
        loaded = cls(start)
        for step in history:
            loaded.push(step)
        # If somebody has changed the turn, the sealed choice no longer counts.
        if (state := loaded.state).combat and state.actor == state.active:
            with suppress(IllegalMove):
                for move in sealed:
                    loaded.push(move, by=state.players[state.combat.defender].faction)
        return loaded

    def __repr__(self) -> str:
        return f"<Match of {len(self.moves)} moves: {self.state!r}>"
