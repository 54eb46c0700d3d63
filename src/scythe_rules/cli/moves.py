"""`scythe-rules moves`"""

from __future__ import annotations

import click

from ..engine.play import apply, legal_moves
from ..errors import Reason
from ..languages import language
from ..model.moves import Move, Verb, parse_move
from ..records import describe
from .inputs import encoding_option, game_option, lang_option
from .stopping import last_state


def _after(context: click.Context, option: click.Parameter, text: str) -> list[Move]:
    try:
        return [parse_move(each) for each in text.split(";") if each.strip()]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command("moves")
@click.argument("file")
@click.option(
    "--after",
    default="",
    callback=_after,
    metavar="MOVES",
    help='First play these moves, such as "move; pick worker at C6".',
)
@click.option("--json", "as_json", is_flag=True, help="Print the moves as a JSON document.")
@game_option
@encoding_option
@lang_option
def command(file: str, after: list[Move], as_json: bool, game: int | None, lang: str) -> None:
    """List the legal moves where a record stops.

    A move is one small decision, such as picking a section. Use --after to see the next ones.
    """
    state, _ = last_state(file, game, lang)
    for move in after:
        state = apply(state, move)
    moves = legal_moves(state)
    if as_json:
        from ..records import to_json

        click.echo(to_json(list(moves)))
        return
    say, what = language(lang).say, Reason(f"phase-{state.phase}")
    if state.is_over:
        click.echo(say("end.sixth-star"))
        return
    click.echo(say("to-act", faction=state.to_act or state.on_turn, what=what))
    width = max(len(str(move)) for move in moves)
    for move in moves:
        words = describe(move, lang)
        if move.verb is Verb.OBJECTIVE and move.card not in state.player(state.on_turn).objectives:
            words = say("if-held", move=words)
        click.echo(
            f"  {move}" if words.lower() == str(move).lower() else f"  {move!s:{width}}  {words}"
        )
