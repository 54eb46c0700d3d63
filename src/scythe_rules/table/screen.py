"""All that the page shows of a game. It is made from the view of whoever may look."""

from collections.abc import Iterator

import scythe_rules as sr

from .. import components, queries, records
from ..render import captions, panels, story
from ..render.board import map_svg
from ..render.marks import Marks
from ..render.markup import picture
from ..render.scenes import Scene, fault_scene, turn_scene
from ..render.scorepad import score_html
from ..render.symbols import initial
from ..render.terrain import map_of
from ..render.words import Words
from .controls import Json, button, tap
from .game import Game
from .questions import Question

_ACTIONS = ("top", "gain", "bottom", "automa-card", "use-factory")


def screen(question: Question, marks: Marks | None = None) -> Json:
    game, say, state = question.game, question.say, question.game.state
    seen = sr.observe(state, None).state
    view = state if game.is_recorded else sr.observe(state, question.viewer).state
    if game.is_faulty:
        (record,) = records.loads(game.text)
        verdict = records.replay(record, say.lang).verdict
        fault = verdict.further[0] if verdict.stops_early else verdict
        scene, reply = fault_scene(fault, state), question.mending(record, fault)
        news, marks, seen = story.account(0, scene, say), scene.marks, scene.state or seen
    else:
        told, reply = _news(game), question.asked(view)
        news = "".join(part for scene in told for part in story.deeds(scene, say))
        steps = (step for scene in told[-1 if game.moves else 0 :] for step in scene.marks.steps)
        # What the Automa did has to be copied on to the real board.
        reply["orders"] = game.is_recorded and any(x.faction not in game.people for x in told[-1:])
        marks = marks or (told[-1].marks if reply["orders"] else Marks(tuple(dict.fromkeys(steps))))
    on_board = {x["space"]: {"lit": True} | x for x in reply.get("buttons", ()) if x.get("space")}
    status = say("table-over" if state.is_over else "table-round", round=state.round)
    enders = [("time", say("table-time"))]
    enders += ((x, say("table-resigns", who=say.person(x))) for x in game.people)
    may_end = game.is_set_up and not (state.is_over or game.is_faulty)
    players = panels.panels([seen], say)
    return reply | {
        "game": game.text,
        "recorded": game.is_recorded,
        "status": status if game.is_verified else say("table-unverified", status=status),
        "seats": [*_seats(state, say)],
        "board": map_svg(seen, marks, say, [x for x in on_board if on_board[x]["lit"]]),
        "spots": [*_spots(seen, on_board, reply.get("like"), say.lang)],
        "news": news,
        "holdings": _holdings(view, question.viewer),
        "secrets": [*_secrets(view, question.viewer, say)] if question.viewer else [],
        "players": "".join(picture(panels.WIDTH, tall, who, *x) for who, tall, (x,) in players),
        "scores": score_html(state, say),
        "facts": captions.scoring(state, say),
        "turns": [_listed(turn, game, say) for turn in game.turns],
        "endings": [button(label, {"do": "end", "kind": x}) for x, label in enders if may_end],
    }


def _news(game: Game) -> list[Scene]:
    """The turn in play and those before it, as far back as whoever is looking may have missed."""
    told = [turn_scene(game.start, game.moves, game.state)] if game.moves else []
    for turn in reversed(game.turns[-len(game.state.players) :]):
        told.insert(0, turn_scene(turn.before, turn.moves, turn.state))
        if turn.before.on_turn in game.people and (game.is_recorded or len(game.people) == 1):
            break
    return told


def _seats(state: sr.State, say: Words) -> Iterator[Json]:
    for player, result in zip(state.players, captions.seated_scores(state), strict=True):
        who = player.faction
        name = {"name": say.person(who), "initial": initial(who), "class": f"f{who.number}"}
        yield name | {"total": result.total, "stars": result.stars, "now": who is state.on_turn}


def _spots(state: sr.State, own: dict[str, Json], like: str | None, lang: str) -> Iterator[Json]:
    """Each space's place on the picture, and what a tap there does."""
    land = map_of(state, lang)
    for space in state.board.spaces:
        tried = tap(like.format(space)) if like and space in land.territories else None
        x, y = land.centre(space)
        place = {"space": space, "x": x / land.width, "y": y / land.height}
        yield own.get(space, {"lit": False, "tap": tried}) | place


def _listed(turn: records.PlayedTurn, game: Game, say: Words) -> Json:
    # The record's line may name a card that was dealt here.
    actions = (records.describe(x, say.lang) for x in turn.moves if x.verb in _ACTIONS)
    detail = turn.text.partition(": ")[2] if game.is_recorded else ", ".join(actions)
    change = {"do": "change", "line": turn.line} if game.is_recorded and not game.aside else None
    label = f"{turn.before.round}. {say.person(who := turn.before.on_turn)}"
    return {"label": label, "class": f"f{who.number}", "detail": detail, "tap": change}


def _holdings(view: sr.State, viewer: sr.Faction | None) -> list[tuple[str, object]]:
    player = view.player(viewer or view.to_act or view.on_turn)
    hand = "\N{MIDDLE DOT}".join(map(str, player.hand)).join("()") if viewer else len(player.hand)
    held = [(name, getattr(player, name)) for name in ("coins", "power", "popularity")]
    return [*held, ("cards", hand), *queries.spendable(view, player.faction)._asdict().items()]


def _secrets(view: sr.State, viewer: sr.Faction, say: Words) -> Iterator[str]:
    for card in view.player(viewer).objectives:
        yield say("table-objective", card=card, text=components.objective(card).text(say.lang))
    yield from (f"{captions.trap_name(x, say)} {x.space}" for x in view.player(viewer).traps)
    for player in view.players:
        if player.faction is not viewer and (seen := tuple(filter(None, player.hand))):
            yield say("table-seen", faction=player.faction, cards=seen)
