"""The opening lines of a new game's record, from the options and from answers."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

import attrs

from .. import Faction, Mat, State, new_game, records
from ..errors import BrokenRule, Reason
from .answers import faction_named, require_faction
from .console import Refusal

Pairs = Sequence[tuple[Faction, Mat]]
_ANYBODY = (Faction.NORDIC, Mat.MECHANICAL)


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
    base: Sequence[str]
    goals: Sequence[str]

    @property
    def factions(self) -> list[Faction]:
        return list(dict.fromkeys(require_faction(name, Faction.every()) for name in self.named))


def record(*lines: str) -> records.Game:
    try:
        return records.loads("\n".join(" ".join(line.split()) for line in lines))[0]
    except records.UnreadableRecord as error:
        raise Refusal(error.reason) from None


def players_line(pairs: Pairs) -> str:
    return "players: " + ", ".join(f"{faction} {mat}" for faction, mat in pairs)


def headers(wishes: Wishes) -> list[str]:
    """Each option is read as the header of its name is."""
    lists = {name: getattr(wishes, name) for name in ("options", "modules", "goals", "bids")}
    lists["modules"] = dict.fromkeys([*wishes.modules, *["triumph-tiles"] * bool(wishes.goals)])
    lines = [(name, f": {', '.join(texts)}") for name, texts in lists.items() if texts]
    lines += [(name, f" {text}") for name in ("base", "slots") for text in getattr(wishes, name)]
    for name, text in lines:
        try:
            with suppress(BrokenRule):  # Whether it fits the players shows later.
                records.set_up(record(players_line([_ANYBODY]), name + text), 0)
        except records.UnreadableRecord as error:
            raise Refusal(Reason("play-option", option=name, why=error.reason)) from None
    if wishes.automa and (wishes.bots or (wishes.people or 1) > 1 or wishes.factions[1:]):
        raise Refusal(Reason("play-automa-alone"))
    return [name + text for name, text in lines]


def trial(wishes: Wishes) -> State:
    """Any game with the options and the modules. So what nobody could play is refused early."""
    pairs = [_ANYBODY, (Faction.SAXONY, Mat(wishes.automa))] if wishes.automa else [_ANYBODY]
    general = [line for line in headers(wishes) if line.startswith(("options", "modules"))]
    return records.set_up(record(players_line(pairs), *general), 0)


def seating(text: str, wishes: Wishes) -> str:
    """The `players:` line for a text such as "Nordic Industrial, Rusviet Patriotic".

    With `--automa`, a faction that has no mat is the Automa's. Without one, it gets any.
    """
    pairs, sign, comment = text.partition("#")
    if wishes.automa:
        pairs = ",".join(
            f"{x} {wishes.automa}" if faction_named(x) else x for x in pairs.split(",")
        )
    line = pairs if ":" in pairs else f"players: {pairs}"
    taken = dict(record(line).players)
    if wishes.automa and wishes.automa not in taken.values():
        free = [faction for faction in Faction if faction not in taken] or [*Faction]
        line += f", {Random(wishes.seed).choice(free)} {wishes.automa}"
    return f"{line} {sign}{comment}"


def _dealt(size: int, wishes: Wishes) -> Pairs:
    """Pairs at random that include the wanted factions, in no order. The Automa's is the last."""
    wanted, rng, like = wishes.factions, Random(wishes.seed), trial(wishes)
    # These need the Automa, which is not dealt.
    modules = [name for name in like.modules if name not in ("automa", "long-reach")]
    for faction in wanted:  # It brings its own module, or is refused.
        modules = [*new_game([(faction, Mat.MECHANICAL)], modules=modules).modules]
    while True:
        dealt = new_game(size, seed=rng.getrandbits(48), options=like.options, modules=modules)
        if len(wanted) > size:
            raise Refusal(Reason("play-too-many-named", named=len(wanted), size=size))
        mats = {player.faction: player.mat for player in dealt.players}
        if all(faction in mats for faction in wanted):
            pairs = rng.sample(list(mats.items()), size)
            if wishes.automa:
                pairs.sort(key=lambda pair: pair[0] not in wanted)
                pairs[-1] = pairs[-1][0], Mat(wishes.automa)
            return pairs


def pairs_for(wishes: Wishes) -> Pairs:
    if wishes.players is None:
        people = max(wishes.people or 1, len(wishes.factions))
        return _dealt(people + (len(wishes.bots) or people == 1), wishes)
    if wishes.players.strip().removeprefix("-").isdecimal():
        return _dealt(int(wishes.players), wishes)
    return record(seating(wishes.players, wishes)).players


def checked(lines: list[str]) -> list[str]:
    """The same in clean notation, if a game can be set up by them."""
    records.set_up(game := record(*lines), 0)
    return records.dumps(game).splitlines()


def left_open(lines: list[str]) -> list[tuple[str, Faction | None]]:
    """The headers that a table must still give, since no seed deals and nobody has a menu there."""
    state, given = records.set_up(record(*lines), 0), [line.split(":")[0].lower() for line in lines]
    factions = [player.faction for player in state.players]
    wanted: list[tuple[str, Faction | None]] = [
        *(("base", each) for each in factions if each not in [*Faction]),
        *[("goals", None)] * ("triumph-tiles" in state.modules),
        *(("slots", each) for each in factions if each == "vesna"),
        *(("rivals", each) for each in factions if "rivals" in state.modules),
    ]
    return [each for each in wanted if " ".join(filter(None, each)) not in given]
