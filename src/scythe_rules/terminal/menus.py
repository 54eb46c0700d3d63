"""The question that a decision asks, and its numbered answers. Made from a fair view alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from ..engine.play import apply, legal_moves
from ..engine.views import Observation
from ..errors import Reason
from ..model.agenda import Job
from ..model.machine import Phase
from ..model.moves import PASS, Move, Verb
from ..model.state import State
from ..printed import ENCOUNTER_CARDS, VILLAGES
from ..render import words
from ..rules import production
from ..rules.fighting import combat
from . import labels, phrases
from .console import wrapped


@attrs.frozen
class Entry:
    key: str
    label: str
    #: What it plays, or else the further question that it leads to.
    moves: tuple[Move, ...] = ()
    further: Menu | None = None


@attrs.frozen
class Menu:
    question: str
    entries: tuple[Entry, ...]

    def text(self) -> str:
        lines = [wrapped(line, "", 2) for line in self.question.split("\n")]
        width = max(2, *(len(entry.key) for entry in self.entries)) + 2
        return "\n".join(lines + [wrapped(x.label, f"{x.key:>{width}}  ") for x in self.entries])

    def moves(self) -> Iterator[Move]:
        for entry in self.entries:
            yield from entry.further.moves() if entry.further else entry.moves


def worth_offering(view: Observation, *, everything: bool) -> Sequence[Move]:
    """`sensible_moves` keeps cargo and production in one order. A person may go in any."""
    state, legal = view.state, view.legal_moves
    if everything or state.phase in (Phase.STEP, Phase.AIRLIFT):
        return legal
    if state.phase is Phase.PRODUCE:
        return _production(view)
    shares = [move.args[0] for move in legal if move.verb is Verb.PAY]
    if len(shares) == len(legal) and sum(shares) == state.agenda[0].amount:
        return legal[:1]  # All of them have to pay, so the order is no choice.
    return view.sensible_moves


def _production(view: Observation) -> Sequence[Move]:
    """In full, but for villages. If every territory can produce, there is nothing to ask."""
    state, legal = view.state, view.legal_moves
    player = state.player(view.faction)
    fullest = {move.args[1]: move for move in legal if move is not PASS}
    counted = [space for space in fullest if not space.bit & production.working_mill(player)]
    villages = [move for move in legal if move is not PASS and move.args[1].bit & VILLAGES]
    if villages:
        return [move for move in legal if move in (*fullest.values(), *villages, PASS)]
    moves = list(fullest.values()) or [PASS]
    return moves if len(counted) > state.agenda[0].amount else moves[:1]


def _combat(state: State) -> str:
    assert state.combat
    fight, sides = state.combat, []
    for seat, role in ((state.active, "attacks"), (fight.defender, "defends")):
        player = state.players[seat]
        most = min(len(player.hand), combat.card_limit(state, player, fight.space))
        sides.append(
            f"{words.title(player.faction)} {role} with {player.power} power "
            f"and can play {words.several(most, 'card')}."
        )
    return f"Combat on {phrases.site(state, fight.space)}.\n{' '.join(sides)}"


def _question(view: Observation) -> str:
    state, player = view.state, view.state.player(view.faction)
    now, job = state.movement, state.agenda[0] if state.agenda else None
    load = f", loaded with {phrases.counted(now.cargo)}," if now and now.cargo else ""
    match state.phase:
        case Phase.SECTION:
            return "Which action do you take?"
        case Phase.BOTTOM | Phase.END:
            return "Anything more this turn?"
        case Phase.MOVE if now:
            return f"Which unit moves? You may move {words.several(now.units_left, 'more unit')}."
        case Phase.STEP if now and now.mover:
            return f"Where does the {now.mover.unit} on {phrases.place(now.mover.at)}{load} go?"
        case Phase.AIRLIFT:
            return f"Where does the airlift{load} go?" if load else "What does the airlift take?"
        case Phase.DIAL:
            return (
                f"{_combat(state)}\nYour combat cards: {phrases.values(player.hand)}. "
                "The higher sum wins, and the attacker wins a tie.\nHow much power do you spend?"
            )
        case Phase.CARDS:
            return "Which combat cards do you add?"
        case Phase.ABILITY:
            return f"{_combat(state)}\nDo you use your ability?"
        case Phase.ENCOUNTER if job:
            barred = [
                f"Not open to you: {phrases.deal(deal)}."
                for number, deal in enumerate(ENCOUNTER_CARDS[job.card], 1)
                if (number,) not in [move.args for move in view.legal_moves]
            ]
            head = f"Encounter {job.card} on {player.character}."
            return "\n".join([head, *barred, "Which option do you take?"])
        case Phase.PRODUCE if job:
            return f"Where do you produce? Territories left: {job.amount}."
        case Phase.PLACE if job:
            return f"Where do you put {phrases.counted(job.kinds or ['worker'])}?"
        case Phase.PAY if job and job.job is Job.PAY and len(job.kinds) == 1:
            return f"How do you pay {job.amount} {job.kinds[0]}?"
    task = Reason(f"phase-{state.phase}").text()
    return f"{task[0].upper()}{task[1:]}:"


def _whole_load(state: State) -> tuple[Move, ...]:
    loads: list[Move] = []
    while load := next((m for m in legal_moves(state) if m.verb is Verb.LOAD), None):
        loads.append(load)
        state = apply(state, load)
    return tuple(loads)


def _own_key(move: Move) -> str:
    """To type 3 and spend 2 power, or play a 4, would be a nasty surprise."""
    if move.verb in (Verb.DIAL, Verb.PLAY, Verb.TAKE_FACTORY):
        return "+".join(map(str, move.args)) or "0"
    return ""


def _numbered(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    return tuple(attrs.evolve(entry, key=entry.key or str(n)) for n, entry in enumerate(entries, 1))


def menu(view: Observation, moves: Sequence[Move]) -> Menu:
    state, player = view.state, view.state.player(view.faction)
    entries: list[Entry] = []
    halves: dict[str, list[Entry]] = {}
    for move in moves:
        if move.verb in labels.IN_TWO_PARTS:
            first, second = labels.parts(state, player, move)
            halves.setdefault(first, []).append(Entry("", second, (move,)))
        else:
            entries.append(Entry(_own_key(move), labels.label(state, player, move), (move,)))
    if len(loads := _whole_load(state)) > 1:
        cargo = phrases.counted(move.args[0] for move in loads)
        entries.append(Entry("", f"load everything: {cargo}", loads))
    pairs = [
        Entry("", f"{first}; {rest[0].label}", rest[0].moves)
        if len(rest) == 1
        else Entry("", first, further=Menu(f"You {first}. And:", _numbered(rest)))
        for first, rest in halves.items()
    ]
    return Menu(_question(view), _numbered(pairs + entries))
