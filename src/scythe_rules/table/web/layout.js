// Where the parts of a game's screen go.
import { board, button, choices, listed } from "./controls.js";
import { action, chip, dialog, drawn, h, icon, toast } from "./dom.js";
import { say } from "./language.js";
import { replay } from "./sharing.js";

function bar({ status, seats }) {
  const seat = ({ name, initial, total, stars, now, class: colour }) =>
    h("li", { class: colour, title: name, "aria-current": now }, h("b", {}, initial), h("span", {}, total, h("small", {}, `★${stars}`)));
  return h("header.bar", {}, h("a.home", { href: "#", "aria-label": say("games") }, icon("back")), h("h1", {}, status), h("ul.scores", {}, seats.map(seat)));
}

function aside({ aside: { text, deeds, detail, buttons }, refused }, send) {
  const close = action("close", () => send({ do: "open" }));
  return h("div.aside", { class: refused ? "refused" : "", role: "alert" }, h("strong", {}, text), deeds && drawn("div", deeds), h("small", {}, detail), h("div.row", {}, buttons.map((each) => button(each, send)), close));
}

function dock(screen, send) {
  const { who, prompt, notes = [], holdings, next, others = [], open } = screen;
  const showOthers = () => {
    const box = dialog(say("others"), listed(others, (tap) => (box.close(), send(tap))));
  };
  return h(
    "section.dock",
    { class: screen.class, "aria-label": prompt },
    h(
      "header",
      {},
      h("h2.prompt", { tabIndex: -1 }, who && h("b", {}, who), " ", prompt, next && h("progress")),
      who && h("p.holdings", {}, holdings.map(chip)),
      others.length > 0 && !open && action("others", showOthers, "others"),
    ),
    notes.map((note) => h("p.note", {}, note)),
    screen.over && h("div.row", {}, ["replay", "review"].map((kind) => action(kind, () => replay(screen.game, kind), "primary"))),
    screen.aside ? aside(screen, send) : choices(screen, send),
  );
}

const own = (secrets) => secrets.length > 0 && h("ul.secrets", {}, secrets.map((each) => h("li", {}, each)));

function players({ secrets, players, scores, facts }) {
  return [own(secrets), drawn("div.panels", players), drawn("div", scores), facts.map((fact) => h("p.note", {}, fact))];
}

function turns({ turns, recorded }, send) {
  const one = ({ label, detail, tap, class: colour }) =>
    h("li", { class: colour }, h("span", {}, h("b", {}, label), h("small", {}, detail)), tap && action("change", () => send(tap)));
  return [h("p.note", {}, say(recorded && turns.length ? "turns-about" : "turns-so-far")), h("ol.turns", {}, turns.map(one).reverse())];
}

// `tools` are the handlers of the bar at the foot, by their words. `sheet` is the one that is open.
export function layout(main, screen, send, tools, sheet) {
  const tool = ([word, onclick]) =>
    h("button", { id: word, onclick, "aria-pressed": ["players", "turns"].includes(word) ? word === sheet : null }, icon(word), say(word));
  const news = h("div.news", {}, !screen.over && own(screen.secrets), drawn("div", screen.news), screen.over && drawn("div", screen.scores));
  // The latest is last, next to the question.
  if (!screen.fault && !screen.orders) requestAnimationFrame(() => (news.scrollTop = news.scrollHeight));
  Object.assign(news, { tabIndex: 0, ariaLabel: say("news") });
  news.classList.toggle("orders", Boolean(screen.orders || screen.over));
  const table = main.querySelector(".board") ?? main.appendChild(h("section.board", {}, h("div.map")));
  for (const part of [...main.children]) if (part !== table) part.remove();
  board(table.firstChild, screen, send, toast);
  table.before(bar(screen));
  table.after(
    h("div.panel", {}, news, dock(screen, send)),
    h("section.sheet", { class: sheet ? "open" : "", tabIndex: 0 }, sheet === "turns" ? turns(screen, send) : players(screen)),
    h("nav.tools", {}, Object.entries(tools).map(tool)),
  );
}
