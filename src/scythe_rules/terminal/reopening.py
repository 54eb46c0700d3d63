"""Reading back the record that a game goes on from."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from ..errors import Reason
from ..records import Game, Replay, Verdict, replay
from ..records import syntax as s
from ..records.reading.reader import parse_game, raw_games
from .console import Refusal
from .saving import text_of

RULINGS = ("adjust", "ended")


class NotLegal(Exception):
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def game_in(lines: Sequence[str]) -> Game:
    games = list(islice(raw_games(text_of(lines)), 2))
    if len(games) > 1:
        raise Refusal(Reason("play-several-games"))
    return parse_game(games[0])


def played(game: Game, lang: str) -> Replay:
    whole = replay(game, lang)
    if whole.verdict.is_refused:
        raise NotLegal(whole.verdict)
    return whole


def keyword(line: s.Line) -> str:
    """Such as `check` or `bonus`. A turn and a free header have none."""
    if isinstance(line.content, s.Facts):
        return line.content.kind
    return line.content.name if isinstance(line.content, s.Setting) else ""


def is_play(line: s.Line) -> bool:
    """Whether it has its place in the course of the game, as a header or a comment has not."""
    named = keyword(line) in ("check", "result", "winner", "unfinished-turn", *RULINGS)
    return named or isinstance(line.content, s.Turn)


def setting(game: Game, name: str) -> s.Line | None:
    return next((line for line in game.lines if keyword(line) == name), None)


def without(lines: Sequence[str], line: s.Line) -> list[str]:
    """Its comment stays."""
    comments = [line.comment] if line.comment else []
    return [*lines[: line.number - 1], *comments, *lines[line.number :]]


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
