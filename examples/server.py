"""The core of a game server, without the network. It uses the public API alone.

The file holds every secret and stays on the server. A client gets only what `message` returns.
"""

import json
from pathlib import Path

import scythe_rules as sr
from scythe_rules import queries, records

#: A move that caused only these has shown its player nothing new, so it may be taken back.
HARMLESS = {"section-picked", "bottom-taken", "paid", "gained", "moved", "upgraded", "deployed"}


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
        """JSON for a client that has been told of the first `since` moves."""
        state, events = self.match.start, list[sr.Event]()
        for number, move in enumerate(self.match.moves):
            events += sr.events(state, move, faction) if number >= since else ()
            state = sr.apply(state, move)
        view = sr.observe(state, faction)
        parts = {
            "view": records.to_json(view),
            "decision": records.to_json(queries.decision(view.state)),
            "events": records.to_json(events, kind="events"),
        }
        choices = {str(move): records.describe(move, state=view.state) for move in view.legal_moves}
        documents = {name: json.loads(text) for name, text in parts.items()}
        return json.dumps({**documents, "choices": choices, "moves": len(self.match.moves)})

    def play(self, faction: str, choice: str) -> None:
        # Checked first, since a refusal speaks of the cards of whoever decides.
        if self.match.state.to_act != faction:
            raise PermissionError("it is not your decision")
        self.match.push(choice)
        self._save()

    def undo(self, faction: str) -> None:
        after = self.match.state
        if not self.match.moves or not (move := self.match.pop()):
            raise PermissionError("there is nothing to take back")
        before = self.match.state
        own = before.to_act == faction == after.to_act
        caused = {event.kind for event in sr.events(before, move, faction)}
        # Reaching the Factory shows its cards.
        if not own or after.phase == "factory" or not caused <= HARMLESS:
            self.match.push(move)
            raise PermissionError("that move cannot be taken back")
        self._save()

    def _save(self) -> None:
        draft = self.path.with_name(f"{self.path.name}.new")
        draft.write_text(self.match.dumps(), "utf-8")
        draft.replace(self.path)
