"""The players and the modules of a new game."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

import attrs

from .. import Faction, Mat, State, new_game, records
from ..errors import BrokenRule, Reason, ScytheError
from .console import Refusal
from .names import one_of, spelt

#: The line of each header, by its name and whose it is.
Headers = dict[tuple[str, Faction | None], str]
Pairs = Sequence[tuple[Faction, Mat]]
MOST_PLAYERS = len(Faction)
_ANYBODY = [(Faction.NORDIC, Mat.MECHANICAL)]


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


def _record(*lines: str) -> records.Game:
    try:
        return records.loads("\n".join(lines))[0]
    except records.UnreadableRecord as error:
        raise Refusal(error.reason) from None


def _players_line(pairs: Pairs) -> str:
    return "players: " + ", ".join(f"{faction} {mat}" for faction, mat in pairs)


def header(name: str, faction: Faction | None, text: str) -> str:
    """An option or an answer is read as the header of that name is."""
    line = f"{name} {faction or ''}: {' '.join(text.split())}"
    game = _record(_players_line(_ANYBODY), line)
    with suppress(BrokenRule):  # Whether it fits the players shows later.
        records.set_up(game, 0)
    return records.dumps(game).splitlines()[1]


def _texts(wishes: Wishes) -> Iterator[tuple[str, str]]:
    modules = [*dict.fromkeys([*wishes.modules, *["triumph-tiles"] * bool(wishes.goals)])]
    whole = {"options": wishes.options, "modules": modules, "goals": wishes.goals}
    yield from ((name, ", ".join(texts)) for name, texts in whole.items() if texts)
    yield from (("base", text) for text in wishes.bases)
    yield from (("slots", text) for text in wishes.slots)
    yield from [("bids", ", ".join(wishes.bids))] * bool(wishes.bids)


def headers(wishes: Wishes) -> Headers:
    """Those of the options. What cannot be played, whoever sits down, is refused here."""
    found: Headers = {}
    for name, text in _texts(wishes):
        who, rest = [*re.split(r"[\s:=]+", text.strip(), maxsplit=1), ""][:2]
        faction = one_of(who, Faction.every()) if name in ("base", "slots") else None
        if (name, faction) in found:
            raise Refusal(Reason("play-option-twice", option=name, faction=faction))
        try:
            found[name, faction] = header(name, faction, rest if faction else text)
        except ScytheError as error:
            raise Refusal(Reason("play-option", option=name, why=error.reason)) from None
    if wishes.automa and (wishes.bots or (wishes.people or 1) > 1 or wishes.factions[1:]):
        raise Refusal(Reason("play-automa-alone"))
    if wishes.players is None:
        _trial(wishes, found)
    return found


def _trial(wishes: Wishes, given: Headers) -> State:
    """Any game with the options and the modules."""
    pairs = [*_ANYBODY, *([(Faction.SAXONY, Mat(wishes.automa))] if wishes.automa else [])]
    return opening(pairs, {x: given[x] for x in given if x[0] in ("options", "modules")}, 0)


def written(text: str, wishes: Wishes) -> records.Game:
    """The record that a text such as "Nordic Industrial, Rusviet Patriotic" begins.

    With `--automa`, a faction that has no mat is the Automa's. Without one, it gets any.
    """
    pairs, sign, comment = " ".join(text.split()).partition("#")
    if wishes.automa:
        seats = pairs.split(",")
        pairs = ",".join(f"{x} {wishes.automa}" if spelt(x, Faction.every()) else x for x in seats)
    game = _record(f"{'' if ':' in pairs else 'players: '}{pairs} {sign}{comment}")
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
    trial = _trial(wishes, headers(wishes))
    # These need the Automa, which is not dealt.
    modules = [name for name in trial.modules if name not in ("automa", "long-reach")]
    for faction in wanted:  # It brings its own module, or is refused.
        modules = [*new_game([(faction, Mat.MECHANICAL)], modules=modules).modules]
    while True:
        dealt = new_game(size, seed=rng.getrandbits(48), options=trial.options, modules=modules)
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


def opening(pairs: Pairs, given: Headers, seed: int) -> State:
    """What the headers leave open is dealt by the seed, or is yet to be chosen."""
    for faction in filter(None, (faction for _, faction in given)):
        require_playing(faction, [*dict(pairs)])
    return records.set_up(_record(_players_line(pairs), *given.values()), seed)


def left_open(state: State, given: Headers) -> list[tuple[str, Faction | None]]:
    """The headers that are still wanted of a table, where no seed deals and nobody has a menu."""
    factions = [player.faction for player in state.players]
    wanted: list[tuple[str, Faction | None]] = [
        ("base", x) for x in factions if x not in [*Faction]
    ]
    wanted += [("goals", None)] * ("triumph-tiles" in state.modules)
    wanted += [("slots", each) for each in factions if each == "vesna"]
    wanted += [("rivals", each) for each in factions if "rivals" in state.modules]
    return [each for each in wanted if each not in given]


def require_playing(faction: Faction, playing: Sequence[Faction]) -> None:
    if faction not in playing:
        raise Refusal(Reason("play-absent", faction=faction, playing=tuple(playing)))
