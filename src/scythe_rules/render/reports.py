"""What a check finds, as HTML: the verdict on a game, and the standings of many."""

from .. import Faction, observe, records
from . import story
from .board import map_svg
from .markup import element, escape, tag
from .scenes import Scene, fault_scene
from .scorepad import score_html
from .verdicts import unchecked_lines
from .words import Words, opening


def verdict_html(verdict: records.Verdict, game: records.Game | None, say: Words) -> str:
    say, state = (
        Words(say.lang, verdict.names),
        verdict.state and observe(verdict.state, None).state,
    )
    scene = fault_scene(verdict, state) if verdict.is_refused else Scene(state)
    told = [
        story.account(0, scene, say) if scene.fault else element("h2", opening(verdict.message))
    ]
    if game and scene.fault and (repair := records.repair(game, say.lang)):
        told.append(
            tag("p", escape(f"{repair.message} "), element("code", repair.text), id="repair")
        )
    told += (element("p", line, class_="note") for line in unchecked_lines(verdict, say))
    told.append(score_html(state, say) if state and verdict.finished else "")
    title = element("header", say("table-game", file=verdict.file, game=verdict.game))
    board = map_svg(scene.state, scene.marks, say) if scene.state else ""
    return tag("div", title, tag("div", *told), board, class_=f"verdict {verdict.verdict}")


def standings_html(stats: records.Stats, text: str, say: Words) -> str:
    """The people and the factions, and then all the `text`, which shows if it has a warning."""
    factions = {say.name(Faction(name)): row for name, row in stats.factions.items()}
    columns = [say(f"stats-column-{column}") for column in ("games", "wins", "place", "score")]
    parts = [element("h2", text.partition("\n")[0])]
    for title, rows in (("stats-player", stats.players), ("stats-faction", factions)):
        lines = [tag("thead", tag("tr", *(element("th", x) for x in (say(title), *columns))))]
        for name, row in rows.items():
            figures = row.games, round(row.wins, 2), round(row.mean_place, 1), round(row.mean_score)
            cells = (element("td", f"{x:g}".replace(".", say("stats-point"))) for x in figures)
            lines.append(tag("tr", element("th", name, scope="row"), *cells))
        parts.append(tag("table", *lines) if rows else "")
    whole = tag("pre", "\n".join(map(escape, text.split("\n")[1:])), tabindex=0)
    shown = "" if stats.remarks or any(stats.left_out.values()) else None
    return "".join(parts) + tag("details", element("summary", say("table-all")), whole, open=shown)
