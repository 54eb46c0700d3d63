"""`scythe-rules play`"""

import io
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, TypeVar

import attrs
import click

from .. import Faction, Notebook, NotLegal, Option, State, queries
from ..bots import Bot
from ..bots.entrants import maker_of
from ..bots.game import raised
from ..bots.lineups import LEVELS
from ..errors import BrokenRule, Reason, ScytheError
from ..records import Game, dumps
from ..render import board_text
from ..render.verdicts import exit_status, verdict_text
from ..support.files import RECORD, protect
from ..terminal import history, lineup, seats
from ..terminal.console import Console, Refusal
from ..terminal.lineup import Wishes
from ..terminal.saving import RecordFile, free_name
from ..terminal.scribe import Scribe
from ..terminal.session import Quit, Session, command_in
from ..terminal.sitting import Sitting
from .matches import BOT_NAMES, hosting_bots
from .options import encoding_option, flag, given_encoding, lang_option, several

_T = TypeVar("_T")
_LEVELS = [*map(str, LEVELS)]
#: These set a game up, so a file that exists has its own.
_SETUP = ("players", "seed", "options", "modules", "bids", "slots", "bases", "goals", "automa")


@click.command("play", epilog=BOT_NAMES)
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@flag("--record", help="Write down a game on a real table, turn by turn.")
@click.option(
    "--players",
    metavar="N|PAIRS",
    help='A number from 1 to 7, or pairs such as "Nordic Industrial, Rusviet Patriotic".',
)
@several(
    "--as",
    "named",
    metavar="FACTIONS",
    help="The factions that people play. [default: the first pair, or one at random]",
)
@click.option(
    "--people",
    type=click.IntRange(1, lineup.MOST_PLAYERS),
    metavar="N",
    help="How many people share the keyboard. [default: 1]",
)
@several(
    "--bots",
    metavar="NAMES",
    help="One bot for all other seats, or one for each. [default: greedy]",
)
@click.option(
    "--automa",
    type=click.Choice(_LEVELS, case_sensitive=False),
    metavar="LEVEL",
    help=f"Play against the Automa. From easy to hard: {', '.join(_LEVELS)}.",
)
@click.option("--seed", type=int, metavar="N", help="Settles the deal and the draws.")
@several("--options", metavar="NAMES", help=f"Any of {', '.join(Option)}.")
@several("--modules", metavar="NAMES", help="Such as war-track, rivals, fenris or more-tiles.")
@several("--bids", metavar="BIDS", help='Off the final totals: "Saxony 20, Nordic 0".')
@click.option(
    "--slots",
    multiple=True,
    metavar="ABILITIES",
    help='The four on one mat: "Albion: burrow speed shield rally".',
)
@several("--base", "bases", metavar="BASES", help='For Fenris or Vesna: "Fenris: Nordic".')
@several("--goals", metavar="STARS", help="The ten Triumph tiles, if they are not to be dealt.")
@flag("--force", help="Go on in a spreadsheet, and save it as plain text.")
@encoding_option
@lang_option
def command(file: Path | None, record: bool, force: bool, lang: str, **given: Any) -> None:
    """Play in the terminal, or write down a game on a table.

    With no options, you play against the greedy bot. The game is saved in FILE as it goes, or else
    in a new game-N.scythe. If FILE exists, its game is resumed.
    """
    if file and not force:
        protect(file, RECORD)
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    console = Console(lang)
    saved = RecordFile(file or free_name(Path(), "game"), console)
    wishes = Wishes(**given)
    if given["seed"] is None:
        wishes = attrs.evolve(wishes, seed=SystemRandom().getrandbits(64))
    try:
        if str(file) == "-":
            raise Refusal(Reason("play-no-dash"))
        if record and (wishes.named or wishes.people or wishes.bots):
            raise Refusal(Reason("play-no-seats"))
        lines = saved.load(given_encoding())
        resumed = None if lines is None else Notebook.open(lines, lang)
        if resumed and any(given[name] not in (None, [], ()) for name in _SETUP):
            raise Refusal(Reason("play-file-exists"))
        if resumed and resumed.verdict and resumed.verdict.unchecked:
            console.say(verdict_text(str(saved.path), resumed.verdict, lang, scores=False))
        session = (_scribe if record else _sitting)(resumed, wishes, saved, console)
    except (Quit, EOFError):
        return
    except NotLegal as fault:
        click.echo(verdict_text(str(saved.path), fault.verdict, lang), err=True)
        raise click.exceptions.Exit(exit_status([fault.verdict.verdict])) from None
    except ValueError as error:
        where = f"{saved.path}: " * saved.holds_a_game
        raise click.ClickException(where + _why(error, lang)) from None
    raise click.exceptions.Exit(_run(session, saved, console))


def _why(error: ValueError, lang: str) -> str:
    text = error.message_in(lang) if isinstance(error, ScytheError) else str(error)
    line = getattr(error, "line", None)
    text = Reason("play-at-line", line=line, why=text).text(lang) if line else text
    return f"{text} [{error.rule}]" if isinstance(error, BrokenRule) else text


def _asked(console: Console, question: Reason, prompt: Reason, read: Callable[[str], _T]) -> _T:
    while True:
        console.say(question)
        typed = console.ask(prompt)
        if command := command_in(typed, Session.COMMANDS):
            if command == ("quit",):
                raise Quit
        elif typed:
            try:
                return read(typed)
            except ValueError as error:
                console.say(Reason("play-not-recorded", why=_why(error, console.lang)))


def _table_opening(wishes: Wishes, console: Console) -> Notebook:
    """Asks what the options have not said: who plays, and what was drawn or chosen at setup."""
    given = lineup.headers(wishes)

    def seated(typed: str) -> tuple[Game, State]:
        game = lineup.written(typed, wishes)
        return game, lineup.opening(game.players, given, wishes.seed)

    def header(name: str, faction: Faction | None, typed: str) -> lineup.Headers:
        read = given | {(name, faction): lineup.header(name, faction, typed)}
        lineup.opening(game.players, read, wishes.seed)
        return read

    if wishes.players is None:
        who = Reason("play-who-solo" if wishes.automa else "play-who")
        game, state = _asked(console, who, Reason("play-players-prompt"), seated)
    else:
        game, state = seated(wishes.players)
    for name, faction in lineup.left_open(state, given):
        question, prompt = Reason(f"play-ask-{name}", faction=faction), Reason("play-answer-prompt")
        given = _asked(console, question, prompt, partial(header, name, faction))
    return Notebook.open([*dumps(game).splitlines(), *given.values()], console.lang)


def _scribe(resumed: Notebook | None, wishes: Wishes, file: RecordFile, console: Console) -> Scribe:
    if sys.stdin and sys.stdin.isatty():
        # The arrow keys bring a refused line back. Never for menus: they would bring a dial back.
        with suppress(ImportError):
            import readline  # noqa: F401
    game = history.History(resumed or _table_opening(wishes, console))
    scribe, state = Scribe(game, file, console, Random(wishes.seed)), game.now.state
    if state.modules:
        console.say(board_text(state, lang=console.lang), "")
    order = tuple(player.faction for player in state.players)
    console.say(Reason("play-recording", path=file.path, order=order))
    return scribe


def _sitting(
    resumed: Notebook | None, wishes: Wishes, file: RecordFile, console: Console
) -> Sitting:
    pairs: lineup.Pairs = ()
    if resumed is None:
        given, pairs = lineup.headers(wishes), lineup.pairs_for(wishes)
        state = lineup.opening(pairs, given, wishes.seed)
    else:
        resumed = history.seeded(resumed, wishes.seed)
        state = resumed.state
    automa, order = queries.automa(state), [player.faction for player in state.players]
    first = order.index(state.on_turn)
    order = [*dict(pairs)] or order[first:] + order[:first]
    factions = [each for each in order if not automa or each is not automa.faction]
    before = seats.recorded(resumed.headers, factions) if resumed else {}
    seated = seats.assign(list(before) or factions, wishes, before)
    bots = _bots(seated, wishes.seed)
    if resumed and not state.is_over:
        resumed = resumed.with_header(seats.HEADER, seats.header(seated))
    person = Reason("play-you" if len(seated) - len(bots) == 1 else "play-person")
    who: dict[Faction, object] = {each: seated[each] if each in bots else person for each in seated}
    who |= {automa.faction: automa.level} if automa else {}
    playing = tuple(Reason("play-seat", faction=each, who=who[each]) for each in who)
    console.say(Reason("play-playing", seats=playing, path=file.path))
    game = resumed or Notebook.start(state, {seats.HEADER: seats.header(seated)}, console.lang)
    return Sitting(history.History(game), bots, file, console)


def _bots(seated: seats.Seats, seed: int) -> dict[Faction, Bot]:
    # A bot that had the game's own seed could work out the cards.
    bots, seeds = {}, Random(f"bots {seed}")
    with hosting_bots():
        for faction, name in seated.items():
            if name != seats.PERSON:
                make = maker_of(name)
                try:
                    bots[faction] = make(seeds.getrandbits(32))
                except Exception as error:
                    raise Refusal(Reason("play-bot-start", bot=name, how=raised(error))) from None
    return bots


def _run(session: Session, file: RecordFile, console: Console) -> int:
    status = 0
    try:
        session.run()
    except EOFError:
        console.say(Reason("play-input-ended"))
    except KeyboardInterrupt:
        console.say(Reason("play-interrupted"))
        status = 130
    except Refusal as refusal:
        console.say(Reason("play-stops", why=refusal.reason))
        status = 1
    if file.unsaved:
        console.say(Reason("play-unsaved", path=file.path), "", file.unsaved)
        return 2
    if not file.holds_a_game:
        console.say(Reason("play-not-begun"))
        return status
    again = ["scythe-rules", "play", *["--record"] * isinstance(session, Scribe)]
    again += ["--lang", console.lang] * (console.lang != "en")
    key = "play-saved" if session.state.is_over else "play-saved-to-go-on"
    # Not fitted to the screen, so that the command can be copied.
    saved = Reason(key, path=file.path, command=shlex.join([*again, str(file.path)]))
    console.say(saved.text(console.lang))
    return status
