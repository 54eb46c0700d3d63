"""What is asked now, of whom, and with which buttons."""

import re
from collections.abc import Iterator, Sequence

import attrs

import scythe_rules as sr

from .. import Phase, Verb, queries, records
from ..render import captions
from ..render.words import Words, opening
from . import choices, moving
from .controls import Json, button, tap
from .game import Game

_ON_THE_MAT = (Verb.TOP, Verb.GAIN, Verb.SKIP, Verb.BOTTOM)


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

    def mending(self, record: records.Game, fault: records.Verdict) -> Json:
        say, source = self.say, fault.source

        def edit(key: str, line: int | None, text: str, row: str, **looks: str) -> Json:
            return button(say(key), {"do": "edit", "line": line, "text": text}, row, **looks)

        buttons = [edit("table-drop-line", fault.line, f"# {source}", "first")]
        if re.match(rf"(?i)(\S*\d\S* )?({'|'.join(sr.Faction.every())}):", source):
            again = button(say("table-enter-again"), {"do": "change", "line": fault.line})
            stand = edit("table-stand", fault.line, f"{self.game.missed}  # {source}", "last")
            buttons = [again, stand]
        if repair := records.repair(record, say.lang):
            text = "\n".join([repair.text, *self.game.text.split("\n")[repair.line - 1 :][:1]])
            buttons.append(edit("table-repair", repair.line, text, "list", detail=repair.text))
        return {"prompt": say("table-fault"), "buttons": buttons, "fault": True}

    def asked(self, view: sr.State) -> Json:
        game, say, state = self.game, self.say, self.game.state
        now, automa = queries.decision(view), queries.automa(state)
        drawer = automa.faction if automa and isinstance(now, queries.AutomaDraw) else state.on_turn
        who = say.person(faction := state.to_act or drawer)
        if state.is_over:
            won, *why = captions.outcome(state, say)
            return {"prompt": won, "notes": why, "over": True}
        if not game.is_recorded and state.to_act not in game.people:
            return {"prompt": say("table-thinking", who=who), "next": {"do": "go"}}
        if not game.is_recorded and not self.viewer:
            mine = button(say("table-i-am", who=who), {"holder": faction})
            return {"prompt": say("table-hand-over", who=who), "buttons": [mine]}
        legal = sr.legal_moves(state)
        offered = legal if self.every else game.offered
        mat = [*choices.mat(view, offered, say)]
        rest = [x for x in offered if not mat or x.verb not in _ON_THE_MAT or "factory" in x.args]
        # On the mat, a top action is skipped only on the way to the bottom one.
        others = [x for x in legal if x not in offered or (x.verb is Verb.SKIP and x not in rest)]
        fitting = choices.matching(offered, self.keys) or offered
        placing = (x for x in fitting if hasattr(x, "space") and x.verb is not Verb.PICK)
        return {
            "who": who,
            "class": f"f{faction.number}",
            "prompt": self._prompt(now),
            "notes": [*self._notes(view, now)],
            "mat": mat,
            "buttons": [*self._buttons(view, now, rest), *self._extras(now)],
            "others": [choices.described(move, view, say) for move in others],
            "open": len(offered) == 1,
            # What a tap would mean on a space that is not lit.
            "like": next((str(x).replace(x.space, "{}") for x in placing), None),
        }

    def _buttons(
        self, view: sr.State, now: queries.Decision, moves: Sequence[sr.Move]
    ) -> Iterator[Json]:
        if isinstance(now, queries.Step) and not self.every:
            yield from moving.step_buttons(self.game, now, self.keys, self.say)
            return
        if now.phase in (Phase.SECTION, Phase.MOVE, Phase.BOTTOM) and not self.every:
            moves = [move for move in moves if move.verb is not Verb.PICK]
            yield from moving.picks(self.game.state, self.say)
        yield from choices.buttons(moves, self.keys, view, self.say)
        if isinstance(now, queries.Encounter) and now.card:
            barred = (x for n in (1, 2, 3) if (x := sr.parse_move(f"option {n}")) not in moves)
            yield from (choices.described(x, view, self.say) | {"lit": False} for x in barred)

    def _extras(self, now: queries.Decision) -> Iterator[Json]:
        game, say = self.game, self.say
        if isinstance(now, queries.AutomaDraw) and now.what in ("turn", "dial"):
            yield button(say("table-draw"), {"do": "draw"})
        if game.may_state:
            key = "table-second-option" if now.faction else "table-other-card"
            yield button(say(key), {"do": "encounter"}, "list")
        if game.aside:
            yield button(say("table-keep-turn"), {"do": "keep"}, "small")
        if game.is_recorded and not game.moves and game.is_set_up:
            # The table ends a turn by itself, and cannot know that an objective was still to show.
            for last in game.turns[-1:] if not (game.is_ruled or game.aside) else ():
                if last.moves and (faction := last.before.on_turn) in game.people:
                    yield button(say("table-reopen", faction=faction), tap(back=1), "small")
            yield button(say("table-missed"), {"do": "correct", "kind": "stand"}, "small")

    def _prompt(self, now: queries.Decision) -> str:
        say = self.say
        match now:
            case queries.Payment(kinds=(kind,)):
                return say("table-ask-pay", goods=say(f"amount-{kind}", count=now.owed))
            case queries.Gain(phase=Phase.PRODUCE | Phase.RESOURCES):
                return say(f"table-ask-{now.phase}", count=now.offers[0].amount)
            case queries.AutomaDraw(what="turn" | "dial" | "play"):
                return say(f"table-ask-automa-{now.what}")
        if now.phase in ("section", "move", "step", "reveal", "bottom", "deal"):
            return say(f"table-ask-{now.phase}", now=now)
        return opening(say(f"phase-{now.phase}"))

    def _notes(self, view: sr.State, now: queries.Decision) -> Iterator[str]:
        if self.game.aside:
            yield self.say("table-changing", line=self.game.aside[0])
        if isinstance(now, queries.Combat):
            sides = map(view.player, (now.attacker, now.defender))
            attacker, defender = (self.say("table-side", side=x, cards=len(x.hand)) for x in sides)
            yield self.say("table-combat", space=now.space, attacker=attacker, defender=defender)
