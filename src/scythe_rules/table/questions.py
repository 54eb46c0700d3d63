"""What is asked now, of whom, and with which buttons."""

import re
from collections.abc import Iterator, Sequence

import attrs

import scythe_rules as sr

from .. import Phase, queries, records
from ..render import captions
from . import choices, moving
from .game import Game
from .mat import is_on_mat, mat
from .routine import worth_offering
from .words import Json, Words, button, tap


@attrs.frozen
class Question:
    game: Game
    say: Words
    #: The details of a move that are chosen so far.
    keys: list[str]
    #: Of several people at one device, the one who has said that they hold it.
    holder: str
    #: Whether every decision is asked, with every legal move.
    every: bool

    @property
    def viewer(self) -> sr.Faction | None:
        """Whose secrets may show."""
        people, to_act = self.game.people, self.game.state.to_act
        if self.game.is_recorded:
            return None
        return people[0] if len(people) == 1 else to_act if to_act == self.holder else None

    def person(self, faction: sr.Faction) -> str:
        name = self.game.names.get(faction)
        return f"{name} ({self.say.name(faction)})" if name else self.say.name(faction)

    def mending(self, fault: records.Verdict) -> Json:
        say, at = self.say, {"line": fault.line}
        buttons = [button(say("drop-line"), at | {"do": "drop"}, row="first")]
        if re.match(rf"(?i)(\S*\d\S* )?({'|'.join(sr.Faction.every())}):", fault.source):
            buttons = [
                button(say("enter-again"), at | {"do": "change"}, row="first"),
                button(say("stand"), at | {"do": "drop", "kind": "stand"}, row="last"),
            ]
        return {"prompt": say("fault"), "buttons": buttons, "fault": True}

    def asked(self, view: sr.State) -> Json:
        game, say, state = self.game, self.say, self.game.state
        now, automa = queries.decision(view), queries.automa(state)
        drawer = automa.faction if automa and isinstance(now, queries.AutomaDraw) else state.on_turn
        who = self.person(faction := state.to_act or drawer)
        if state.is_over:
            won, *why = captions.outcome(state, say.lang, game.names)
            replay = button(say("replay"), {"do": "replay"}, row="first")
            return {"prompt": won, "notes": why, "buttons": [replay], "over": True}
        if not game.is_recorded and state.to_act not in game.people:
            return {"prompt": say("thinking", who=who), "next": {"do": "go"}}
        if not game.is_recorded and not self.viewer:
            mine = button(say("i-am", who=who), {"holder": faction}, row="first")
            return {"prompt": say("hand-over", who=who), "buttons": [mine]}
        legal = sr.legal_moves(state)
        worth = legal if self.every else worth_offering(state)
        fitting = choices.matching(worth, self.keys) or worth
        placing = (x for x in fitting if hasattr(x, "space") and x.verb is not sr.Verb.PICK)
        return {
            "who": who,
            "class": f"f{faction.number}",
            "prompt": self._prompt(now),
            "notes": [*self._notes(view, now)],
            "mat": [*mat(view, worth, say)],
            "buttons": [*self._buttons(view, now, worth), *self._extras(now)],
            "others": [choices.described(x, view, say) for x in legal if x not in worth],
            "open": len(worth) == 1,
            # What a tap would mean on a space that is not lit.
            "like": next((str(x).replace(x.space, "{}") for x in placing), None),
        }

    def _buttons(
        self, view: sr.State, now: queries.Decision, worth: Sequence[sr.Move]
    ) -> Iterator[Json]:
        if isinstance(now, queries.Step) and not self.every:
            yield from moving.step_buttons(self.game, now, self.keys, self.say)
            return
        rest = [move for move in worth if not is_on_mat(move, view)]
        if not self.every:
            rest = [move for move in rest if move.verb is not sr.Verb.PICK]
            yield from moving.picks(self.game.state, self.say)
        yield from choices.buttons(rest, self.keys, view, self.say)
        for move in (sr.parse_move(f"option {n}") for n in (1, 2, 3)):
            if now.phase is Phase.ENCOUNTER and move not in worth:
                yield choices.described(move, view, self.say) | {"row": "list", "lit": False}

    def _extras(self, now: queries.Decision) -> Iterator[Json]:
        game, say = self.game, self.say
        if isinstance(now, queries.AutomaDraw) and now.what in ("turn", "dial"):
            yield button(say("draw"), {"do": "draw"}, row="first")
        if game.aside:
            yield button(say("keep-turn"), {"do": "keep"}, row="small")
        if game.is_recorded and not game.moves and game.is_set_up:
            # The table ends a turn by itself, and cannot know that an objective was still to show.
            for last in game.turns[-1:] if not (game.is_ruled or game.aside) else ():
                if last.moves and (faction := last.before.on_turn) in game.people:
                    yield button(say("reopen", faction=faction), tap(back=1), row="small")
            yield button(say("missed"), {"do": "correct", "kind": "stand"}, row="small")

    def _prompt(self, now: queries.Decision) -> str:
        say = self.say
        match now:
            case queries.Payment(kinds=(kind,)):
                return say("ask-pay", goods=say.library(f"amount-{kind}", count=now.owed))
            case queries.Gain(phase=Phase.PRODUCE | Phase.RESOURCES):
                return say(f"ask-{now.phase}", count=now.offers[0].amount)
            case queries.AutomaDraw(what="turn" | "dial" | "play"):
                return say(f"ask-automa-{now.what}")
        if now.phase in (Phase.SECTION, Phase.MOVE, Phase.STEP, Phase.REVEAL, Phase.BOTTOM):
            return say(f"ask-{now.phase}", now=now)
        return say.library(f"phase-{now.phase}")

    def _notes(self, view: sr.State, now: queries.Decision) -> Iterator[str]:
        if self.game.aside:
            yield self.say("changing", line=self.game.aside[0])
        if isinstance(now, queries.Combat):
            sides = map(view.player, (now.attacker, now.defender))
            attacker, defender = (self.say("side", side=x, cards=len(x.hand)) for x in sides)
            yield self.say("combat", space=now.space, attacker=attacker, defender=defender)
