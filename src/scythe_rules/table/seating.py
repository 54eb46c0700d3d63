"""The form for a new game, and the game that its values give."""

from collections.abc import Iterable
from random import Random

import scythe_rules as sr

from .. import components, records
from ..render.captions import module_name
from .words import Json, Words, field

BOTS = ("greedy", "mcts", "random")
_PERSON, _SEATS = "person", range(7)
#: These come with a faction, a level or a tile that is chosen.
_IMPLIED = ("automa", "vesna", "fenris", "slots")


def seating_form(kind: str, say: Words, rng: Random) -> list[Json]:
    """For the `kind` "record", "automa" or "play". The seats start with a random deal."""

    named = say.options
    levels = [mat for mat in sr.Mat.every() if not components.player_mat(mat).columns]
    whos = [(who, say(f"who-{who}")) for who in (_PERSON, *BOTS * (kind == "play"))] + named(levels)
    second = {"record": _PERSON, "automa": "automa", "play": BOTS[0]}[kind]
    dealt = sr.new_game(len(_SEATS), seed=rng.getrandbits(32)).players
    seats = [
        {
            "title": say("seat", number=n + 1),
            "fields": [
                field(f"faction {n}", say("faction"), dealt[n].faction, named(sr.Faction.every())),
                field(f"mat {n}", say("mat"), dealt[n].mat, named(sr.Mat)),
                field(f"who {n}", say("who"), second if n else _PERSON, whos),
                field(f"name {n}", say("name"), ""),
            ],
        }
        for n in _SEATS
    ]
    tiles = [(tile, say.name(tile, "short").replace("-", " ")) for tile in sr.Tile.every()]
    blank = ("", say("dealt"))
    modules = [each.name for each in components.modules() if each.name not in _IMPLIED]
    homeless = [faction for faction in sr.Faction.every() if faction not in [*sr.Faction]]
    more = [
        *(field(f"module {x}", say.name(module_name(x, say.lang)), False) for x in modules),
        *(field(f"option {x}", say(f"option-{x}"), False) for x in sr.Option),
        field("goals", say("goals"), [], named(sr.Star.every())),
        *(
            field(f"base {x}", say("base", faction=x), "", [blank, *named(sr.Faction)])
            for x in homeless
        ),
        field("position", say("from-position"), False),
    ]
    return [
        {"seats": seats, "count": 2},
        field(
            "bonus", say("tile"), "", [blank if kind == "play" else ("", say("not-noted")), *tiles]
        ),
        {"title": say("modules"), "fields": more},
    ]


def _seats(values: Json) -> list[tuple[sr.Faction, str, str, str]]:
    """Each with its mat or the Automa's level, who plays it, and their name."""
    rows = (
        [values[f"{part} {n}"] for part in ("faction", "mat", "who", "name")]
        for n in _SEATS
        if f"faction {n}" in values
    )
    return [
        (sr.Faction(faction), mat if who in (_PERSON, *BOTS) else who, who, " ".join(name.split()))
        for faction, mat, who, name in rows
    ]


def start_of(values: Json) -> sr.State:
    """The table draws for itself, so that no seed foretells a card."""

    def ticked(kind: str) -> list[str]:
        return [name.split()[1] for name, on in values.items() if on and name.startswith(kind)]

    seats = _seats(values)
    bases = {
        x: sr.PlayerPosition(base=base) for x, *_ in seats if (base := values.get(f"base {x}"))
    }
    return sr.new_game(
        [(faction, mat) for faction, mat, *_ in seats],
        seed=values["seed"],
        chance="explicit" if values["kind"] == "play" else "unknown",
        options=ticked("option "),
        modules=ticked("module "),
        position=sr.Position(
            players=bases, bonus=values.get("bonus") or None, goals=values.get("goals") or None
        ),
    )


def people_of(values: Json) -> list[str]:
    """The headers that say who plays."""
    seats = _seats(values)
    names = ", ".join(f"{faction.title()} {name}" for faction, *_, name in seats if name)
    who = ", ".join(f"{x.title()} {who}" for x, mat, who, _ in seats if who != mat)
    return [f"names: {names}"] * bool(names) + [f"seats: {who}"] * (values["kind"] == "play")


def check_names(values: Json, say: Words) -> None:
    for faction, mat, _, name in _seats(values):
        record = f"players: {faction} {mat}\nnames: {faction} {name}"
        if name and records.validate(record)[0].names != {faction: name}:
            raise ValueError(say("bad-name", name=name))


def first_lines(values: Json, start: sr.State, moves: Iterable[sr.Move]) -> tuple[str, ...]:
    """Raises ValueError while the setup is not done."""
    players, *rest = records.dumps(records.from_moves(start, moves)).strip().split("\n")
    return (players, *people_of(values), *rest, "")
