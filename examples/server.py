"""The core of a game server, without the network. It uses the public API alone.

The file holds every secret and stays on the server. A client gets only what `message` returns.
"""

import json
from pathlib import Path

import scythe_rules as sr
from scythe_rules import queries, records


class Table:
    """One game. Every change is saved at once, so a restart loses nothing."""

    def __init__(self, path: Path, start: sr.State | None = None) -> None:
        """Open the game in a file, or begin one at `start` in a new file."""
        self.path = path
        self.match = sr.Match.loads(path.read_bytes()) if start is None else sr.Match(start)
        if start is not None:
            path.touch(exist_ok=False)
            self._save()

    def message(self, faction: str, since: int = 0) -> str:
        """JSON for a client that has been told of the first `since` steps of the history."""
        match, events = self.match, list[sr.Event]()
        for state, step in zip(match.states[since:], match.history[since:], strict=False):
            # A ruling has no events. It shows in the view.
            events += sr.events(state, step, faction) if isinstance(step, sr.Move) else ()
        view = sr.observe(match.state, faction)
        parts = {
            "view": records.to_json(view),
            "decision": records.to_json(queries.decision(view.state)),
            "events": records.to_json(events, kind="events"),
        }
        choices = {str(move): records.describe(move, state=view.state) for move in view.legal_moves}
        # A defender may seal a dial and cards while the attacker still thinks.
        early = {str(x): records.describe(x) for x in match.legal_moves(faction) if not choices}
        documents = {name: json.loads(text) for name, text in parts.items()}
        steps = len(match.history)
        return json.dumps({**documents, "choices": choices, "early": early, "moves": steps})

    def play(self, faction: str, choice: str) -> None:
        if not self.match.legal_moves(faction):
            raise PermissionError("it is not your decision")
        self.match.push(choice, by=faction)
        self._save()

    def resign(self, faction: str) -> None:
        self.match.resign(faction)
        self._save()

    def undo(self, faction: str) -> None:
        if not self.match.history:
            raise PermissionError("there is nothing to take back")
        last, (before, after) = self.match.history[-1], self.match.states[-2:]
        own = before.to_act == faction == after.to_act
        if not own or not isinstance(last, sr.Move) or sr.reveals(before, last):
            raise PermissionError("that move cannot be taken back")
        self.match.pop()
        self._save()

    def _save(self) -> None:
        draft = self.path.with_name(f"{self.path.name}.new")
        draft.write_text(self.match.dumps(), "utf-8")
        draft.replace(self.path)
