"""How the replay page stores its frames.

The page has slots: one for each space, each part of a panel, each row of the scores. A frame names
the layer that fills each slot, and a layer is stored once however many turns show it. So the
script only swaps layers, and knows nothing of the game.
"""

from collections.abc import Iterable, Sequence

from .markup import tag


class Slots:
    """Hands out slots, and keeps the layers that they show."""

    def __init__(self, opening: int) -> None:
        self.opening = opening
        self.layers: dict[str, int] = {}
        #: For each slot, a flat list of pairs: a frame, and the layer shown from then on.
        self.schedules: list[list[int]] = []

    def add(self, name: str, contents: Sequence[str], **attributes: object) -> str:
        """An element that shows `contents[frame]`. It starts filled, to need no script."""
        schedule: list[int] = []
        for frame, content in enumerate(contents):
            if frame == 0 or content != contents[frame - 1]:
                stored = tag("svg", content) if name == "g" else content
                schedule += frame, self.layers.setdefault(stored, len(self.layers))
        if len(schedule) > 2:
            attributes["data_slot"] = len(self.schedules)
            self.schedules.append(schedule)
        return tag(name, contents[self.opening], **attributes)

    def add_all(self, name: str, frames: Iterable[Sequence[str]]) -> str:
        return "".join(self.add(name, contents) for contents in zip(*frames, strict=True))
