"""`scythe-rules moves`"""

import click

from .. import Move, Verb, apply, legal_moves, parse_move, records
from ..errors import Reason
from ..languages import language
from ..rules.ending import why_over
from .inputs import last_state
from .options import flag, game_options, read_by


@click.command("moves")
@click.argument("file")
@read_by(
    lambda text: [parse_move(each) for each in text.split(";") if each.strip()],
    "--after",
    default="",
    metavar="MOVES",
    help='First play these moves, such as "move; pick worker at C6".',
)
@flag("--json", "as_json", help="Print the moves as a JSON document.")
@game_options
def command(file: str, after: list[Move], as_json: bool, game: int | None, lang: str) -> None:
    """List the legal moves where a record stops.

    A move is one small decision, such as picking a section. Use --after to see the next ones.
    """
    state, _ = last_state(file, game, lang)
    for move in after:
        state = apply(state, move)
    moves = legal_moves(state)
    if as_json:
        click.echo(records.to_json(list(moves)))
        return
    say, what = language(lang).say, Reason(f"phase-{state.phase}")
    if state.is_over:
        click.echo(why_over(state).text(lang))
        return
    click.echo(say("to-act", faction=state.to_act or state.on_turn, what=what))
    width = max(len(str(move)) for move in moves)
    for move in moves:
        words = records.describe(move, lang)
        if move.verb is Verb.OBJECTIVE and move.card not in state.player(state.on_turn).objectives:
            words = say("if-held", move=words)
        click.echo(
            f"  {move}" if words.lower() == str(move).lower() else f"  {move!s:{width}}  {words}"
        )
