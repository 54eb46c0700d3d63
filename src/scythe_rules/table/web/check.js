// Checking what is dropped, chosen or pasted.
import { action, drawn, h, heading, toast } from "./dom.js";
import { begin } from "./home.js";
import { say } from "./language.js";
import { ask } from "./library.js";
import { base64, replay } from "./sharing.js";

const MOST_BYTES = 5_000_000;

function card({ html, game }) {
  const adopt = async () => {
    const reply = await ask({ do: "adopt", game });
    reply.error ? toast(reply.error) : begin(reply, "same");
  };
  const ways = [action("replay", () => replay(game)), action("review", () => replay(game, "review")), action("adopt", adopt)];
  const result = drawn("article.result", html);
  if (game) result.querySelector(".verdict > div").append(h("div.row", {}, ways));
  return result;
}

export function showCheck(main) {
  const results = h("section", { "aria-live": "polite" });
  let latest, checked = [];
  async function check(files) {
    const asked = (latest = {});
    checked = files;
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) return results.replaceChildren(h("p.error", {}, say("too-large")));
    results.replaceChildren(h("progress"));
    for (const [index, file] of files.entries()) {
      asked[Object.hasOwn(asked, file.name) ? `${index} ${file.name}` : file.name] = base64(await file.arrayBuffer());
    }
    const { error, cards, notes, standings } = await ask({ do: "check", values: asked, text: flags.value });
    if (asked !== latest) return;
    if (error) return results.replaceChildren(h("p.error", {}, error));
    results.replaceChildren(h("div", {}, standings && drawn("article.result", standings), cards.map(card), notes.map((note) => h("p.note", {}, note))));
    results.scrollIntoView({ behavior: "smooth" });
  }
  const checkText = () => text.value.trim() && check([new File([text.value], say("pasted"))]);
  const text = h("textarea", { rows: 6, placeholder: say("paste"), "aria-label": say("paste"), spellcheck: false, onpaste: () => setTimeout(checkText) });
  const flags = h("input", { placeholder: say("flags"), "aria-label": say("flags"), spellcheck: false, autocapitalize: "off", onchange: () => checked.length && check(checked) });
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => (check([...picker.files]), (picker.value = "")) });
  main.ondragover = (event) => event.preventDefault();
  main.ondrop = (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    check([...event.dataTransfer.files]);
  };
  main.classList.add("page", "wide");
  main.append(heading(say("check")), text, flags, picker, h("div.pair", {}, action("choose-file", () => picker.click()), action("check", checkText, "primary")), results);
}
