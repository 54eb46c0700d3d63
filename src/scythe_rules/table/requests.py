"""What the page may ask, and the reply to each request."""

import json
import re
from contextlib import suppress
from random import Random

import attrs

import scythe_rules as sr

from .. import bots, records
from ..render.marks import Marks, spaces_of, step_of
from ..render.scenes import rule_text
from . import checking, facts, seating
from .game import Game, judged, read
from .questions import Question
from .routine import routine, was_asked
from .screen import screen
from .words import Json, Words, button, tap


@attrs.frozen
class Table:
    """Answers the page. It holds no game: that travels with each request, as its record."""

    #: Draws the cards, and seeds the bots.
    rng: Random = attrs.field(factory=Random)

    def answer(self, text: str | bytes) -> str:
        """From JSON to JSON. A reply with the key `error` has changed nothing."""
        say = Words("en")
        try:
            fields = {**json.loads(text)}
            say = Words(fields.pop("lang", "en"))
            handler = getattr(Request, f"do_{fields.pop('do')}")
            reply = handler(request := Request(self.rng, say, **fields))
            return json.dumps(request.shown(reply) if isinstance(reply, Game) else reply)
        except ValueError as error:
            why = error.message_in(say.lang) if isinstance(error, sr.ScytheError) else str(error)
        except (TypeError, LookupError, AttributeError, RecursionError) as error:
            why = say("bad-request", why=repr(error))
        return json.dumps({"error": say.name(why)})


@attrs.frozen
class Request:
    """Each `do_` method is one kind. It gives the game to show, or another reply."""

    rng: Random
    say: Words
    game: str = ""
    holder: str = ""
    every: bool = False
    back: int = 0
    moves: list[str] = attrs.Factory(list)
    keys: list[str] = attrs.Factory(list)
    line: int = 0
    kind: str = ""
    #: Those of a form, or for each file to check its bytes in base64.
    values: Json = attrs.Factory(dict)

    def question(self, game: Game) -> Question:
        return Question(game, self.say, self.keys, self.holder, self.every)

    def shown(self, game: Game, marks: Marks | None = None) -> Json:
        return screen(self.question(game), marks)

    def _drawn(self, game: Game) -> sr.Move:
        odds = dict(sr.chance_outcomes(game.state))
        return self.rng.choices([*odds], [*odds.values()])[0]

    def _settled(self, game: Game) -> Game:
        """With the moves that need no tap. A bot's or the Automa's turn waits for `do_go`."""
        while game.verdict != "illegal" and not game.state.is_over:
            who = game.state.to_act
            if who is None and not game.is_recorded:
                move = self._drawn(game) if game.moves or not game.is_set_up else None
            else:
                waits = who is game.state.on_turn if who in game.bots else self.every
                move = None if waits else routine(game.state)
            if move is None:
                break
            game = game.play(move)
        return game

    def _with_lines(self, game: Game, *lines: str) -> Game:
        longer = judged((*game.lines, *lines), game.aside)
        if fault := longer.fault(self.say.lang):
            raise ValueError(fault.message)
        return longer

    def do_form(self) -> Json:
        form = seating.seating_form(self.kind, self.say, self.rng)
        return {"form": form, "submit": {"do": "start", "kind": self.kind}}

    def do_start(self) -> Game:
        values = self.values | {"kind": self.kind, "seed": self.rng.getrandbits(48)}
        seating.check_names(values, self.say)
        with suppress(ValueError):
            return judged(seating.first_lines(values, seating.start_of(values), ()))
        return self._settled(judged((json.dumps(values),)))

    def do_adopt(self) -> Game:
        """A record from a file or a link. A seed would foretell its cards."""
        record, *_ = records.loads(self.game)
        text = records.dumps(records.replay(record).game)
        return read(re.sub(r"(?m)^draws: seed .*$", "draws: explicit", text))

    def do_open(self) -> Game:
        return read(self.game)

    def _tapped(self, game: Game, moves: list[str]) -> tuple[Game, sr.IllegalMove | None]:
        """As far as the moves are legal."""
        for _ in range(self.back):
            game = game.back()
        try:
            for move in moves:
                game = game.play(sr.parse_move(move))
        except sr.IllegalMove as refusal:
            return game, refusal
        return game, None

    def do_tap(self) -> Game | Json:
        game, refusal = self._tapped(before := read(self.game), self.moves)
        if refusal is None:
            return self._settled(game) if self.moves else game
        say, move = self.say, refusal.move
        stand = tap(*self.moves) | {"do": "facts", "kind": "stand"}
        if refusal.rule == "turn.section":
            # All else in such a turn can still be tapped, and checked.
            last = {f"{game.state.on_turn.title()} last": "none"}
            stand |= {"do": "correct", "kind": "correct", "values": last}
        aside = {
            "text": say.name(refusal.message_in(say.lang)),
            "detail": f"{rule_text(refusal.rule, say.lang)} [{refusal.rule}]",
            "buttons": [button(say("stand"), stand)] * game.is_recorded,
        }
        marks = Marks(refused=spaces_of([move]), refused_step=step_of(game.state, move))
        return self.shown(before, marks) | {"aside": aside, "refused": True}

    def do_go(self) -> Game:
        """One turn of a bot or of the Automa, or as much of it as needs no person."""
        game, seed = read(self.game), self.rng.getrandbits(48)
        players = {faction: bots.make_bot(name, seed=seed) for faction, name in game.bots.items()}
        turn = game.state.turn
        while game.state.turn == turn and (who := game.state.to_act) not in game.people:
            move = players[who].choose(sr.observe(game.state, who)) if who else self._drawn(game)
            game = self._settled(game.play(move))
        return game

    def do_draw(self) -> Game:
        game = read(self.game)
        return self._settled(game.play(self.rng.choice(sr.legal_moves(game.state))))

    def do_hint(self) -> Json:
        game, say = read(self.game), self.say
        view = sr.observe(game.state, self.question(game).viewer)
        if not view.legal_moves:
            raise ValueError(say("no-hint"))
        best, *_ = bots.analyse(view)
        moves = best.turn.moves
        told = [x for x in moves if x.verb not in ("pass", "end-turn")] or moves
        aside = {
            "text": say.name(", ".join(records.describe(move, say.lang) for move in told)),
            "detail": say("chance", percent=round(100 * best.value)),
            "buttons": [button(say("play-hint"), tap(*moves))],
        }
        return self.shown(game, Marks(spaces=spaces_of(moves))) | {"aside": aside}

    def do_end(self) -> Game:
        """`kind` is "time", or the faction that resigns."""
        how = "time" if self.kind == "time" else f"{sr.Faction(self.kind).title()} resigns"
        game = read(self.game)
        return self._with_lines(game, *game.unfinished, f"ended: {how}")

    def do_undo(self) -> Game:
        """Back to the last question. Among several people, not past anything that has shown."""
        game = read(self.game)
        strict = len(game.people) > 1 and not game.is_recorded
        while game.verdict != "illegal" and (
            game.moves or game.is_ruled or (game.turns and not game.aside)
        ):
            undone = game.moves or (() if game.is_ruled else game.turns[-1].moves)
            game = game.back()
            if undone and strict and sr.reveals(game.state, undone[-1]):
                raise ValueError(self.say("unfair"))
            if not undone or was_asked(game, self.every):
                return game
        raise ValueError(self.say("no-undo"))

    def do_change(self) -> Game:
        """The turn on that line is to be entered again."""
        game = read(self.game)
        return judged(game.lines[: self.line - 1], game.lines[self.line - 1 :] + game.unfinished)

    def do_keep(self) -> Game:
        game = read(self.game)
        return judged(game.lines + game.aside)

    def do_drop(self) -> Game:
        """The line stays as a comment. With the `kind` "stand" it was a turn, which is passed."""
        game, at = read(self.game), self.line - 1
        head = f"{game.missed}  " if self.kind == "stand" else ""
        return judged((*game.lines[:at], f"{head}# {game.lines[at]}", *game.lines[at + 1 :]))

    def do_facts(self) -> Json:
        """`kind` is "correct", "position", or "stand" with the tap that was refused."""
        game, refusal = self._tapped(read(self.game), self.moves)
        form = facts.facts_form(game.state if refusal else game.start, self.say)
        values = facts.values_of(form)
        if refusal:
            facts.make_true(values, game.state, refusal.move)
        return {"form": form, "values": values, "submit": {"do": "correct", "kind": self.kind}}

    def do_correct(self) -> Game:
        """A turn that stands, or was missed, is passed first."""
        game = read(self.game)
        start = sr.pass_turn(game.start) if self.kind == "stand" else game.start
        before = facts.values_of(facts.facts_form(start, self.say))
        lines = facts.fact_lines(self.kind == "position", before, self.values)
        if self.kind == "stand":
            return judged(self._with_lines(game, game.missed, *lines).lines + game.aside[1:])
        lines += [f"next: {start.on_turn.title()}"] * (self.kind == "position" and bool(lines))
        # The turn in play goes on from the new facts, as far as they allow.
        moves = [*map(str, game.moves), *self.moves]
        return self._settled(self._tapped(self._with_lines(game, *lines), moves)[0])

    def do_check(self) -> Json:
        return checking.check(self.values, self.say)

    def do_share(self) -> Json:
        """A running game leaves without its secrets, and so without its bots."""
        game = read(self.game)
        if not game.is_set_up:
            raise ValueError(self.say("setting-up"))
        (record,) = records.loads("\n".join(game.lines + (game.aside or game.unfinished)))
        if not game.state.is_over:
            record = records.record_for(record, None, remarks=game.is_recorded)
        return {"shared": records.dumps(record)}

    def do_replay(self) -> Json:
        record, *_ = records.loads(self.game)
        review = bots.review(record) if self.kind == "review" else ()
        return {"page": sr.render.replay_html(record, lang=self.say.lang, review=review)}
