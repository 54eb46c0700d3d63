"""The choices that are one move each. Reading, writing and judging all go by `PLAIN`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import attrs

from ...model.agenda import Job
from ...model.moves import Verb
from ...notation.syntax import Plain
from ...notation.words import ABILITIES, ASSETS, BOTTOMS, BOXES, FACTIONS, STRUCTURES, Words


@attrs.frozen
class Form:
    verb: Verb
    #: The gain that it answers.
    job: Job
    #: In clean notation, and as it is read after its first word: the move's arguments but a place.
    text: str
    details: Callable[[Words], tuple[Any, ...]]
    #: Whether the move's last argument is a territory, which a record may leave out.
    placed: bool = False

    def parse(self, words: Words) -> Plain:
        return Plain(self.verb, self.details(words), words.maybe_at() if self.placed else None)

    def of_move(self, args: tuple[Any, ...]) -> Plain:
        return Plain(self.verb, args[:-1], args[-1]) if self.placed else Plain(self.verb, args)


def _upgrade(words: Words) -> tuple[Any, ...]:
    words.accept("from")
    if words.word in ("bolster", "trade") and words.ahead() in BOXES:
        words.advance()
    box = words.one_of(BOXES, "box")
    words.accept_any("to", "at", "for", "-", ",", "/")
    return box, words.one_of(BOTTOMS, "bottom")


def _deploy(words: Words) -> tuple[Any, ...]:
    words.accept("mech")
    words.accept("with")
    words.unbracket()
    ability = words.one_of(ABILITIES, "ability")
    words.accept("mech")
    return (ability,)


def _build(words: Words) -> tuple[Any, ...]:
    words.accept("structure")
    words.unbracket()
    return (words.one_of(STRUCTURES, "structure"),)


def _enlist(words: Words) -> tuple[Any, ...]:
    if words.word == "enlist" and (words.ahead() in BOTTOMS or words.ahead() == "("):
        words.advance()  # "enlist recruit upgrade"
        words.unbracket()
    recruit = words.one_of(BOTTOMS, "bottom")
    words.accept_any("for", "to", "-", ",", "/")
    words.accept("2")
    words.accept("from")
    return recruit, words.one_of(ASSETS, "asset")


def _look(words: Words) -> tuple[Any, ...]:
    words.accept("at")
    return (words.one_of(FACTIONS, "faction"),)


PLAIN = {
    form.verb: form
    for form in (
        Form(Verb.UPGRADE, Job.UPGRADE, "upgrade {} to {}", _upgrade),
        Form(Verb.DEPLOY, Job.DEPLOY, "deploy {}", _deploy, placed=True),
        Form(Verb.BUILD, Job.BUILD, "build {}", _build, placed=True),
        Form(Verb.ENLIST, Job.ENLIST, "enlist {} for {}", _enlist),
        Form(Verb.LOOK, Job.LOOK, "look {}", _look),
    )
}
