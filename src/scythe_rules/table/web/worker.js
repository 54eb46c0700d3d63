// Runs the library under Pyodide, and answers the requests in the order in which they come.
import { pyodide as folder } from "./settings.js";

async function start() {
  postMessage({ stage: "starting-python" });
  const packed = fetch("library.zip").then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const python = await loadPyodide();
  postMessage({ stage: "starting-library" });
  python.unpackArchive(await packed, "zip");
  postMessage({ stage: "starting-rules" });
  return python.runPython("from scythe_rules.table.requests import Table; Table().answer");
}

const started = start();
started.catch(() => {}).then(() => postMessage({ stage: null }));

onmessage = async ({ data }) => {
  try {
    postMessage({ reply: (await started)(data) });
  } catch (failure) {
    postMessage({ failure: failure.message });
  }
};
