"""A replayed record as a series of boards to draw: the setup, each turn, and the fault if any."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import accumulate, takewhile
from math import inf
from typing import TYPE_CHECKING

import attrs

import scythe_rules as sr

from .. import Faction, Move, Phase, Space, State, Verb, event_types, queries, records
from .marks import Marks, spaces_of, step_of
from .summaries import HIGHLIGHTS, summary
from .words import Words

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
    events: tuple[sr.Event, ...] = ()
    #: The record's line without the number of the round, its comment, and any corrections after it.
    text: str = ""
    comment: str = ""
    corrections: tuple[str, ...] = ()
    fault: records.Verdict | None = None
    #: The key of a sentence on the moment shown, unless that follows a legal turn.
    moment: str = ""
    review: "TurnReview | None" = None

    @property
    def highlights(self) -> list[tuple[str, Faction | None]]:
        """The shapes that mark it in the list and on the charts, and whose each is."""
        if self.fault:
            return [("refused", None)]
        found = [(HIGHLIGHTS[type(x)], x.faction) for x in self.events if type(x) in HIGHLIGHTS]
        found += [("mistake", self.review.faction)] if self.review and self.review.better else []
        return [*found, ("end", None)] if self.state and self.state.is_over else [*found]

    @property
    def focus(self) -> Space | None:
        """Where the magnifier looks if it cannot show all the marks. A base comes last."""
        fought = [x.space for x in self.events if isinstance(x, event_types.CombatWon)]
        spaces = (*self.marks.refused, *fought, *self.marks.spaces, *self.marks.allowed)
        return min(spaces, key=lambda space: space.endswith("base"), default=None)

    def caption(self, say: Words) -> list[str]:
        """For a picture. A legal turn is not quoted, because its line may name a secret."""
        if self.fault:
            said = [self.text, fault_sentence(self.fault, say.lang), say.rule(self.fault.rule)]
        else:
            runs = ((who, [x for x, _ in deeds]) for who, deeds in summary(self.events, say))
            said = [" ".join(f"{say.name(who)} {say('and-then').join(x)}." for who, x in runs)]
        return [*said, self.moment and say(self.moment)]


def _seen(state: State) -> State:
    return sr.observe(state, None).state


def turn_scene(before: State, moves: Sequence[Move], after: State) -> Scene:
    decisions = list(zip(accumulate(moves[:-1], sr.apply, initial=before), moves, strict=False))
    told = tuple(event for state, move in decisions for event in sr.events(state, move))
    steps = [(x.origin, x.target) for x in told if isinstance(x, event_types.Moved)]
    spaces = [getattr(x, "space", None) or getattr(x, "target", None) for x in told]
    on_board = before.board.spaces
    marks = Marks(
        steps=tuple(dict.fromkeys(x for x in steps if x[0] in on_board and x[1] in on_board)),
        spaces=tuple(dict.fromkeys(space for space in spaces if space in on_board)),
    )
    chosen = (move for state, move in decisions if state.phase in (Phase.SECTION, Phase.BOTTOM))
    actions = tuple(x for x in chosen if x.verb not in (Verb.SKIP, Verb.END_TURN)) or (*moves[:1],)
    return Scene(_seen(after), marks, before.on_turn, actions, told)


def _named(text: str) -> Counter[Space]:
    words = re.findall(r"\w+", text.upper())
    return Counter(space for space in Space for word in words if word == space)


def _refused(verdict: records.Verdict, state: State | None) -> tuple[Space, ...]:
    # No move may name a space, as with a dial or a missing encounter: then find where it happened.
    if verdict.move and (spaces := spaces_of([verdict.move])):
        return spaces
    if verdict.rule and _named(verdict.message):
        return tuple(_named(verdict.message))
    decision = state and queries.decision(state)
    if isinstance(decision, queries.FactoryChoice) and state:
        return (state.board.factory,)
    return (decision.space,) if isinstance(decision, queries.Combat | queries.Encounter) else ()


def _what(move: Move) -> list[object]:
    """What a move puts somewhere, whatever the place and the amount."""
    return [each for each in move.args if not isinstance(each, Space | int)]


def _fault_marks(verdict: records.Verdict, state: State | None) -> Marks:
    move, written = verdict.move, _named(verdict.source[slice(*verdict.span or (0, 0))])
    if verdict.rule in ("record.check", "automa.moves"):
        # The message says what is so instead. That of a check quotes the claim too.
        actual = _named(verdict.message) - (
            written if verdict.rule == "record.check" else Counter()
        )
        if written.keys() != actual.keys():
            wrong = tuple(space for space in written if space not in actual)
            return Marks(refused=wrong, allowed=tuple(x for x in actual if x not in written))
    refused = _refused(verdict, state)
    legal = sr.legal_moves(verdict.at) if verdict.at and verdict.rule else ()
    alike = [x for x in legal if move and x.verb is move.verb]
    if refused and {*refused} <= {*spaces_of(alike)}:
        # The space is right and the rest wrong, as with a second Monument: no other is better.
        return Marks(spaces=refused)
    allowed = spaces_of([x for x in alike if move and _what(x) == _what(move)] if alike else legal)
    better = tuple(space for space in allowed if space not in refused)
    outlined = () if refused or allowed else tuple(written)
    return Marks((), outlined, better, refused, step_of(state, move))


def fault_scene(verdict: records.Verdict, before: State | None) -> Scene:
    state, moment = verdict.at or verdict.state, ""
    seen = state and _seen(state)
    if seen and before and seen != _seen(before):
        moment = "turn-whole" if seen.turn > before.turn else "turn-midway"
    marks = _fault_marks(verdict, state)
    return Scene(seen, marks, text=verdict.source, fault=verdict, moment=moment)


def fault_heading(verdict: records.Verdict, say: Words) -> str:
    kind = say(f"fault-{verdict.verdict}")
    return say("fault-at", kind=kind, line=verdict.line) if verdict.line else kind


def fault_sentence(verdict: records.Verdict, lang: str) -> str:
    say = Words(lang)
    said = say("labelled", label=fault_heading(verdict, say), text=verdict.message)
    return f"{said} [{verdict.rule}]" if verdict.rule else said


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


def scenes_of(replay: records.Replay, review: "Iterable[TurnReview]" = ()) -> list[Scene]:
    """The scene with index N shows the board after N turns. A fault or half a turn is last."""
    verdict, lines, turns = replay.verdict, replay.game.lines, replay.turns
    if replay.start is None or verdict.state is None:
        return [fault_scene(verdict, None)]
    last, unfinished = verdict.state, _settings(replay.game, "unfinished-turn")
    if unfinished:
        above = takewhile(lambda line: line.content is not unfinished[0], lines)
        last = records.replay(records.Game(tuple(above))).verdict.state or last
    # What is corrected or ruled after a turn shows with that turn.
    rests, reviews = [*(turn.before for turn in turns), last], iter(review)
    scenes = [Scene(_seen(rests[0]))]
    for turn, rest in zip(turns, rests[1:], strict=True):
        scene, text = turn_scene(turn.before, turn.moves, rest), re.sub(r"^\d+\. ", "", turn.text)
        told = attrs.evolve(scene, text=text, comment=turn.comment, review=next(reviews, None))
        scenes.append(told)
    stop = verdict.line if verdict.is_refused else None
    for line in takewhile(lambda x: x.number < (stop or inf), lines):
        if getattr(line.content, "kind", "") == "correct":
            n, said = sum(x.line < line.number for x in turns), records.dumps(records.Game((line,)))
            scenes[n] = attrs.evolve(scenes[n], corrections=(*scenes[n].corrections, said.strip()))
    if verdict.is_refused:
        scenes.append(fault_scene(verdict, last))
    elif unfinished:
        scene = turn_scene(last, unfinished[0].values, verdict.state)
        scenes.append(attrs.evolve(scene, moment="turn-midway"))
    stated = [line.faction for line in _settings(replay.game, "slots")]
    return [_without_guesses(each, verdict.at or verdict.state, stated) for each in scenes]


def has_secrets(verdict: records.Verdict) -> bool:
    """Whether the game still runs, and its record names something that lies face down."""
    state = verdict.at or verdict.state
    if state is None or verdict.finished:
        return False
    own, seen = ((x.players, x.factory_offer, queries.decision(x)) for x in (state, _seen(state)))
    return queries.draws(state) is not sr.Chance.UNKNOWN or own != seen


def for_spectators(replay: records.Replay, lang: str) -> records.Replay:
    """With only what a spectator may know, for as long as the game runs."""
    verdict = replay.verdict
    if verdict.finished or verdict.state is None:
        return replay
    # Where a record names secrets, its comments may well be about them.
    game = records.record_for(replay.game, None, remarks=not has_secrets(verdict))
    seen = records.replay(game, lang)
    if not verdict.is_refused:
        return seen
    # The rest of the line at fault may name a card, and so may the reason for the refusal.
    start, end = verdict.span or (0, 0)
    source = verdict.source[:end] if verdict.rule and end else verdict.source
    fault = attrs.evolve(verdict, source=source, unchecked=seen.verdict.unchecked)
    if has_secrets(verdict):
        at_fault = [line for line in replay.game.lines if line.number == verdict.line]
        again = records.replay(records.Game((*game.lines, *at_fault)), lang).verdict
        if not again.is_refused or again.rule != verdict.rule:
            why = Words(lang).rule(verdict.rule)
            again = attrs.evolve(fault, message=why, allowed=(), move=None, at=None)
        fault = attrs.evolve(again, source=verdict.source[start:end], span=None)
    return attrs.evolve(seen, verdict=attrs.evolve(fault, state=seen.verdict.state))
