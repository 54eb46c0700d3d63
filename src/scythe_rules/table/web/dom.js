// Building the page. People's text only ever becomes a text node.
import { say } from "./language.js";

export function h(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (key === "class") classes.push(...value.split(" ").filter(Boolean));
    else if (key.includes("-") || key === "role") element.setAttribute(key, value);
    else element[key] = value;
  }
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

// For the library's own pictures and tables, in which it has escaped all text.
export const drawn = (name, markup) => h(name, { innerHTML: markup });

const PIECES = ["character", "mech", "worker", "monument", "mill", "mine", "armory"];

export function icon(shape) {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("viewBox", PIECES.includes(shape) ? "-21 -21 42 42" : "-10 -10 20 20");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  svg.appendChild(document.createElementNS(space, "use")).setAttribute("href", `#sr-${shape}`);
  return svg;
}

export function chip([shape, count]) {
  const label = `${count} ${say(`shape-${shape}`) ?? ""}`.trim();
  return h("span.chip", { role: "img", "aria-label": label || shape, title: label }, shape && icon(shape), count);
}

export const action = (word, onclick, kind = "") => h("button", { type: "button", class: kind, onclick }, say(word));

// A sheet over the page. Escape, Back on a phone, or a tap beside it closes it.
export function dialog(title, ...content) {
  const close = h("button.close", { "aria-label": say("close"), onclick: () => box.close() }, "×");
  const box = h("dialog", { "aria-label": title }, h("header", {}, h("h2", {}, title), close), h("div.body", {}, content));
  box.onclose = () => box.remove();
  box.addEventListener("click", (event) => event.target === box && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = h("p.toast", { role: "alert", onclick: () => note.remove() }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), 3000 + 50 * text.length);
}

export const heading = (title) =>
  h("header.bar", {}, h("a.home", { href: "#", "aria-label": say("games") }, icon("back")), h("h1", {}, title));
