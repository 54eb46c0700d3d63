"""The form for a new game, and the game that its values give."""

from collections.abc import Iterable
from random import Random

import scythe_rules as sr

from .. import components, records
from ..render.words import Words
from .controls import Json, field, named

BOTS = ("greedy", "mcts", "random")
_PERSON, _SEATS = "person", range(7)
#: These come with a faction, a level or a tile that is chosen.
_IMPLIED = ("automa", "vesna", "fenris", "slots")


def seating_form(kind: str, say: Words, rng: Random) -> list[Json]:
    """For the `kind` "record", "automa" or "play". The seats start with a random deal."""
    levels = [mat for mat in sr.Mat.every() if not components.player_mat(mat).columns]
    whos = [(who, say(f"table-who-{who}")) for who in (_PERSON, *BOTS * (kind == "play"))]
    second = {"record": _PERSON, "automa": "automa", "play": BOTS[0]}[kind]
    seats = []
    for n, dealt in enumerate(sr.new_game(len(_SEATS), seed=rng.getrandbits(32)).players):
        parts = {
            "faction": (dealt.faction, named(sr.Faction.every(), say)),
            "mat": (dealt.mat, named(sr.Mat, say)),
            "who": (second if n else _PERSON, [*whos, *named(levels, say)]),
            "name": ("", ()),
        }
        fields = [field(f"{part} {n}", say(f"table-{part}"), *x) for part, x in parts.items()]
        seats.append({"title": say("table-seat", number=n + 1), "fields": fields})
    blank = ("", say("table-dealt"))
    tiles = [blank if kind == "play" else ("", say("table-not-noted"))]
    tiles += ((tile, say.title(tile, "short").replace("-", " ")) for tile in sr.Tile.every())
    modules = [each.name for each in components.modules() if each.name not in _IMPLIED]
    bases = [blank, *named(sr.Faction, say)]
    homeless = [faction for faction in sr.Faction.every() if faction not in [*sr.Faction]]
    more = [
        *(field(f"module {x}", say.module(x), False) for x in modules),
        *(field(f"option {x}", say(f"table-option-{x}"), False) for x in sr.Option),
        field("goals", say("table-goals"), [], named(sr.Star.every(), say)),
        *(field(f"base {x}", say("table-base", faction=x), "", bases) for x in homeless),
    ]
    return [
        {"seats": seats, "count": 2},
        field("bonus", say("table-tile"), "", tiles),
        field("position", say("table-from-position"), False),
        {"title": say("table-modules"), "fields": more},
    ]


def _seats(values: Json) -> list[tuple[sr.Faction, str, str, str]]:
    """Each with its mat or the Automa's level, who plays it, and their name."""
    seats = []
    for n in (n for n in _SEATS if f"faction {n}" in values):
        faction, mat, who, name = (values[f"{x} {n}"] for x in ("faction", "mat", "who", "name"))
        mat = mat if who in (_PERSON, *BOTS) else who
        seats.append((sr.Faction(faction), mat, who, " ".join(name.split())))
    return seats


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


def check_names(values: Json, say: Words) -> None:
    for faction, mat, _, name in _seats(values):
        record = f"players: {faction} {mat}\nnames: {faction} {name}"
        if name and records.validate(record)[0].names != {faction: name}:
            raise ValueError(say("table-bad-name", name=name))


def first_lines(values: Json, start: sr.State, moves: Iterable[sr.Move]) -> tuple[str, ...]:
    """Raises ValueError while the setup is not done."""
    players, *rest = records.dumps(records.from_moves(start, moves)).strip().split("\n")
    seats = _seats(values)
    names = ", ".join(f"{faction.title()} {name}" for faction, *_, name in seats if name)
    who = ", ".join(f"{x.title()} {who}" for x, mat, who, _ in seats if who != mat)
    people = [f"names: {names}"] * bool(names) + [f"seats: {who}"] * (values["kind"] == "play")
    return (players, *people, *rest, "")
