"""The factions and mats of a new game."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from ..components.names import Faction, Mat, Option
from ..engine.setup import new_game
from ..records import UnreadableRecord, loads
from .reopening import Refusal

Pairs = Sequence[tuple[Faction, Mat]]


def written(text: str) -> Pairs:
    """The pairs of a text such as "Nordic Industrial, Rusviet Patriotic"."""
    try:
        return loads(f"players: {' '.join(text.split())}")[0].players
    except UnreadableRecord as error:
        raise Refusal(f"--players: {error.message}") from None


def dealt(size: int, wanted: Sequence[Faction], options: Sequence[Option], seed: int) -> Pairs:
    """Pairs at random that include the wanted factions, in no order."""
    if len(wanted) > size:
        raise Refusal(f"--as names {len(wanted)} factions, and --players is {size}")
    rng = Random(seed)
    while True:
        players = new_game(size, seed=rng.getrandbits(48), options=options).players
        pairs = {player.faction: player.mat for player in players}
        if all(faction in pairs for faction in wanted):
            return rng.sample(list(pairs.items()), size)
