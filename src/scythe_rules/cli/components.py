"""`scythe-rules components`"""

import click

from .. import records


@click.command("components")
def command() -> None:
    """Print the board and every component as JSON.

    Each comes with its text in every language, for apps that are not written in Python.
    """
    click.echo(records.components_json())
