"""What the page may ask, and the reply to each request."""

import json
import re
from contextlib import suppress
from functools import cached_property
from random import Random

import attrs

import scythe_rules as sr

from .. import Verb, bots, records
from ..languages import language
from ..render import story
from ..render.marks import Marks, spaces_of, step_of
from ..render.scenes import has_secrets, turn_scene
from ..render.words import Words, opening
from . import checking, facts, seating
from .controls import Json, button, tap
from .game import Game, judged, read
from .questions import Question
from .screen import screen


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
            say = Words(language(fields.pop("lang", "en")).code)
            handler = getattr(Request, f"do_{fields.pop('do')}")
            reply = handler(request := Request(self.rng, say, **fields))
            return json.dumps(screen(request.question(reply)) if isinstance(reply, Game) else reply)
        except ValueError as error:
            why = error.message_in(say.lang) if isinstance(error, sr.ScytheError) else str(error)
        except (TypeError, LookupError, AttributeError, RecursionError) as error:
            why = say("table-bad-request", why=repr(error))
        return json.dumps({"error": opening(why)})


@attrs.frozen
class Request:
    """Each `do_` method is one kind. It gives the game to show, or another reply."""

    rng: Random
    say: Words
    record: str = attrs.field(default="", alias="game")
    holder: str = ""
    every: bool = False
    back: int = 0
    moves: list[str] = attrs.Factory(list)
    keys: list[str] = attrs.Factory(list)
    line: int = 0
    text: str = ""
    kind: str = ""
    #: Those of a form, or for each file to check its bytes in base64.
    values: Json = attrs.Factory(dict)

    @cached_property
    def game(self) -> Game:
        return read(self.record)

    def question(self, game: Game) -> Question:
        return Question(game, Words(self.say.lang, game.names), self.keys, self.holder, self.every)

    def _drawn(self, game: Game) -> sr.Move:
        odds = dict(sr.chance_outcomes(game.state))
        return self.rng.choices([*odds], [*odds.values()])[0]

    def _settled(self, game: Game) -> Game:
        """With the moves that need no tap. A bot's or the Automa's turn waits for `do_go`."""
        while not (game.is_faulty or game.state.is_over):
            who = game.state.to_act
            if who is None and not game.is_recorded:
                move = self._drawn(game) if game.moves or not game.is_set_up else None
            else:
                waits = who is game.state.on_turn if who in game.bots else self.every
                move = None if waits else game.routine
            if move is None:
                break
            game = game.play(move)
        return game

    def _tapped(self, game: Game, moves: list[str]) -> tuple[Game, sr.IllegalMove | None]:
        """As far as the moves are legal. Where the table deals, it draws a card that they name."""
        for _ in range(self.back):
            game = game.back()
        for text in moves:
            is_dealt = not (game.is_recorded or game.state.to_act)
            try:
                game = game.play(self._drawn(game) if is_dealt else sr.parse_move(text))
            except sr.IllegalMove as refusal:
                return game, refusal
            except ValueError:
                # The page tries a move on any territory, and some are in no catalogue.
                raise ValueError(self.say("table-barren")) from None
        return game, None

    def _with_lines(self, *lines: str) -> Game:
        if (longer := judged((*self.game.lines, *lines), self.game.aside)).is_faulty:
            raise ValueError(records.validate(longer.text, lang=self.say.lang)[0].message)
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
        record, *_ = records.loads(self.record)
        text = records.dumps(records.replay(record).game)
        game = read(re.sub(r"(?m)^draws: seed .*$", "draws: explicit", text))
        for player in game.state.players:
            # To judge the record, any abilities that fit were assumed. They must not be offered.
            header = f"slots {player.faction.title()}:"
            if {*player.slots} - {*player.abilities} and f"\n{header}" not in text:
                raise ValueError(self.say("table-no-slots", faction=player.faction, header=header))
        return game

    def do_open(self) -> Game:
        return self.game

    def do_tap(self) -> Game | Json:
        game, refusal = self._tapped(self.game, self.moves)
        if refusal is None:
            return self._settled(game) if self.moves else game
        say, stand = self.say, tap(*self.moves, back=self.back) | {"do": "facts", "kind": "stand"}
        if refusal.rule == "turn.section":
            # All else in such a turn can still be tapped, and checked.
            last = {f"{game.state.on_turn.title()} last": "none"}
            stand |= {"do": "correct", "kind": "correct", "values": last}
        aside = {
            "text": opening(refusal.message_in(say.lang)),
            "detail": f"{say.rule(refusal.rule)} [{refusal.rule}]",
            "buttons": [button(say("table-stand"), stand)] * game.is_recorded,
        }
        step = step_of(game.state, refusal.move)
        marks = Marks(refused=spaces_of([refusal.move]), refused_step=step)
        return screen(self.question(self.game), marks) | {"aside": aside, "refused": True}

    def do_go(self) -> Game:
        """One turn of a bot or of the Automa, or as much of it as needs no person."""
        game, seed = self.game, self.rng.getrandbits(48)
        players = {faction: bots.make_bot(name, seed=seed) for faction, name in game.bots.items()}
        turn = game.state.turn
        while game.state.turn == turn and (who := game.state.to_act) not in game.people:
            move = players[who].choose(sr.observe(game.state, who)) if who else self._drawn(game)
            game = self._settled(game.play(move))
        return game

    def do_draw(self) -> Game:
        return self._settled(self.game.play(self.rng.choice(sr.legal_moves(self.game.state))))

    def do_hint(self) -> Json:
        question, say = self.question(self.game), self.say
        view = sr.observe(question.game.state, question.viewer)
        if not view.legal_moves:
            raise ValueError(say("table-no-hint"))
        best, *_ = bots.analyse(view)
        scene = turn_scene(view.state, moves := best.turn.moves, best.turn.state)
        told = moves if view.state.phase is sr.Phase.DIAL else scene.actions
        aside = {
            "text": opening(", ".join(records.describe(move, say.lang) for move in told)),
            "deeds": "".join(story.deeds(scene, say)),
            "detail": say("table-chance", percent=round(100 * best.value)),
            "buttons": [button(say("table-play-hint"), tap(*moves))],
        }
        return screen(question, scene.marks) | {"aside": aside}

    def do_end(self) -> Game:
        """`kind` is "time", or the faction that resigns."""
        how = "time" if self.kind == "time" else f"{sr.Faction(self.kind).title()} resigns"
        return self._with_lines(*self.game.unfinished, f"ended: {how}")

    def do_undo(self) -> Game:
        """Back to the last question. Among several people, not past anything that has shown."""
        if self.game.is_faulty:
            raise ValueError(self.say("table-mend-first"))
        game, strict = self.game, len(self.game.people) > 1 and not self.game.is_recorded
        while game.moves or game.is_ruled or (game.turns and not game.aside):
            undone = game.moves or (() if game.is_ruled else game.turns[-1].moves)
            game = game.back()
            if undone and strict and sr.reveals(game.state, undone[-1]):
                raise ValueError(self.say("table-unfair"))
            # The page does not stop between the steps of a unit.
            made = [move.verb for move in game.moves if move.verb is not Verb.LOAD]
            passed = game.routine or (game.state.phase is sr.Phase.STEP and made[-1] is Verb.STEP)
            is_person = game.is_recorded or game.state.to_act in game.people
            if not undone or (is_person and (self.every or not passed)):
                return game
        raise ValueError(self.say("table-no-undo"))

    def do_change(self) -> Game:
        """The turn on that line is to be entered again."""
        lines = self.game.lines + self.game.unfinished
        return judged(lines[: self.line - 1], lines[self.line - 1 :])

    def do_keep(self) -> Game:
        return judged(self.game.lines + self.game.aside)

    def do_edit(self) -> Game:
        """`text` takes the place of that line."""
        lines = self.record.split("\n")
        return read("\n".join([*lines[: self.line - 1], self.text, *lines[self.line :]]))

    def do_facts(self) -> Json:
        """`kind` is "correct", "position", or "stand" with the tap that was refused."""
        game, refusal = self._tapped(self.game, self.moves)
        form = facts.facts_form(game.state if refusal else game.start, self.say)
        values = facts.values_of(form)
        if refusal:
            facts.make_true(values, game.state, refusal.move)
        return {"form": form, "values": values, "submit": {"do": "correct", "kind": self.kind}}

    def do_correct(self) -> Game:
        """A turn that stands, or was missed, is passed first."""
        game = self.game
        start = sr.pass_turn(game.start) if self.kind == "stand" else game.start
        before = facts.values_of(facts.facts_form(start, self.say))
        lines = facts.fact_lines(self.kind == "position", before, self.values)
        if self.kind == "stand":
            return judged(self._with_lines(game.missed, *lines).lines + game.aside[1:])
        lines += [f"next: {start.on_turn.title()}"] * (self.kind == "position" and bool(lines))
        # The turn in play goes on from the new facts, as far as they allow.
        moves = [*map(str, game.moves), *self.moves]
        return self._settled(self._tapped(self._with_lines(*lines), moves)[0])

    def do_encounter(self) -> Game | Json:
        """The form for a card that we lack or, with its values, the game after it."""
        if self.values:
            return self._settled(self.game.play(facts.stated(self.values)))
        form = facts.encounter_form(self.game.state, self.say)
        return {"form": form, "submit": {"do": "encounter", "kind": "encounter"}}

    def do_check(self) -> Json:
        return checking.check(self.values, self.text, self.say)

    def do_share(self) -> Json:
        """A running game leaves without its secrets, and so without its bots."""
        game = self.game
        if not game.is_set_up:
            raise ValueError(self.say("table-setting-up"))
        (record,) = records.loads("\n".join(game.lines + (game.aside or game.unfinished)))
        if has_secrets(records.replay(record).verdict):
            record = records.record_for(record, None)
        return {"shared": records.dumps(record)}

    def do_replay(self) -> Json:
        record, *_ = records.loads(self.record)
        review = bots.review(record) if self.kind == "review" else ()
        return {"page": sr.render.replay_html(record, lang=self.say.lang, review=review)}
