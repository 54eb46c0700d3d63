"""The players and the modules of a new game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

import attrs

from .. import Faction, Mat, PlayerPosition, Position, State, new_game
from ..errors import Reason
from ..notation.headers import FORMS
from ..notation.vocabulary import tidy
from ..notation.words import Words
from ..records import Game, UnreadableRecord, loads
from ..records.judging.rulings import bids_of
from ..records.reading.headers import parse_setting
from ..records.reading.parse_lines import begins_game
from ..records.syntax import Setting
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


def setting(name: str, faction: Faction | None, text: str) -> Setting:
    """An option or an answer is read as the header of that name is."""
    return parse_setting(FORMS[name], (faction,) if faction else (), Words(tidy(text)))


def _texts(wishes: Wishes) -> Iterator[tuple[str, str]]:
    modules = [*wishes.modules, *["triumph-tiles"] * bool(wishes.goals)]
    whole = {"options": wishes.options, "modules": modules, "goals": wishes.goals}
    yield from ((name, ", ".join(texts)) for name, texts in whole.items() if texts)
    yield from (("base", text) for text in wishes.bases)
    yield from (("slots", text) for text in wishes.slots)
    yield from [("bids", ", ".join(wishes.bids))] * bool(wishes.bids)


def settings(wishes: Wishes) -> list[Setting]:
    """The options as headers. What cannot be played, whoever sits down, is refused here."""
    found: dict[tuple[str, Faction | None], Setting] = {}
    for name, text in _texts(wishes):
        who, rest = [*re.split(r"[\s:=]+", text.strip(), maxsplit=1), ""][:2]
        faction = one_of(who, Faction.every()) if FORMS[name].of_a_faction else None
        if (name, faction) in found:
            raise Refusal(Reason("play-option-twice", option=name, faction=faction))
        try:
            read = setting(name, faction, rest if faction else text)
        except UnreadableRecord as error:
            raise Refusal(Reason("play-option", option=name, why=error.reason)) from None
        once = (*dict.fromkeys(read.values),) if name == "modules" else read.values
        found[name, faction] = attrs.evolve(read, values=once)
    if wishes.automa and (wishes.bots or (wishes.people or 1) > 1 or wishes.factions[1:]):
        raise Refusal(Reason("play-automa-alone"))
    if wishes.players is None:
        anybody = {Faction.NORDIC: Mat.MECHANICAL}
        anybody |= {Faction.SAXONY: Mat(wishes.automa)} if wishes.automa else {}
        new_game(anybody.items(), modules=_values(found.values(), "modules"))
    return [*found.values()]


def _values(given: Iterable[Setting], name: str, faction: Faction | None = None) -> tuple[Any, ...]:
    return next((x.values for x in given if (x.name, x.faction) == (name, faction)), ())


def written(text: str, wishes: Wishes) -> Game:
    """The record that a text such as "Nordic Industrial, Rusviet Patriotic" begins.

    With `--automa`, a faction that has no mat is the Automa's. Without one, it gets any.
    """
    pairs, sign, comment = " ".join(text.split()).partition("#")
    if wishes.automa:
        seats = pairs.split(",")
        pairs = ",".join(f"{x} {wishes.automa}" if spelt(x, Faction.every()) else x for x in seats)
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
    options = _values(given := settings(wishes), "options")
    # These need the Automa, which is not dealt.
    modules = [name for name in _values(given, "modules") if name not in ("automa", "long-reach")]
    for faction in wanted:  # It brings its own module, or is refused.
        modules = [*new_game([(faction, Mat.MECHANICAL)], modules=modules).modules]
    while True:
        dealt = new_game(size, seed=rng.getrandbits(48), options=options, modules=modules)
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


def opening(pairs: Pairs, given: Sequence[Setting], seed: int) -> State:
    """What the headers leave open is dealt by the seed, or is yet to be chosen."""
    playing, players = [*dict(pairs)], {}
    for faction in dict.fromkeys(each.faction for each in given if each.faction):
        require_playing(faction, playing)
        base, rivals = _values(given, "base", faction), _values(given, "rivals", faction)
        players[faction] = PlayerPosition(
            slots=_values(given, "slots", faction) or None,
            base=one_of(base[0], Faction) if base else None,
            facts={"rivals": rivals} if rivals else {},
        )
    goals = _values(given, "goals")
    return new_game(
        pairs,
        seed=seed,
        options=_values(given, "options"),
        modules=_values(given, "modules"),
        bids=bids_of(_values(given, "bids"), playing),
        position=Position(players=players, goals=goals or None) if players or goals else None,
    )


def left_open(state: State, given: Sequence[Setting]) -> list[tuple[str, Faction | None]]:
    """The headers that are still wanted of a table, where no seed deals and nobody has a menu."""
    factions = [player.faction for player in state.players]
    wanted: list[tuple[str, Faction | None]] = [
        ("base", x) for x in factions if x not in [*Faction]
    ]
    wanted += [("goals", None)] * ("triumph-tiles" in state.modules)
    wanted += [("slots", each) for each in factions if each == "vesna"]
    wanted += [("rivals", each) for each in factions if "rivals" in state.modules]
    return [each for each in wanted if not _values(given, *each)]


def require_playing(faction: Faction, playing: Sequence[Faction]) -> None:
    if faction not in playing:
        raise Refusal(Reason("play-absent", faction=faction, playing=tuple(playing)))
