// The first page with the list of games, and the ways to begin one.
import { action, dialog, h, heading, icon } from "./dom.js";
import { showForm } from "./form.js";
import { lang, languages, say, speak } from "./language.js";
import { ask } from "./library.js";
import { download, unpacked } from "./sharing.js";
import { amend, choose, forget, games, newId, save, setting } from "./storage.js";

const again = () => dispatchEvent(new Event("hashchange"));

export function preferences() {
  const picker = (label, options, value, onchange) =>
    h("label.field", {}, label, h("select", { onchange }, options.map(([key, text]) => h("option", { value: key, selected: key === value }, text))));
  const change = (name) => ({ target }) => {
    choose(name, target.value);
    if (name === "lang") speak(target.value);
    again();
  };
  return h(
    "div.pair",
    {},
    picker(say("language"), languages.map((code) => [code, say("own-name", code)]), lang, change("lang")),
    picker(say("theme"), ["", "light", "dark"].map((key) => [key, say(`theme-${key}`)]), setting("theme"), change("theme")),
  );
}

function listed({ id, game, title, status, time }) {
  const remove = () => {
    const sure = () => (forget(id), again());
    dialog(say("delete"), h("p", {}, title), h("p.note", {}, say("delete-why")), action("backup", () => download(game)), action("delete", sure, "danger"));
  };
  const when = new Date(time).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li",
    {},
    h("a.card", { href: `#game/${id}` }, h("strong", {}, title), h("small", {}, `${status} · ${when}`)),
    h("button.close", { "aria-label": `${say("delete")}: ${title}`, onclick: remove }, "×"),
  );
}

export function showHome(main) {
  const ways = { "new/record": "territory", "new/automa": "mech", "new/play": "star", check: "objectives" };
  const way = ([address, shape]) => {
    const word = address.split("/").pop();
    return h("a.card.way", { href: `#${address}` }, icon(shape), h("span", {}, h("strong", {}, say(word)), h("small", {}, say(`${word}-about`))));
  };
  const kept = games();
  main.classList.add("page");
  main.append(
    h("h1.title", {}, say("title")),
    h("nav.ways", {}, Object.entries(ways).map(way)),
    ...(kept.length ? [h("h2", {}, say("games")), h("ul.games", {}, kept.map(listed))] : []),
    preferences(),
    h("p.note", {}, say("unofficial")),
  );
}

// In place of the page that began it, so that Back does not begin it again.
export function begin(screen, then = "") {
  const id = games().find(({ game }) => game === screen.game && then === "same")?.id ?? newId();
  save(id, screen);
  if (then === "position") amend(id, { unplaced: true });
  location.replace(`#game/${id}`);
}

export async function showSetup(main, kind) {
  main.classList.add("page");
  main.append(heading(say(kind) ?? ""));
  const reply = await ask({ do: "form", kind });
  if (reply.error) return main.append(h("p.error", {}, reply.error));
  main.append(showForm(reply, "start", {}, (screen, values) => begin(screen, values.position && "position")));
}

export async function showLinked(main, packed) {
  main.classList.add("page");
  main.append(heading(say("opening")));
  const reply = await unpacked(packed).then((game) => ask({ do: "adopt", game }), () => ({ error: say("bad-link") }));
  if (reply.error) main.append(h("p.error", {}, reply.error));
  else if (main.isConnected) begin(reply, "same");
}
