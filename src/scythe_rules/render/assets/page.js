"use strict";
const byId = (id) => document.getElementById(id);
const layers = [...byId("layers").children];
const schedules = JSON.parse(byId("schedules").textContent);
const slots = [...document.querySelectorAll("[data-slot]")];
const list = byId("turns");
const turns = [...list.querySelectorAll("button")];
const slider = byId("slider");
const board = byId("board");
const shown = new Map();
const last = turns.length - 1;
let current = 0;
let addressing;

// A schedule is a flat list of pairs: a frame, and the layer shown from then on.
function layerAt(schedule, frame) {
  let index = schedule.length - 2;
  while (schedule[index] > frame) index -= 2;
  return layers[schedule[index + 1]];
}

function fill(slot, layer) {
  if (shown.get(slot) === layer) return;
  shown.set(slot, layer);
  const copy = layer.content.cloneNode(true);
  // A drawing is stored inside an <svg>, or the parser would take its shapes for HTML.
  slot.replaceChildren(...(slot instanceof SVGElement ? copy.firstChild : copy).childNodes);
}

// Scrolls one box alone: scrollIntoView would pull the page away from the board.
function centre(box, target) {
  const outer = box.getBoundingClientRect();
  const inner = target.getBoundingClientRect();
  box.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
  box.scrollTop += inner.top + inner.height / 2 - outer.top - outer.height / 2;
}

function followMarks() {
  const all = byId("outlines").getBoundingClientRect();
  const fits = all.width <= board.clientWidth && all.height <= board.clientHeight;
  if (byId("focus").firstChild) centre(board, byId(fits ? "outlines" : "focus"));
}

function seek(kind, step) {
  let frame = current + step;
  while (turns[frame] && !turns[frame].classList.contains(kind)) frame += step;
  return turns[frame] ? frame : current;
}

const targets = {
  first: () => 0,
  back: () => Math.max(0, current - 1),
  next: () => Math.min(last, current + 1),
  last: () => last,
  star: () => seek("star", 1),
  combat: () => seek("combat", 1),
  "star-back": () => seek("star", -1),
  "combat-back": () => seek("combat", -1),
};

function addressed() {
  const named = /^#turn-(\d+)$/.exec(location.hash);
  return Math.min(last, Number(named ? named[1] : slider.defaultValue));
}

// In place, so that Back leaves the page. After a pause, since browsers ration such changes.
function remember() {
  clearTimeout(addressing);
  addressing = setTimeout(() => {
    if (current !== addressed()) history.replaceState(null, "", `#turn-${current}`);
  }, 100);
}

function show(frame, { scroll = true } = {}) {
  const inList = list.contains(document.activeElement);
  turns[current].removeAttribute("aria-current");
  turns[current].tabIndex = -1;
  current = frame;
  for (const slot of slots) fill(slot, layerAt(schedules[slot.dataset.slot], current));
  turns[current].setAttribute("aria-current", "step");
  turns[current].tabIndex = 0;
  if (inList) turns[current].focus({ preventScroll: true });
  if (scroll) centre(list, turns[current]);
  followMarks();
  remember();
  slider.value = current;
  slider.setAttribute("aria-valuetext", byId("account").querySelector("h2").textContent);
  // Not `disabled`, which would drop the keyboard's focus at either end.
  for (const [id, target] of Object.entries(targets)) {
    byId(id).setAttribute("aria-disabled", target() === current);
  }
}

const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
const listKeys = { ...keys, ArrowUp: "back", ArrowDown: "next" };

for (const [id, target] of Object.entries(targets)) {
  byId(id).addEventListener("click", () => show(target()));
}
turns.forEach((button, frame) => {
  button.tabIndex = -1;
  button.addEventListener("click", () => show(frame, { scroll: false }));
});
slider.addEventListener("input", () => show(slider.valueAsNumber));
byId("zoom").addEventListener("click", () => {
  byId("zoom").setAttribute("aria-pressed", board.classList.toggle("enlarged"));
  followMarks();
});
document.addEventListener("keydown", (event) => {
  const id = (list.contains(event.target) ? listKeys : keys)[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  // The slider steps by itself, and an enlarged board scrolls.
  if (!id || modified || event.target === slider || event.target === board) return;
  event.preventDefault();
  show(targets[id]());
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#turn-']");
  if (!link) return;
  event.preventDefault();
  show(Number(link.getAttribute("href").split("-")[1]));
});
addEventListener("hashchange", () => current !== addressed() && show(addressed()));
history.scrollRestoration = "manual";
show(addressed());
