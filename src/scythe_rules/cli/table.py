"""`scythe-rules table`: the table in a browser."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from ..render.words import Words
from ..table.server import Server
from ..table.site import MARK, site_files
from .options import lang_option

_FOLDER = click.Path(file_okay=False, path_type=Path)


def _write(folder: Path, pyodide: Path | None, say: Words) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / MARK).exists():
        raise click.BadParameter(say("table-not-a-site", folder=folder), param_hint="-o")
    for name, content in site_files(pyodide).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    click.echo(say("table-written", folder=folder))


@click.command()
@click.option("--host", default="127.0.0.1", help="Where to listen. 0.0.0.0 lets a phone in.")
@click.option("--port", type=click.IntRange(0, 65535), default=1920, show_default=True)
@click.option("-o", "--output", type=_FOLDER, metavar="DIR", help="Write a static site instead.")
@click.option("--pyodide", type=_FOLDER, metavar="DIR", help="A copy of Pyodide for that site.")
@lang_option
def command(host: str, port: int, output: Path | None, pyodide: Path | None, lang: str) -> None:
    """Record, play and check games by tapping, in a browser.

    The games are kept by the browser, for each address and port.
    """
    say = Words(lang)
    if output:
        return _write(output, pyodide, say)
    if pyodide:
        raise click.UsageError(say("table-pyodide-alone"))
    try:
        server = Server(host, port)
    except OSError as error:
        problem = say("table-no-port", host=host, port=port, why=error.strerror)
        raise click.ClickException(problem) from None
    with server:
        click.echo(say("table-serving", address=server.address))
        # A browser in the terminal would not return, and the page would never be served.
        threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()
    return None
