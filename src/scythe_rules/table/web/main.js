// The address says what is shown, so Back, a reload and a second tab all work.
import { showCheck } from "./check.js";
import { showGame } from "./game.js";
import { showHome, showLinked, showSetup } from "./home.js";
import { lang, speak } from "./language.js";
import { hasUnsaved, setting } from "./storage.js";

const pages = { game: showGame, new: showSetup, check: showCheck, link: showLinked };

function route() {
  const [name, detail] = location.hash.slice(1).split("/");
  for (const box of document.querySelectorAll("dialog")) box.close();
  document.documentElement.style.colorScheme = setting("theme") || "";
  // A page that is left finds its element gone, and stops.
  const main = document.createElement("main");
  document.querySelector("main").replaceWith(main);
  (Object.hasOwn(pages, name) ? pages[name] : showHome)(main, detail);
}

speak(lang);
addEventListener("hashchange", route);
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
route();
