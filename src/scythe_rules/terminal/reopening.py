"""Reading back the record that a game goes on from."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from ..model.state import State
from ..records import Game, Verdict, replay
from ..records import syntax as s
from ..records.reading.reader import parse_game, raw_games
from .saving import text_of


class Refusal(Exception):
    """Why a game cannot start or go on, in a sentence."""


class NotLegal(Exception):
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def game_in(lines: Sequence[str]) -> Game:
    games = list(islice(raw_games(text_of(lines)), 2))
    if len(games) > 1:
        raise Refusal("the file holds several games; copy one of them to a file of its own")
    return parse_game(games[0])


def last_state(game: Game) -> State:
    verdict = replay(game).verdict
    if verdict.verdict != "legal" or verdict.state is None:
        raise NotLegal(verdict)
    return verdict.state


def setting(game: Game, name: str) -> s.Line | None:
    settings = (line for line in game.lines if isinstance(line.content, s.Setting))
    return next((line for line in settings if getattr(line.content, "name", "") == name), None)


def round_of(state: State) -> int:
    return state.turn // len(state.players) + 1


def with_header(lines: Sequence[str], name: str, text: str) -> list[str]:
    """The lines with one free header set, in its old place or else under `players:`."""
    changed, game = list(lines), game_in(lines)
    for line in reversed(game.lines):
        if isinstance(line.content, s.Header) and line.content.name == name:
            if line.content.text != text:
                changed[line.number - 1] = f"{name}: {text}{line.comment}"
            return changed
    players = next(line for line in game.lines if isinstance(line.content, s.Players))
    changed.insert(players.number, f"{name}: {text}")
    return changed
