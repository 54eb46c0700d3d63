// Asking the library: on the local server, or in a worker under Pyodide.
import { h } from "./dom.js";
import { lang, say } from "./language.js";
import { pyodide } from "./settings.js";

const STAGES = ["starting-python", "starting-library", "starting-rules"];

function showProgress(stage) {
  const box = document.getElementById("progress");
  box.hidden = !STAGES.includes(stage);
  if (!box.hidden) box.replaceChildren(say(stage), h("progress", { max: STAGES.length + 1, value: STAGES.indexOf(stage) + 1 }));
}

function inWorker(onStage) {
  const worker = new Worker("worker.js", { type: "module" });
  const waiting = [];
  worker.onmessage = ({ data }) => ("stage" in data ? onStage(data.stage) : waiting.shift()(data));
  const broken = new Promise((_, reject) => (worker.onerror = () => reject(new Error("worker.js"))));
  return (request) =>
    new Promise((resolve, reject) => {
      broken.catch(reject);
      waiting.push(({ reply, failure }) => (reply ? resolve(reply) : reject(new Error(failure))));
      worker.postMessage(request);
    });
}

async function onServer(body) {
  const response = await fetch("answer", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

const quick = pyodide ? inWorker(showProgress) : onServer;
// A review takes a minute, so it has a worker of its own.
let slow = pyodide ? null : onServer;

let asking = 0;

// Never throws: a failure is a reply with an `error`.
export async function ask(request) {
  document.body.dataset.asking = ++asking;
  try {
    const send = request.kind === "review" ? (slow ??= inWorker(() => {})) : quick;
    return JSON.parse(await send(JSON.stringify({ ...request, lang })));
  } catch (failure) {
    return { error: `${say(pyodide ? "no-worker" : "no-server")} (${failure.message})` };
  } finally {
    document.body.dataset.asking = --asking;
  }
}

if (pyodide) navigator.serviceWorker?.register("offline.js");
