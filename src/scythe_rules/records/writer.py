"""Writing the syntax tree in clean notation."""

from collections.abc import Iterable

from ..notation.patterns import join, spelt
from . import syntax as s
from .reading.parse_lines import is_declared


def _seats(players: s.Players) -> str:
    names = {faction: f"({name})" for faction, name in players.names}
    return ", ".join(join(spelt(f), spelt(mat), names.get(f)) for f, mat in players.pairs)


def write_line(line: s.Line) -> str:
    match line.content:
        case s.Turn(label, faction, clauses):
            head = join(label and f"{label}.", faction and f"{spelt(faction)}:")
            text = join(head, "; ".join(map(str, clauses)) or "?")
        case s.Facts(kind, faction, facts):
            text = f"{kind} {spelt(faction or 'board')}: {', '.join(map(str, facts))}"
        case s.Players():
            text = f"players: {_seats(line.content)}"
        case s.Setting():
            text = str(line.content)
        case s.Header(name, words):
            return f"{name}: {words}".rstrip() + line.comment
        case s.Unread() | s.Unreadable():
            # Among clean lines, one that begins as notation would keep the record from loading.
            is_bare = is_declared(line.source) and not line.has_unread_comment
            return line.source.strip() + f"  # {s.NOT_READ}" * is_bare
        case None:
            return line.comment
    return f"{text}  {line.comment}" if line.comment else text


def dumps(games: Iterable[s.Game] | s.Game) -> str:
    """The games as text in clean notation, with their comments and headers."""
    texts = []
    for game in [games] if isinstance(games, s.Game) else games:
        if not isinstance(game, s.Game):
            raise TypeError(f"expected a Game from loads or from_moves, not {type(game).__name__}")
        lines = list(map(write_line, game.lines))
        first = next((i for i, x in enumerate(game.lines) if isinstance(x.content, s.Turn)), 0)
        while first and game.lines[first - 1].content is None:
            first -= 1
        if first:
            lines.insert(first, "")
        texts.append("".join(f"{line}\n" for line in lines))
    return "\n".join(texts)
