"""A replayed record as a series of boards to draw: the setup, each turn, and the fault if any."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import takewhile
from math import inf
from typing import TYPE_CHECKING

import attrs

from .. import Event, apply, events, legal_moves, observe, queries, records
from ..components.names import Faction, Space
from ..event_types import Moved
from ..languages import language
from ..model.machine import Phase
from ..model.moves import Move, Verb
from ..model.state import State
from .captions import name
from .marks import Marks, spaces_of, step_of
from .summaries import summary

if TYPE_CHECKING:
    from ..bots import TurnReview


@attrs.frozen
class Scene:
    #: As a spectator sees it. None when the fault is in the setup, so that there was no board.
    state: State | None
    marks: Marks = attrs.field(factory=Marks)
    #: Whose turn it was, the actions that they took, and what came of those.
    faction: Faction | None = None
    actions: tuple[Move, ...] = ()
    events: tuple[Event, ...] = ()
    #: The record's line, without the number of the round, and its comment.
    text: str = ""
    comment: str = ""
    #: The `correct` lines that follow it.
    corrections: tuple[str, ...] = ()
    fault: records.Verdict | None = None
    #: The key of a sentence on the moment shown, unless that follows a legal turn.
    moment: str = ""
    review: TurnReview | None = None

    def caption(self, lang: str) -> list[str]:
        """For a picture. A legal turn is not quoted, because its line may name a secret."""
        say = language(lang).say
        if self.fault:
            said = [self.text, fault_sentence(self.fault, lang), rule_text(self.fault.rule, lang)]
        else:
            runs = summary(self.events, lang)
            deeds = ((name(who, lang), say("and-then").join(x for x, _ in y)) for who, y in runs)
            said = [" ".join(f"{who} {what}." for who, what in deeds)]
        return [*said, self.moment and say(self.moment)]


def _seen(state: State) -> State:
    return observe(state, None).state


def _decisions(state: State, moves: Iterable[Move], after: State) -> Iterator[tuple[State, Move]]:
    for move in moves:
        # A `check` line may have named a Trap since the last turn, so that no move had to.
        if state.phase is Phase.SPRING and move.verb is not Verb.SPRUNG:
            token = queries.decision(state)
            assert isinstance(token, queries.Token)
            trap = next(x for each in after.players for x in each.traps if x.space is token.space)
            sprung = next(each for each in legal_moves(state) if each.penalty is trap.penalty)
            yield state, sprung
            state = apply(state, sprung)
        yield state, move
        state = apply(state, move)


def turn_scene(before: State, moves: Sequence[Move], after: State) -> Scene:
    decisions = list(_decisions(before, moves, after))
    told = tuple(event for state, move in decisions for event in events(state, move))
    steps = [(x.origin, x.target) for x in told if isinstance(x, Moved)]
    spaces = [getattr(x, "space", None) or getattr(x, "target", None) for x in told]
    on_board = before.board.spaces
    marks = Marks(
        steps=tuple(dict.fromkeys(x for x in steps if x[0] in on_board and x[1] in on_board)),
        spaces=tuple(dict.fromkeys(space for space in spaces if space in on_board)),
    )
    chosen = (move for state, move in decisions if state.phase in (Phase.SECTION, Phase.BOTTOM))
    actions = tuple(x for x in chosen if x.verb not in (Verb.SKIP, Verb.END_TURN)) or (*moves[:1],)
    return Scene(_seen(after), marks, before.on_turn, actions, told)


def _named(text: str) -> tuple[Space, ...]:
    words = set(re.findall(r"\w+", text.upper()))
    return tuple(space for space in Space if space.value in words)


def _refused(verdict: records.Verdict, state: State | None) -> tuple[Space, ...]:
    # No move may name a space, as with a dial or a missing encounter: then find where it happened.
    if verdict.move and (spaces := spaces_of([verdict.move])):
        return spaces
    if verdict.rule and (spaces := _named(verdict.message)):
        return spaces
    decision = state and queries.decision(state)
    if isinstance(decision, queries.FactoryChoice) and state:
        return (state.board.factory,)
    return (decision.space,) if isinstance(decision, queries.Combat | queries.Encounter) else ()


def _corrected(verdict: records.Verdict, written: str) -> tuple[tuple[Space, ...], ...]:
    """Where the message says what is so instead: the wrong spaces, and the right ones."""
    if verdict.rule not in ("record.check", "automa.moves"):
        return ()
    words = Counter(re.findall(r"\w+", verdict.message))
    if verdict.rule == "record.check":
        # That message quotes the claim too.
        words -= Counter(_named(written))
    claimed, actual = _named(written), _named(" ".join(words))
    wrong = tuple(space for space in claimed if space not in actual)
    return wrong, tuple(space for space in actual if space not in claimed)


def _what(move: Move) -> list[object]:
    """What a move puts somewhere, whatever the place and the amount."""
    return [each for each in move.args if not isinstance(each, Space | int)]


def fault_scene(verdict: records.Verdict, before: State | None) -> Scene:
    state, move = verdict.at or verdict.state, verdict.move
    refused, named = _refused(verdict, state), verdict.source[slice(*verdict.span or (0, 0))]
    legal = legal_moves(verdict.at) if verdict.at and verdict.rule else ()
    alike = [x for x in legal if move and x.verb is move.verb]
    allowed = spaces_of([x for x in alike if move and _what(x) == _what(move)] if alike else legal)
    outlined = () if refused or allowed else _named(named)
    if refused and {*refused} <= {*spaces_of(alike)}:
        # The space is right and the rest wrong, as with a second Monument: no other is better.
        outlined, refused, allowed = refused, (), ()
    if any(corrected := _corrected(verdict, named)):
        outlined, (refused, allowed) = (), corrected
    marks = Marks(
        spaces=outlined,
        allowed=tuple(space for space in allowed if space not in refused),
        refused=refused,
        refused_step=step_of(state, move) if state and move else None,
    )
    seen = state and _seen(state)
    moment = ""
    if seen and before and seen != before:
        moment = "turn-whole" if seen.turn > before.turn else "turn-midway"
    return Scene(seen, marks, text=verdict.source, fault=verdict, moment=moment)


def _settings(game: records.Game, name: str) -> list[records.syntax.Setting]:
    contents = (line.content for line in game.lines)
    return [x for x in contents if isinstance(x, records.syntax.Setting) and x.name == name]


def _without_guesses(scene: Scene, last: State, stated: Container[Faction | None]) -> Scene:
    """To judge a record that does not name a mat's abilities, any that fit were assumed."""
    if scene.state is None or all(x.faction in stated for x in last.players if x.slots):
        return scene
    players = tuple(
        now if now.faction in stated or not now.slots else attrs.evolve(now, slots=then.abilities)
        for now, then in zip(scene.state.players, last.players, strict=True)
    )
    return attrs.evolve(scene, state=attrs.evolve(scene.state, players=players))


def scenes_of(replay: records.Replay) -> list[Scene]:
    """The scene with index N shows the board after N turns. A fault or half a turn is last."""
    verdict, lines = replay.verdict, replay.game.lines
    if replay.start is None or verdict.state is None:
        return [fault_scene(verdict, None)]
    scenes = [Scene(replay.start)]
    for turn in replay.turns:
        scene = turn_scene(turn.before, turn.moves, turn.state)
        text = re.sub(r"^\d+\. ", "", turn.text)
        scenes.append(attrs.evolve(scene, text=text, comment=turn.comment))
    last, unfinished = verdict.state, _settings(replay.game, "unfinished-turn")
    if unfinished:
        above = takewhile(lambda line: line.content is not unfinished[0], lines)
        last = records.replay(records.Game(tuple(above))).verdict.state or last
    # What is corrected or ruled after a turn shows with that turn.
    starts = [
        0,
        *(turn.line for turn in replay.turns),
        (verdict.is_refused and verdict.line) or inf,
    ]
    for n, state in enumerate([*(turn.before for turn in replay.turns), last]):
        after = (x for x in lines if starts[n] < x.number < starts[n + 1])
        said = [x for x in after if getattr(x.content, "kind", "") == "correct"]
        corrections = records.dumps(records.Game(tuple(said))).split("\n") if said else ()
        scenes[n] = attrs.evolve(
            scenes[n], state=_seen(state), corrections=tuple(filter(None, corrections))
        )
    if unfinished and not verdict.is_refused:
        scene = turn_scene(last, unfinished[0].values, verdict.state)
        scenes.append(attrs.evolve(scene, moment="turn-midway"))
    scenes += [fault_scene(verdict, scenes[-1].state)] if verdict.is_refused else []
    stated = [line.faction for line in _settings(replay.game, "slots")]
    return [_without_guesses(each, verdict.at or verdict.state, stated) for each in scenes]


def fault_heading(verdict: records.Verdict, lang: str) -> str:
    say = language(lang).say
    kind = say(f"fault-{verdict.verdict}")
    return say("fault-at", kind=kind, line=verdict.line) if verdict.line else kind


def fault_sentence(verdict: records.Verdict, lang: str) -> str:
    said = language(lang).say("labelled", label=fault_heading(verdict, lang), text=verdict.message)
    return f"{said} [{verdict.rule}]" if verdict.rule else said


def rule_text(rule: str | None, lang: str) -> str:
    """The rule that is broken. One from outside the package may have no text."""
    key = f"about-{rule}"
    return language(lang).say(key) if key in language("en").messages else ""
