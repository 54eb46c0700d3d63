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
from ..render.terrain import map_of
from .game import Game
from .questions import Question
from .words import Json, button, tap

_ACTIONS = ("top", "gain", "bottom", "automa-card", "use-factory")


def screen(question: Question, marks: Marks | None) -> Json:
    game, say, state = question.game, question.say, question.game.state
    view = state if game.is_recorded else sr.observe(state, question.viewer).state
    if fault := game.fault(say.lang):
        scene, reply = fault_scene(fault, state), question.mending(fault)
        news, marks, seen = story.account(0, scene, say.lang), scene.marks, scene.state or state
    else:
        told, reply, seen = _news(game), question.asked(view), sr.observe(state, None).state
        news = "".join(part for scene in told for part in story.deeds(scene, say.lang))
        steps = (step for scene in told[-1 if game.moves else 0 :] for step in scene.marks.steps)
        marks = marks or Marks(steps=tuple(dict.fromkeys(steps)))
        reply["orders"] = game.is_recorded and any(x.faction not in game.people for x in told[-1:])
    on_board = {x["space"]: {"lit": True} | x for x in reply.get("buttons", ()) if x.get("space")}
    status = say("over" if state.is_over else "round", round=state.round)
    enders = {"time": say("time")} | {
        x: say("resigns", who=question.person(x)) for x in game.people
    }
    return reply | {
        "game": game.text,
        "recorded": game.is_recorded,
        "status": say("unverified", status=status) if game.verdict == "unverified" else status,
        "seats": [*_seats(question)],
        "board": map_svg(seen, marks, say.lang, [x for x in on_board if on_board[x]["lit"]]),
        "spots": [*_spots(seen, on_board, reply.get("like"), say.lang)],
        "news": news,
        "holdings": _holdings(view, question.viewer),
        "secrets": [*_secrets(view, question)],
        "players": "".join(
            picture(panels.WIDTH, height, say.name(player.faction), *layers)
            for player, (height, (layers,)) in zip(
                seen.players, panels.panels([seen], say.lang), strict=True
            )
        ),
        "scores": score_html(state, say.lang, game.names),
        "facts": [*captions.scoring(state, say.lang)],
        "turns": [_listed(turn, question) for turn in game.turns],
        "endings": [button(label, {"do": "end", "kind": x}) for x, label in enders.items()]
        * (game.is_set_up and not state.is_over and not fault),
    }


def _news(game: Game) -> list[Scene]:
    """The turn in play and those before it, as far back as whoever is looking may have missed."""
    people = game.people
    told = [turn_scene(game.start, game.moves, game.state)] if game.moves else []
    for turn in reversed(game.turns[-len(game.state.players) :]):
        told.insert(0, turn_scene(turn.before, turn.moves, turn.state))
        if turn.before.on_turn in people and (game.is_recorded or len(people) == 1):
            break
    return told


def _seats(question: Question) -> Iterator[Json]:
    state = question.game.state
    for player, result in zip(state.players, captions.seated_scores(state), strict=True):
        who = player.faction
        name = {"name": question.person(who), "initial": captions.initial(who)}
        standing = {"total": result.total, "stars": result.stars, "now": who is state.on_turn}
        yield name | standing | {"class": f"f{who.number}"}


def _spots(state: sr.State, own: dict[str, Json], like: str | None, lang: str) -> Iterator[Json]:
    """Each space's place on the picture, and what a tap there does."""
    land = map_of(state, lang)
    for space in state.board.spaces:
        tried = tap(like.format(space)) if like and space in land.territories else None
        x, y = land.centre(space)
        place = {"space": space, "x": x / land.width, "y": y / land.height}
        yield own.get(space, {"lit": False, "tap": tried}) | place


def _listed(turn: records.PlayedTurn, question: Question) -> Json:
    game, faction = question.game, turn.before.on_turn
    # The record's line may name a card that was dealt here.
    actions = (records.describe(x, question.say.lang) for x in turn.moves if x.verb in _ACTIONS)
    detail = turn.text.partition(": ")[2] if game.is_recorded else ", ".join(actions)
    change = {"do": "change", "line": turn.line} if game.is_recorded and not game.aside else None
    label = f"{turn.before.round}. {question.person(faction)}"
    return {"label": label, "class": f"f{faction.number}", "detail": detail, "tap": change}


def _holdings(view: sr.State, viewer: sr.Faction | None) -> list[tuple[str, object]]:
    player = view.player(viewer or view.to_act or view.on_turn)
    hand = "\N{MIDDLE DOT}".join(map(str, player.hand)).join("()") if viewer else len(player.hand)
    held = [(name, getattr(player, name)) for name in ("coins", "power", "popularity")]
    return [*held, ("cards", hand), *queries.spendable(view, player.faction)._asdict().items()]


def _secrets(view: sr.State, question: Question) -> Iterator[str]:
    say = question.say
    for player in view.players if question.viewer else ():
        if player.faction is question.viewer:
            for card in player.objectives:
                yield say("objective", card=card, text=components.objective(card).text(say.lang))
            yield from (f"{captions.trap_name(x, say.lang)} {x.space}" for x in player.traps)
        elif seen := tuple(filter(None, player.hand)):
            yield say("seen", faction=player.faction, cards=seen)
