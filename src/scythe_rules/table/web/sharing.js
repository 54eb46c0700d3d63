// A game that leaves the page: as a file, as a link that holds it, or as a replay.
import { action, dialog, h, toast } from "./dom.js";
import { say } from "./language.js";
import { ask } from "./library.js";

const MOST_BYTES = 1_000_000;

export function base64(bytes) {
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

async function packed(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  return base64(await new Response(stream).arrayBuffer()).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpacked(code) {
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  let size = 0;
  const bounded = new TransformStream({
    transform: (chunk, out) => ((size += chunk.length) > MOST_BYTES ? out.error() : out.enqueue(chunk)),
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded)).text();
}

export function download(text, suffix = "scythe") {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: `game-${new Date().toLocaleDateString("sv")}.${suffix}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function share(game) {
  const { shared, error } = await ask({ do: "share", game });
  if (error) return toast(error);
  const link = new URL(`#link/${await packed(shared)}`, location).href;
  const box = h("input", { value: link, readOnly: true, "aria-label": say("link"), onfocus: () => box.select() });
  const copy = async () => {
    box.select();
    // Over plain HTTP, as from a phone on the local network, there is no `clipboard`.
    await (navigator.clipboard?.writeText(link) ?? document.execCommand("copy"));
    toast(say("copied"));
  };
  dialog(
    say("share"),
    h("p.note", {}, say("share-about")),
    box,
    action("copy", copy, "primary"),
    action("file", () => download(shared)),
    h("p.note", {}, say("backup-about")),
    action("backup", () => download(game)),
  );
}

export async function replay(game, kind = "replay") {
  const waiting = h("p.note", {}, say(`${kind}-wait`), h("progress"));
  const box = dialog(say(kind), waiting);
  box.classList.add("whole");
  const { page, error } = await ask({ do: "replay", game, kind });
  if (error) return waiting.replaceWith(h("p.error", {}, error));
  const src = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  box.addEventListener("close", () => URL.revokeObjectURL(src));
  box.querySelector("h2").after(action("file", () => download(page, "html")));
  waiting.replaceWith(h("iframe", { sandbox: "allow-scripts", src, title: say(kind) }));
}
