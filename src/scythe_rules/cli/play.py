"""`scythe-rules play`"""

from __future__ import annotations

import io
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random, SystemRandom

import attrs
import click

from ..bots.entrants import maker_of
from ..bots.game import raised
from ..components.names import Faction, Option
from ..engine.setup import new_game
from ..files import RECORD, protect
from ..records import UnreadableRecord
from ..records import syntax as s
from ..records.writer import write_line
from ..render.verdicts import exit_status, verdict_text
from ..render.words import title
from ..terminal import history, lineup, seats
from ..terminal.console import Console, wrapped
from ..terminal.reopening import NotLegal, Refusal, game_in, with_header
from ..terminal.saving import RecordFile, free_name
from ..terminal.scribe import Scribe
from ..terminal.sitting import Sitting
from .matches import BOT_NAMES, hosting_bots, listed


@attrs.frozen
class _Wishes:
    players: str | None
    named: Sequence[Faction]
    people: int | None
    bots: Sequence[str]
    seed: int
    options: Sequence[Option]


def _names(kind: type[Faction | Option], words: Sequence[str]) -> list[Faction | Option]:
    try:
        return list(dict.fromkeys(map(kind, listed(words))))
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command("play", epilog=BOT_NAMES)
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--record", is_flag=True, help="Write down a game on a real table, turn by turn.")
@click.option(
    "--players",
    metavar="N|PAIRS",
    help='A number from 1 to 7, or pairs such as "Nordic Industrial, Rusviet Patriotic".',
)
@click.option(
    "--as",
    "named",
    multiple=True,
    callback=lambda context, option, words: _names(Faction, words),
    metavar="FACTIONS",
    help="The factions that people play. [default: the first pair, or one at random]",
)
@click.option(
    "--people",
    type=click.IntRange(1, len(Faction)),
    metavar="N",
    help="How many people share the keyboard. [default: 1]",
)
@click.option(
    "--bots",
    multiple=True,
    metavar="NAMES",
    help="One bot for all other seats, or one for each. [default: greedy]",
)
@click.option("--seed", type=int, metavar="N", help="Settles the deal and the draws.")
@click.option(
    "--options",
    multiple=True,
    callback=lambda context, option, words: _names(Option, words),
    metavar="NAMES",
    help=f"Any of {', '.join(Option)}.",
)
@click.option("--force", is_flag=True, help="Go on in a spreadsheet, and save it as plain text.")
def command(
    file: Path | None,
    record: bool,
    players: str | None,
    named: list[Faction],
    people: int | None,
    bots: tuple[str, ...],
    seed: int | None,
    options: list[Option],
    force: bool,
) -> None:
    """Play in the terminal, or write down a game on a table.

    With no options, you play against the greedy bot. The game is saved in FILE as it goes, or else
    in a new game-N.scythe. If FILE exists, its game is resumed.
    """
    if str(file) == "-":
        raise click.UsageError("FILE is where the game is saved, so it cannot be -")
    if record and (named or people or bots or seed is not None):
        raise click.UsageError("--as, --people, --bots and --seed do not go with --record")
    if file and not force:
        protect(file, RECORD)
    console = Console()
    saved = RecordFile(file or free_name(Path(), "game"), console)
    fresh_seed = SystemRandom().getrandbits(48) if seed is None else seed
    wishes = _Wishes(players, named, people, listed(bots), fresh_seed, options)
    try:
        lines = saved.load()
        if lines is not None:
            game_in(lines)
            if players is not None or options or seed is not None:
                raise Refusal(
                    "this file exists, and is left as it is; name another for a new game, or "
                    "leave out --players, --seed and --options to resume it"
                )
        session = (_scribe if record else _sitting)(lines, wishes, saved, console)
    except NotLegal as fault:
        click.echo(verdict_text(str(saved.path), fault.verdict), err=True)
        raise click.exceptions.Exit(exit_status([fault.verdict.verdict])) from None
    except (Refusal, UnreadableRecord) as refusal:
        raise click.ClickException(f"{saved.path}: " * saved.holds_a_game + str(refusal)) from None
    raise click.exceptions.Exit(_run(session, saved, console))


def _scribe(lines: list[str] | None, wishes: _Wishes, file: RecordFile, console: Console) -> Scribe:
    if wishes.players is not None:
        opening: list[s.Content] = [s.Players(tuple(lineup.written(wishes.players)))]
        opening += [s.Setting("options", tuple(wishes.options))] if wishes.options else []
        lines = [write_line(s.Line(content)) for content in opening]
    elif wishes.options:
        raise Refusal("with --record, --options needs --players")
    scribe = Scribe(lines or [], file, console)
    if sys.stdin and sys.stdin.isatty():
        # The arrow keys bring a refused line back. Never for menus: they would bring a dial back.
        with suppress(ImportError):
            import readline  # noqa: F401
    console.say(f"Recording in {file.path}. Type help for examples and commands.")
    return scribe


def _new_pairs(wishes: _Wishes) -> lineup.Pairs:
    if wishes.players is None:
        people = max(wishes.people or 1, len(wishes.named))
        size = str(people + (len(wishes.bots) or people == 1))
    elif not (size := wishes.players.strip()).lstrip("-").isdecimal():
        return lineup.written(size)
    if size not in map(str, range(1, len(Faction) + 1)):
        raise Refusal(f"a game has 1 to {len(Faction)} players, not {size[:20]}")
    return lineup.dealt(int(size), wishes.named, wishes.options, wishes.seed)


def _sitting(
    lines: list[str] | None, wishes: _Wishes, file: RecordFile, console: Console
) -> Sitting:
    if lines is None:
        pairs = _new_pairs(wishes)
        game = history.begun(new_game(pairs, seed=wishes.seed, options=wishes.options))
        factions, before = [faction for faction, _ in pairs], {}
    else:
        game, before = history.resumed(lines, wishes.seed), seats.recorded(game_in(lines))
        order = [player.faction for player in game.state.players]
        factions = list(before) or order[game.state.active :] + order[: game.state.active]
    seated = seats.assign(
        factions, named=wishes.named, people=wishes.people, bots=wishes.bots, before=before
    )
    # A bot that had the game's own seed could work out the cards.
    bots, seeds = {}, Random(f"bots {wishes.seed}")
    with hosting_bots():
        for faction, name in seated.items():
            if name != seats.PERSON:
                make = maker_of(name)
                try:
                    bots[faction] = make(seeds.getrandbits(32))
                except Exception as error:
                    raise Refusal(f"{name} could not start: {raised(error)}") from None
    if not game.state.is_over:
        game.earlier = with_header(game.earlier, seats.HEADER, seats.header(seated))
    you = "you" if len(seated) - len(bots) == 1 else "a person"
    who = (f"{title(f)} ({seated[f] if f in bots else you})" for f in seated)
    console.say(wrapped(f"Playing: {', '.join(who)}."), f"The game is saved in {file.path}.")
    return Sitting(game, bots, file, console)


def _run(session: Scribe | Sitting, file: RecordFile, console: Console) -> int:
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    status = 0
    try:
        session.run()
    except EOFError:
        console.say("The input has ended.")
    except KeyboardInterrupt:
        console.say("Interrupted.")
        status = 130
    except Refusal as refusal:
        console.say(wrapped(f"The game stops: {refusal}."))
        status = 1
    if file.unsaved:
        console.say(f"{file.path} could not be saved. This is the record:", "", file.unsaved)
        return 2
    if file.holds_a_game:
        again = f"scythe-rules play {'--record ' * isinstance(session, Scribe)}"
        going = session.state is None or not session.state.is_over
        path = shlex.quote(str(file.path))
        console.say(f"Saved in {file.path}." + f" To go on: {again}{path}" * going)
    return status
