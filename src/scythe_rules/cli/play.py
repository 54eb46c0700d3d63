"""`scythe-rules play`"""

import io
import secrets
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

import attrs
import click

from .. import Faction, Option
from ..bots.lineups import LEVELS
from ..errors import Reason
from ..matches.notebook import Notebook, NotLegal
from ..render.verdicts import exit_status, verdict_text
from ..support.files import RECORD, protect
from ..terminal import seats
from ..terminal.console import Console, Refusal, why
from ..terminal.lineup import Wishes
from ..terminal.saving import RecordFile, free_name
from ..terminal.scribe import Scribe, asked_opening
from ..terminal.session import Quit, Session
from ..terminal.sitting import Sitting
from .matches import BOT_NAMES, hosting_bots
from .options import encoding_option, flag, given_encoding, lang_option, several

_LEVELS = [*map(str, LEVELS)]
#: These set a game up, so a file that exists has its own.
_SETUP = ("players", "seed", "options", "modules", "bids", "slots", "base", "goals", "automa")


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
    type=click.IntRange(1, len(Faction)),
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
@several("--base", metavar="BASES", help='For Fenris or Vesna: "Fenris: Nordic".')
@several("--goals", metavar="STARS", help="The ten Triumph tiles, if they are not to be dealt.")
@flag("--force", help="Go on in a spreadsheet, and save it as plain text.")
@encoding_option
@lang_option
def command(file: Path | None, record: bool, force: bool, lang: str, **given: Any) -> int:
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
    try:
        session = _session(saved, console, record, given)
    except (Quit, EOFError):
        return 0
    except NotLegal as fault:
        click.echo(verdict_text(str(saved.path), fault.verdict, lang), err=True)
        return exit_status([fault.verdict.verdict])
    except ValueError as error:
        where = f"{saved.path}: " if saved.path.exists() else ""
        raise click.ClickException(where + why(error, lang)) from None
    status = _run(session)
    if saved.unsaved:
        console.say(Reason("play-unsaved", path=saved.path), "", saved.unsaved)
        return 2
    again = ["scythe-rules", "play", *["--record"] * record, *["--lang", lang] * (lang != "en")]
    key = "play-saved" if session.state.is_over else "play-saved-to-go-on"
    facts = {"path": saved.path, "command": shlex.join([*again, str(saved.path)])}
    # Not fitted to the screen, so that the command can be copied.
    console.say(Reason(key if saved.lines else "play-not-begun", **facts).text(lang))
    return status


def _session(file: RecordFile, console: Console, record: bool, given: dict[str, Any]) -> Session:
    seed = secrets.randbits(64) if given["seed"] is None else given["seed"]
    wishes, resumed = attrs.evolve(Wishes(**given), seed=seed), None
    if str(file.path) == "-":
        raise Refusal(Reason("play-no-dash"))
    if record and (wishes.named or wishes.people or wishes.bots):
        raise Refusal(Reason("play-no-seats"))
    if lines := file.load(given_encoding()):
        resumed = Notebook.open(lines, console.lang)
        if any(given[name] not in (None, [], ()) for name in _SETUP):
            raise Refusal(Reason("play-file-exists"))
        if resumed.verdict and resumed.verdict.unchecked:
            console.say(verdict_text(str(file.path), resumed.verdict, console.lang, scores=False))
    if record:
        return Scribe(resumed or asked_opening(wishes, console), file, console, Random(seed))
    notebook, seated = seats.sit_down(resumed, wishes, console.lang)
    with hosting_bots():
        bots = seats.bots_for(seated, seed)
    console.say(Reason("play-playing", seats=seats.listed(seated, notebook.state), path=file.path))
    return Sitting(notebook, bots, file, console)


def _run(session: Session) -> int:
    try:
        session.run()
    except EOFError:
        session.say(Reason("play-input-ended"))
    except KeyboardInterrupt:
        session.say(Reason("play-interrupted"))
        return 130
    except Refusal as refusal:
        session.say(Reason("play-stops", why=refusal.reason))
        return 1
    return 0
