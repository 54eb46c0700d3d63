// The board and the buttons of a decision. Each carries the request that a tap on it sends.
import { chip, drawn, h, icon } from "./dom.js";
import { say } from "./language.js";

export function button({ label, detail, title, chips = [], pressed, lit, tap }, send, kind = "") {
  const properties = { class: `${kind} ${lit === false ? "dim" : ""}`, title, "aria-description": title, "aria-pressed": pressed, onclick: () => send(tap) };
  const text = label && h("span.label", {}, label);
  return h("button.choice", { ...properties, "data-tap": JSON.stringify(tap) }, text, chips.length > 0 && h("span.chips", {}, chips.map(chip)), detail && h("small", {}, detail));
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Tab goes through the spaces that are lit, and the arrow keys reach any other.
function walk(event, spots, elements) {
  const here = spots[elements.indexOf(event.target)];
  if (!ARROWS[event.key] || !here) return;
  event.preventDefault();
  const [across, down] = ARROWS[event.key];
  const distance = ({ x, y }) => Math.hypot(x - here.x - across * 0.11, y - here.y - down * 0.11) + (x === here.x && y === here.y);
  const nearest = spots.reduce((best, spot) => (distance(spot) < distance(best) ? spot : best));
  elements[spots.indexOf(nearest)].focus();
}

// A tap changes few of the map's shapes, and drawing them all again is most of its time.
function patch(picture, markup) {
  const fresh = drawn("div", markup).firstChild;
  if (!picture.firstChild) return picture.append(fresh);
  const svg = picture.firstChild;
  const kept = Map.groupBy(svg.children, (shape) => shape.outerHTML);
  const shapes = [...fresh.children].map((shape) => kept.get(shape.outerHTML)?.shift() ?? shape);
  for (const unused of [...kept.values()].flat()) unused.remove();
  shapes.forEach((shape, index) => svg.children[index] === shape || svg.insertBefore(shape, svg.children[index] ?? null));
}

export function board(picture, screen, send, tell) {
  patch(picture, screen.board);
  for (const spot of picture.querySelectorAll(".spot")) spot.remove();
  const titles = [...picture.querySelectorAll("title")].map((title) => title.textContent);
  const elements = screen.spots.map(({ space, x, y, lit, pressed, label, tap }, index) => {
    const about = titles[index];
    const spot = h("button.spot", {
      class: lit ? "lit" : "",
      title: about,
      tabIndex: lit ? 0 : -1,
      "aria-label": lit ? `${label}, ${about}` : about,
      "aria-pressed": pressed,
      "data-space": space,
      "data-tap": tap && JSON.stringify(tap),
      onclick: () => (tap ? send(tap) : tell(about)),
    });
    Object.assign(spot.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    return spot;
  });
  picture.append(...elements);
  picture.classList.toggle("choosing", !screen.mat?.length && !screen.aside && screen.spots.some(({ lit }) => lit));
  picture.onkeydown = (event) => walk(event, screen.spots, elements);
}

function mat(columns, send) {
  const column = ({ top, bottom, pawn }) =>
    h("div.column", {}, h("div.top", {}, top.map((each) => button(each, send))), button(bottom, send, "bottom"), pawn && h("span.pawn", { title: say("pawn") }, icon("pawn")));
  return h("div.mat", {}, columns.map(column));
}

const ORDER = ["first", "units", "cargo", "parts", "take", "spaces", "list", "numbers", "held", "heap", "last", "small"];

export const listed = (buttons, send) => h("div.row.list", {}, buttons.map((each) => button(each, send)));

export function choices({ mat: columns, buttons = [], others = [], open }, send) {
  const rows = Map.groupBy(buttons.filter(({ row }) => row), ({ row }) => row);
  const kind = (name) => name.split(" ")[0];
  const row = ([name, members]) => {
    const caption = members[0].caption && h("p.caption", {}, members[0].caption);
    const all = members.map((each) => button(each, send, name === "first" ? "primary" : ""));
    const looks = { class: members.some(({ detail }) => detail) ? "wordy" : "" };
    return name === "cargo" ? h("div.row.cargo", {}, caption, all) : [caption, h(`div.row.${kind(name)}`, looks, all)];
  };
  return [columns?.length > 0 && mat(columns, send), [...rows].sort(([a], [b]) => ORDER.indexOf(kind(a)) - ORDER.indexOf(kind(b))).map(row), open && listed(others, send)];
}
