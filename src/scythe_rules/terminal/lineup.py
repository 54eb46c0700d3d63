"""The players and the modules of a new game."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random

import attrs

from .. import Ability, Chance, Faction, Mat, PlayerPosition, Position, Star, State, new_game
from ..errors import Reason
from ..records import Game, UnreadableRecord, loads
from ..records.reading.parse_lines import begins_game
from ..records.reading.vocabulary import tidy
from .console import Refusal
from .names import one_of, spelt

Pairs = Sequence[tuple[Faction, Mat]]
MOST_PLAYERS = len(Faction)


@attrs.frozen(kw_only=True)
class Wishes:
    """The options of `play`, as they were typed."""

    players: str | None
    named: Sequence[str]
    people: int | None
    bots: Sequence[str]
    automa: str | None
    seed: int
    options: Sequence[str]
    modules: Sequence[str]
    bids: Sequence[str]
    slots: Sequence[str]
    bases: Sequence[str]
    goals: Sequence[str]

    @property
    def factions(self) -> list[Faction]:
        return list(dict.fromkeys(one_of(name, Faction.every()) for name in self.named))


def written(text: str, wishes: Wishes) -> Game:
    """The record that a text such as "Nordic Industrial, Rusviet Patriotic" begins.

    With `--automa`, a last faction that has no mat is the Automa's. Without one, it gets any.
    """
    pairs, sign, comment = " ".join(text.split()).partition("#")
    if wishes.automa and spelt(pairs.rpartition(",")[2], Faction):
        pairs += f" {wishes.automa}"
    line = f"{pairs} {sign}{comment}"
    try:
        game = loads(line if begins_game(tidy(line)) else f"players: {line}")[0]
    except UnreadableRecord as error:
        raise Refusal(error.reason) from None
    taken = dict(game.players)
    if wishes.automa and wishes.automa not in taken.values():
        free = [faction for faction in Faction if faction not in taken] or [*Faction]
        return written(f"{pairs}, {Random(wishes.seed).choice(free)} {sign}{comment}", wishes)
    return game


def _dealt(size: int, wishes: Wishes) -> Pairs:
    """Pairs at random that include the wanted factions, in no order. The Automa's is the last."""
    wanted, rng = wishes.factions, Random(wishes.seed)
    if len(wanted) > size:
        raise Refusal(Reason("play-too-many-named", named=len(wanted), size=size))
    # These need the Automa, which is not dealt.
    modules = [name for name in wishes.modules if name not in ("automa", "long-reach")]
    for faction in wanted:  # It brings its own module, or is refused.
        modules = [*new_game([(faction, Mat.MECHANICAL)], modules=modules).modules]
    while True:
        dealt = new_game(size, seed=rng.getrandbits(48), options=wishes.options, modules=modules)
        mats = {player.faction: player.mat for player in dealt.players}
        if all(faction in mats for faction in wanted):
            pairs = rng.sample(list(mats.items()), size)
            if wishes.automa:
                pairs.sort(key=lambda pair: pair[0] not in wanted)
                pairs[-1] = pairs[-1][0], Mat(wishes.automa)
            return pairs


def pairs_for(wishes: Wishes) -> Pairs:
    people = max(wishes.people or 1, len(wishes.factions))
    usual = str(people + (len(wishes.bots) or people == 1))
    size = usual if wishes.players is None else wishes.players.strip()
    if not size.lstrip("-").isdecimal():
        return written(size, wishes).players
    if size not in map(str, range(1, MOST_PLAYERS + 1)):
        raise Refusal(Reason("setup.players", count=size[:20]))
    return _dealt(int(size), wishes)


def _by_faction(option: str, texts: Sequence[str], form: str, example: str) -> dict[Faction, str]:
    """For texts that are each a faction and something about it."""
    found = {}
    for text in texts:
        parts = re.fullmatch(rf"\s*(\w+)[\s:=]+({form})\s*", text)
        if not parts or (faction := one_of(parts[1], Faction.every())) in found:
            raise Refusal(Reason("play-option-form", option=option, example=example))
        found[faction] = parts[2]
    return found


def _abilities(text: str) -> list[str]:
    """What is no ability here goes to `new_game`, which may know that it is not covered."""
    names = text.split(",") if "," in text else text.split()
    return [spelt(name, Ability.every()) or name for name in names]


def opening(pairs: Pairs, wishes: Wishes, chance: Chance) -> State:
    bids = _by_faction("--bids", wishes.bids, r"-?\d{1,9}", "Saxony 20, Nordic 0")
    slots = _by_faction("--slots", wishes.slots, ".+", "Albion: burrow speed shield rally")
    bases = _by_faction("--base", wishes.bases, r"\w+", "Fenris: Nordic")
    players = {
        faction: PlayerPosition(
            slots=_abilities(slots[faction]) if faction in slots else None,
            base=one_of(bases[faction], Faction) if faction in bases else None,
        )
        for faction in slots | bases
    }
    goals = [one_of(name, Star.every()) for names in wishes.goals for name in names.split()]
    for faction in bids | players:
        require_playing(faction, [*dict(pairs)])
    return new_game(
        pairs,
        seed=wishes.seed,
        chance=chance,
        options=wishes.options,
        modules=[*wishes.modules, *["triumph-tiles"] * bool(goals)],
        bids={faction: int(bid) for faction, bid in bids.items()},
        position=Position(players=players, goals=goals or None) if players or goals else None,
    )


def require_playing(faction: Faction, playing: Sequence[Faction]) -> None:
    if faction not in playing:
        raise Refusal(Reason("play-absent", faction=faction, playing=tuple(playing)))
