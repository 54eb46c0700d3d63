"""From a name, a class, an object or a function to a fresh bot."""

import copy
import inspect
from collections.abc import Callable
from difflib import get_close_matches
from importlib import import_module
from typing import Any, TypeAlias

import attrs

from .. import Move, Observation
from .baselines import Bot, GreedyBot, RandomBot
from .mcts import MCTSBot

Entrant: TypeAlias = str | type[Bot] | Bot | Callable[[Observation], Move]
_Maker = Callable[[int], Bot]

_BUILT_IN: dict[str, type[Bot]] = {"random": RandomBot, "greedy": GreedyBot, "mcts": MCTSBot}
_MOST_DIGITS = 7


class UnknownBot(ValueError):
    """A name that leads to no bot."""


@attrs.frozen
class _Function:
    choose: Callable[[Observation], Move]


def make_bot(bot: Entrant, *, seed: int = 0) -> Bot:
    """A fresh bot.

    Args:
        bot: `"random"`, `"greedy"`, `"mcts"` or, with a budget, `"mcts:100"`; a class with a
            `choose` method; such an object, which is copied; a function from an observation to a
            move; or `"module:name"` for any of the last three.
        seed: Given to a class whose constructor has a parameter `seed`.

    Raises:
        ValueError: If the name leads to no bot.
    """
    return maker_of(bot)(seed)


def maker_of(entrant: Entrant) -> _Maker:
    """A function from a seed to a fresh bot. Finding it runs none of the bot's methods."""
    if not isinstance(entrant, str):
        if maker := _maker(entrant):
            return maker
        raise TypeError(f"{name_of(entrant)} is no bot: it needs a method choose(observation)")
    module, colon, detail = entrant.partition(":")
    if module.lower() == "mcts" and colon and not detail.isidentifier():
        if not (detail.isdecimal() and len(detail) <= _MOST_DIGITS and int(detail)):
            raise UnknownBot(f"{entrant}: the budget is a whole number from 1, as in mcts:100")
        return lambda seed: MCTSBot(budget=int(detail), seed=seed)
    if maker := _maker(_imported(module, detail) if colon else _built_in(entrant)):
        return maker
    raise UnknownBot(f"{entrant} is no bot: it needs a method choose(observation)")


def name_of(entrant: Entrant) -> str:
    if isinstance(entrant, str):
        return entrant
    return str(getattr(entrant, "__name__", type(entrant).__name__))


def _maker(found: Any) -> _Maker | None:
    has_method = callable(getattr(found, "choose", None))
    if isinstance(found, type):
        if not has_method:
            return None
        if "seed" in inspect.signature(found.__init__).parameters:  # type: ignore[misc]
            return lambda seed: found(seed=seed)
        return lambda seed: found()
    if has_method:
        # A copy for each game, or results would depend on which games shared a process.
        return lambda seed: copy.deepcopy(found)
    return (lambda seed: _Function(found)) if callable(found) else None


def _built_in(name: str) -> type[Bot]:
    if name.lower() in _BUILT_IN:
        return _BUILT_IN[name.lower()]
    close = get_close_matches(name.lower()[:80], _BUILT_IN, n=1)
    hint = f"did you mean {close[0]}?" if close else f"use {', '.join(_BUILT_IN)} or module:Class"
    raise UnknownBot(f"unknown bot {name[:80]!r}: {hint}")


def _imported(module: str, name: str) -> object:
    if module.endswith(".py") or not all(part.isidentifier() for part in module.split(".")):
        raise UnknownBot(f"{module!r} is no module name: for my_bot.py, write my_bot:{name}")
    try:
        loaded = import_module(module)
    except (Exception, SystemExit) as error:
        raise UnknownBot(f"cannot import {module}: {type(error).__name__}: {error}") from error
    if not hasattr(loaded, name):
        raise UnknownBot(f"the module {module} has no {name!r}")
    return getattr(loaded, name)
