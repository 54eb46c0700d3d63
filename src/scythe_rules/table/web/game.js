// One game: sending its taps, saving what comes back, and keeping in step with other tabs.
import { action, dialog, h, heading, toast } from "./dom.js";
import { showForm } from "./form.js";
import { preferences } from "./home.js";
import { say } from "./language.js";
import { layout } from "./layout.js";
import { ask } from "./library.js";
import { download, replay, share } from "./sharing.js";
import { amend, choose, load, save, setting } from "./storage.js";

// Long enough to see that a bot's turn was one turn.
const PAUSE = 600;

function warn(isSaved, game) {
  const alarm = document.getElementById("alarm");
  alarm.hidden = isSaved;
  alarm.replaceChildren(say("not-saved"), action("backup", () => download(game)));
}

export function showGame(main, id) {
  if (!load(id)) return main.append(heading(say("no-game")));
  let screen, sheet, timer;
  let busy = false;
  // Never saved, so that a reload shows nobody's cards.
  let holder = "";
  const context = () => ({ game: load(id).game, holder, every: Boolean(setting("every")) });

  function draw() {
    const focused = main.contains(document.activeElement) && document.activeElement;
    const byKey = focused && focused.matches(":focus-visible");
    const tools = {
      undo: () => send({ do: "undo" }),
      ...(screen.recorded ? { correct: () => send({ do: "facts", kind: "correct" }) } : { hint: () => send({ do: "hint" }) }),
      players: () => toggle("players"),
      turns: () => toggle("turns"),
      menu,
    };
    layout(main, screen, send, tools, sheet);
    if (byKey) (document.getElementById(focused.id) ?? main.querySelector(".dock .choice:not(.dim)") ?? main.querySelector(".prompt")).focus();
    if (byKey && !focused.id && focused.matches(".spot")) main.querySelector(".spot.lit:not([aria-pressed])")?.focus();
  }

  function toggle(name) {
    sheet = sheet === name ? null : name;
    draw();
  }

  function show(reply, keys) {
    screen = reply;
    if (!reply.who) holder = "";
    warn(save(id, screen, keys), screen.game);
    draw();
    if (screen.next) timer = setTimeout(() => send(screen.next), PAUSE);
  }

  function correct(reply, asked) {
    const done = (corrected) => {
      box.close();
      load(id).game === asked.game ? show(corrected) : send({ do: "open" });
    };
    const { kind } = reply.submit;
    const box = dialog(say(kind), h("p.note", {}, say(`${kind}-about`)), showForm(reply, "save", asked, done));
  }

  async function send(request) {
    if (busy || !main.isConnected || !load(id)) return;
    if (request.holder) [holder, request] = [request.holder, { do: "open" }];
    // The buttons are those of a game that another tab has changed since.
    if (screen && screen.game !== load(id).game) request = { do: "open" };
    // A change that makes a later turn illegal is taken back whole.
    if (request.do === "change" && !screen.fault) amend(id, { unchanged: screen.game });
    if (request.do === "undo" && screen.fault && load(id).unchanged) request = { do: "open", game: load(id).unchanged };
    if (request.do === "open") request = { ...request, keys: load(id).keys };
    if (request.do !== "open") sheet = null;
    clearTimeout(timer);
    const asked = context();
    main.ariaBusy = busy = true;
    const reply = await ask({ ...asked, ...request });
    main.ariaBusy = busy = false;
    if (!main.isConnected || !load(id)) return;
    if (load(id).game !== asked.game) return send({ do: "open" });
    if (reply.form) return correct(reply, asked);
    if (!reply.error) return show(reply, reply.aside ? load(id).keys : request.keys);
    if (!screen) return main.append(heading(load(id).title), h("p.error", {}, reply.error), action("backup", () => download(asked.game)));
    toast(reply.error);
    if (screen.next) timer = setTimeout(() => send(screen.next), 5 * PAUSE);
  }

  function menu() {
    const item = (word, run) => action(word, () => (box.close(), run()));
    const end = () => {
      const how = screen.endings.map(({ label, tap }) => h("button", { onclick: () => (sure.close(), send(tap)) }, label));
      const sure = dialog(say("end"), how);
    };
    const onchange = ({ target }) => (choose("every", target.checked), send({ do: "open" }));
    const box = dialog(
      say("menu"),
      item("share", () => share(screen.game)),
      h("div.pair", {}, item("replay", () => replay(screen.game)), item("review", () => replay(screen.game, "review"))),
      screen.endings.length > 0 && item("end", end),
      h("label.field.line", {}, say("every"), h("input", { type: "checkbox", name: "every", checked: Boolean(setting("every")), onchange })),
      preferences(),
    );
  }

  const leaving = new AbortController();
  const listen = (type, handler) => addEventListener(type, handler, { signal: leaving.signal });
  listen("hashchange", () => main.isConnected || leaving.abort());
  listen("storage", () => screen && load(id)?.game !== screen.game && send({ do: "open" }));
  listen("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "z" && (event.ctrlKey || event.metaKey)) send({ do: "undo" });
    if (event.key === "Escape" && sheet) toggle(sheet);
  });
  main.classList.add("game");
  send({ do: "open" }).then(() => {
    if (!load(id)?.unplaced) return;
    amend(id, { unplaced: false });
    send({ do: "facts", kind: "position" });
  });
}
