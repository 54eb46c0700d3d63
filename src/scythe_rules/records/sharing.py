"""A record with only what one viewer may know. Each line is written anew from a view."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

import attrs

from ..components.names import Faction
from ..engine.play import apply, events, offered
from ..engine.views import observe
from ..model.machine import Phase
from ..model.moves import Move, Verb, move_of
from ..model.state import State, Who, seat_of
from ..notation.asides import UNNAMED
from ..notation.entries import FACTS, Fact
from ..notation.turns import transcribe_turn
from . import syntax as s
from .judging.referee import Referee
from .judging.rulings import APART, CLAIMS
from .recorder import unfinished

#: The notation does not say in what order a cargo was loaded, nor what a defender has committed
#: ahead of the attacker. These comments do, by the numbers of the moves.
NUMBERED = re.compile(r"#\s*(order|sealed)((?: -?[0-9]{1,6})+)")
#: A seed gives away every card, whoever wrote it down.
_SEED = re.compile(r"\b(seed|graine)\b\W{0,3}[0-9]", re.IGNORECASE)
#: The free headers that say nothing of the play.
_HARMLESS = ("names", "noms", "date", "venue", "event", "forfeit")
_MISSED = f"# {s.NOT_READ}"


def record_for(game: s.Game, viewer: Who, *, remarks: bool = False) -> s.Game:
    """The record, as far as it is legal, with only what a viewer may know of it.

    Args:
        game: One game from `loads`, `read` or `from_moves`.
        viewer: A faction in the game, or None for a spectator.
        remarks: Whether to keep the comments, notes and unread lines, whatever they give away.
            One that names a seed never stays.

    Raises:
        ValueError: If the viewer is not in the game.
    """
    if not isinstance(game, s.Game):
        raise TypeError(f"expected a Game from loads or read, not {type(game).__name__}")
    if viewer is not None and Faction(viewer) not in dict(game.players):
        raise ValueError(f"{viewer} is not in this game")
    referee = Referee(game)
    is_legal, played = next(referee.faults(), None) is None, defaultdict(list)
    for line, before, steps, after in referee.played:
        played[id(line)].append((before, [x for x in steps if isinstance(x, Move)], after))
    start, last, lines = referee.start, referee.state, list[s.Line]()
    for line in game.lines:
        content, parts = line.content, played[id(line)]
        if parts:
            moves = [move for _, some, _ in parts for move in some]
            contents = _played(content, parts[0][0], moves, parts[-1][2], viewer)
        elif line.sets_up:
            contents = _set_up(content, start, last, viewer) if start and last else []
        elif isinstance(content, s.Turn | s.Facts | s.Setting | s.Unreadable):
            contents = [content] * (is_legal and getattr(content, "name", "") in CLAIMS)
        elif isinstance(content, s.Players):
            contents = [content]
        else:
            lines += _remark(line, remarks)
            continue
        comment = (
            line.comment if line.comment == APART or (remarks and _is_safe(line.comment)) else ""
        )
        comment = comment or _MISSED * line.has_unread_comment
        lines += [s.Line(each, comment, line.number) for each in contents]
    return s.Game(tuple(lines))


def _is_safe(text: str) -> bool:
    return not _SEED.search(text) and not NUMBERED.search(text)


def _remark(line: s.Line, remarks: bool) -> list[s.Line]:
    content = line.content
    if isinstance(content, s.Header):
        stays = (remarks or content.name.lower() in _HARMLESS) and _is_safe(content.text)
        comment = line.comment if remarks and _is_safe(line.comment) else ""
        return [s.Line(content, comment, line.number)] * stays
    if remarks and _is_safe(line.source):
        return [line]
    # What was not read is still missed by the verdict.
    is_unread = type(content) is s.Unread or line.has_unread_comment
    return [s.Line(None, _MISSED, line.number)] * is_unread


def _set_up(content: s.Content, start: State, last: State, viewer: Who) -> list[s.Content]:
    if isinstance(content, s.Facts):
        return _facts(content, start, viewer)
    # A solo opponent takes its card unseen, and the first offer would give it away.
    knows = any(observe(last, viewer).state.factory_offer) and not last.rules.automata
    return [content] if knows or getattr(content, "name", "") != "factory" else []


def _played(
    content: s.Content, before: State, moves: list[Move], after: State, viewer: Who
) -> list[s.Content]:
    if isinstance(content, s.Facts):
        return _facts(content, after, viewer)
    if not moves:
        return [content]
    view = observe(before, viewer).state
    if isinstance(content, s.Turn):
        clauses = transcribe_turn(view, [*_seen(before, moves, view, viewer)])
        return [s.Turn(content.round, before.on_turn, clauses)]
    # It stops before a dial that is still sealed.
    states = [*accumulate(moves, apply, initial=before)]
    while moves and observe(states[len(moves)], viewer).state.combat != states[len(moves)].combat:
        moves = moves[:-1]
    return [line.content for line in unfinished([*_seen(before, moves, view, viewer)])]


def _seen(state: State, moves: Sequence[Move], view: State, viewer: Who) -> Iterator[Move]:
    """The same play on a view. A card goes unnamed where its name adds nothing to the events."""
    for move in moves:
        state, blind = apply(state, move), next((x for x in offered(view) if x in UNNAMED), move)
        if move not in offered(view) or events(view, blind, viewer) == events(view, move, viewer):
            move = blind
        yield move
        view = apply(view, move)
        if view.phase is Phase.SPRING is not state.phase:
            traps = state.players[view.agenda[0].seat].traps
            (penalty,) = (trap.penalty for trap in traps if trap.space is view.agenda[0].space)
            yield (move := move_of(Verb.SPRUNG, penalty))
            view = apply(view, move)


def _facts(line: s.Facts, state: State, viewer: Who) -> list[s.Content]:
    """A fact that the view does not share gives way to what the view has."""
    view, facts = observe(state, viewer).state, list[Fact]()
    for fact in line.facts:
        form, seat = FACTS[fact.name], seat_of(state, line.faction or state.on_turn)
        if (
            not line.faction
            or not fact.values
            or (seen := form.stated(view, seat)) == form.stated(state, seat)
        ):
            facts.append(fact)
        elif line.kind != "deal":
            facts += seen
    return [attrs.evolve(line, facts=(*dict.fromkeys(facts),), spans=())] if facts else []
