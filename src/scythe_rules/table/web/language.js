import { words } from "./settings.js";
import { setting } from "./storage.js";

export const languages = Object.keys(words);
const wanted = [setting("lang"), ...navigator.languages.map((code) => code.slice(0, 2))];
export let lang = wanted.find((code) => languages.includes(code)) ?? "en";
export const say = (key, code = lang) => words[code][key];

export function speak(code) {
  lang = document.documentElement.lang = code;
}
