// The games, each under a key of its own, so that two tabs never write over each other's.
const GAME = "scythe.game.";
// What the browser would not store. It lasts as long as the page.
const unsaved = new Map();

function read(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  unsaved.set(key, JSON.stringify(value));
  try {
    localStorage.setItem(key, unsaved.get(key));
    return unsaved.delete(key);
  } catch {
    return false;
  }
}

function keys() {
  try {
    return [...new Set([...unsaved.keys(), ...Object.keys(localStorage)])];
  } catch {
    return [...unsaved.keys()];
  }
}

export const setting = (name) => read(`scythe.${name}`);
export const choose = (name, value) => write(`scythe.${name}`, value);
export const load = (id) => read(GAME + id);
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("").slice(0, 12);
export const hasUnsaved = () => [...unsaved.keys()].some((key) => key.startsWith(GAME));

// False if the browser has refused it.
export function save(id, { game, seats, status }, keys = []) {
  const time = load(id)?.game === game ? load(id).time : Date.now();
  return amend(id, { game, title: seats.map(({ name }) => name).join(", "), status, keys, time });
}

export const amend = (id, changes) => write(GAME + id, { ...load(id), ...changes });

export function forget(id) {
  unsaved.delete(GAME + id);
  localStorage.removeItem(GAME + id);
}

export function games() {
  const ids = keys().filter((key) => key.startsWith(GAME)).map((key) => key.slice(GAME.length));
  return ids.map((id) => ({ id, ...load(id) })).filter(({ game }) => game).sort((a, b) => b.time - a.time);
}
