"""The moments of a game in play, which can be taken back."""

from typing import NamedTuple

from .. import Chance, Move, Notebook, queries
from ..errors import Reason
from .console import Refusal


class Moment(NamedTuple):
    notebook: Notebook
    #: Whether somebody at the keyboard brought it about.
    chosen: bool = True


def can_draw(notebook: Notebook) -> bool:
    return notebook.state.is_over or queries.draws(notebook.state) is Chance.SEEDED


def seeded(notebook: Notebook, seed: int) -> Notebook:
    """The record, with `seed` to settle further draws if it has none."""
    if can_draw(notebook) or can_draw(notebook := notebook.with_header("draws", f"seed {seed}")):
        return notebook
    raise Refusal(Reason("play-unknown-cards"))


class History:
    """Only `moments` changes, and by whole items, so Ctrl-C cannot leave it half done."""

    def __init__(self, start: Notebook) -> None:
        self.moments = [Moment(start, chosen=False)]

    @property
    def now(self) -> Notebook:
        return self.moments[-1].notebook

    def play(self, *moves: Move, chosen: bool = True) -> None:
        self.moments.append(Moment(self.now.play(*moves), chosen))

    def undo(self, *, any_line: bool) -> bool:
        """Take back the last thing that was chosen, and all that followed it."""
        if chosen := [index for index, moment in enumerate(self.moments) if moment.chosen]:
            del self.moments[chosen[-1] :]
            return True
        # Into the record that was resumed. Menus go back only over a ruling or part of a turn.
        earlier = self.moments[0].notebook.without_last(any_line=any_line)
        if earlier and (any_line or can_draw(earlier)):
            self.moments = [Moment(earlier, chosen=False)]
            return True
        return False
