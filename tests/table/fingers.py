"""Somebody who taps a known game into the table, using only what the page offers."""

import json
from functools import cache, reduce
from random import Random

import scythe_rules as sr
from scythe_rules import bots, queries
from scythe_rules.table.game import read
from scythe_rules.table.requests import Table


def buttons(screen, hidden=False):
    """All that can be tapped. The hidden ones are under "Other moves"."""
    if hidden:
        return screen.get("others", [])
    on_mat = [x for column in screen.get("mat") or () for x in (*column["top"], column["bottom"])]
    in_rows = [x for x in screen.get("buttons", ()) if x["row"]]
    return [*on_mat, *in_rows, *(x for x in screen["spots"] if x["lit"])]


def defaults(parts):
    found = {}
    for part in parts:
        within = part["seats"][: part["count"]] if "seats" in part else part.get("fields")
        found |= defaults(within) if within else {part["name"]: part["value"]}
    return found


class Page:
    """The page without a browser: it sends a request with the game, and keeps the reply."""

    def __init__(self, record=None, lang="en", seed=0):
        self.table, self.context = Table(Random(seed)), {"lang": lang}
        self.screen, self.taps, self.pressed = {"game": ""}, 0, []
        if record:
            self.send({"do": "adopt", "game": record})

    def ask(self, request):
        asked = {"game": self.screen["game"], **self.context, **request}
        return json.loads(self.table.answer(json.dumps(asked)))

    def send(self, request):
        if "do" not in request:
            self.context |= request
            request = {"do": "open"}
        reply = self.ask(request)
        assert "error" not in reply, reply["error"]
        self.screen = reply
        return reply

    def press(self, request, hidden=False):
        self.taps += 1 + (hidden and not self.screen["open"])
        self.pressed.append(request)
        self.send(request)

    def tap(self, *names):
        """Each is a space, or the start of a label."""
        for name in names:
            shown = [*buttons(self.screen), *buttons(self.screen, True)]
            shown = self.screen.get("aside", {}).get("buttons") or shown
            spots = [x for x in self.screen["spots"] if x["space"] == name]
            found = spots or [x for x in shown if (x["label"] or x["title"]).startswith(name)]
            self.press(found[0]["tap"])

    def fill(self, request, **changes):
        """Opens a form and sends it. A `_` in a field's name stands for a space."""
        form = self.ask(request)
        values = form.get("values") or defaults(form["form"])
        values |= {name.replace("_", " "): value for name, value in changes.items()}
        return self.send(form["submit"] | {"values": values})

    def wait(self):
        while "next" in self.screen:
            self.send(self.screen["next"])

    @property
    def verdict(self):
        return sr.records.validate(self.record)[0]

    @property
    def record(self):
        return self.screen["game"]


def unnamed_twin(move, state):
    """The move as somebody who watches the table knows it."""
    hidden = move.verb in ("card", "trap", "pay-card") or state.to_act is None
    twins = (x for x in sr.legal_moves(state) if x.verb is move.verb and str(x).endswith("?"))
    return next(twins, move) if hidden else move


@cache
def greedys_game(players, seed, modules=(), turns=400):
    """The record of the setup, each move as a watcher knows it, and the true last state."""
    state = sr.new_game(players, seed=seed, modules=modules, chance="explicit")
    rng, bot, start, moves = Random(seed), bots.GreedyBot(), state, []
    while not state.is_over and state.turn < turns:
        if state.to_act:
            moves.append(bot.choose(sr.observe(state, state.to_act)))
        else:
            moves += rng.choices(*zip(*sr.chance_outcomes(state), strict=True))
        state = sr.apply(state, moves[-1])
    game = sr.records.from_moves(start, moves)
    head = sr.records.dumps(game).partition("\n\n")[0].splitlines()
    secret = ("draws:", "factory:", "deal ")
    head = [x for x in head if not x.startswith(secret)]
    head += [f"deal Vesna: factory cards {cards}" for cards in _her_cards(game)]
    setup = "\n".join(head) + "\n"
    seen, known = sr.records.validate(setup)[0].state, []
    for move in (x for turn in sr.records.replay(game).turns for x in turn.moves):
        if seen.phase == "spring":
            space = queries.decision(seen).space
            trap = next(x for each in state.players for x in each.traps if x.space is space)
            known.append(sr.parse_move(f"sprung {trap.penalty}"))
            seen = sr.apply(seen, known[-1])
        known.append(unnamed_twin(move, seen))
        seen = sr.apply(seen, known[-1])
    return setup, known, state


def _her_cards(game):
    start = sr.records.replay(game).start
    if "vesna" in dict(game.players):
        yield " ".join(map(str, queries.factory_cards(start, "vesna")))


def public(state):
    """All of a state but its face-down cards."""
    seen = sr.observe(state, None).state
    return seen.players, dict(seen.resources), seen.encounters, seen.turn, tuple(sr.score(state))


def tap_in(page, setup, moves):
    """Returns the taps of each turn. Each tap is the one that gets furthest along the game."""
    path = [sr.records.validate(setup)[0].state]
    for move in moves:
        path.append(sr.apply(path[-1], move))
    taps, at = [0] * (path[-1].turn + 1), 0

    def place(state, since):
        near = range(since, min(len(path), since + 60))
        return max((n for n in near if path[n] == state), default=-1)

    def outcome(game, request):
        """How far a tap leads."""
        if request.get("do") != "tap" or not request["moves"]:
            return -1
        start = game.with_moves(game.moves[: len(game.moves) - request["back"]]).state
        try:
            return place(reduce(sr.apply, map(sr.parse_move, request["moves"]), start), at + 1)
        except sr.IllegalMove:
            return -1

    keys = []
    while at < len(moves):
        game, before = read(page.record), page.taps
        here = place(game.state, at)
        at = max(at, here)
        if at == len(moves):
            break
        request, hidden = _next_tap(page.screen, game, path, moves, at, keys, outcome)
        keys = request.get("keys", [])
        page.press(request, hidden)
        turn = path[at].turn
        taps[turn] += page.taps - before
        assert taps[turn] < 80, (page.record, moves[at : at + 6])
    return taps[: path[-1].turn + path[-1].is_over]


def _next_tap(screen, game, path, moves, at, keys, outcome):
    shown = [x["tap"] for x in buttons(screen)]
    if game.state.turn > path[at].turn:
        # The table has ended the turn, but an objective was still to be shown.
        return next(x for x in shown if x.get("back") and not x["moves"]), False
    best = max(shown, key=lambda request: outcome(game, request))
    ahead = [str(move) for move in moves[at : at + 2]]
    if outcome(game, best) > 0 and not (best["moves"] == ["move"] and len(ahead) > 1):
        return best, False
    pick = next((x for x in moves[at : at + 2] if x.verb == "pick"), None)
    if pick and game.state.phase != "step" and ahead[0].startswith(("move", "pick")):
        return next(x["tap"] for x in screen["spots"] if x["space"] == pick.space), False
    wanted = ["stepwise"] if moves[at].verb == "step" else []
    wanted += [f"{moves[at].verb} {part}" for part in moves[at].args]
    for request in shown:
        held = request.get("keys", [])
        if len(held) > len(keys) and all(held.count(x) <= wanted.count(x) for x in held):
            return request, False
    hidden = [x["tap"] for x in buttons(screen, True) if x["tap"]["moves"] == ahead[:1]]
    assert hidden, (game.text, ahead, screen["prompt"], shown)
    return hidden[0], True


def _seats(text):
    return tuple(tuple(pair.split()) for pair in text.split(", "))


#: Players, a seed and modules, for games that have every module between them.
WITH_MODULES = {
    "automa": (_seats("togawa automa, polania militant"), 2, ("long-reach",)),
    "vesna-fenris-war": (_seats("vesna industrial, fenris militant"), 2, ("war-track", "rivals")),
    "peace": (_seats("albion innovative, togawa patriotic"), 3, ("peace-track", "more-tiles")),
    "triumph": (_seats("saxony industrial, nordic patriotic"), 4, ("triumph-tiles", "no-invaders")),
}
