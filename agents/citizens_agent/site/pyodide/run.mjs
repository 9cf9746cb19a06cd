// node run.mjs FOLDER TASK: starts the Pyodide in FOLDER and runs one function of tasks.py,
// which turns FOLDER/input.zip into the zip file FOLDER/output.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, task] = process.argv.slice(2);

// Without a `require`, Pyodide imports the package `ws`, which it does not need here.
globalThis.require = createRequire(import.meta.url);

try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
  // A fixed hash seed orders the sets in the bytecode, so the same sources give the same site.
  // Without each instruction's columns, it is a quarter smaller. A traceback keeps its lines.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const python = await loadPyodide({ indexURL: folder, env });
  python.FS.writeFile("input.zip", readFileSync(join(folder, "input.zip")));
  python.runPython(readFileSync(new URL("tasks.py", import.meta.url), "utf8"));
  python.globals.get(task)();
  writeFileSync(join(folder, "output"), python.FS.readFile("output.zip"));
} catch (error) {
  console.error(error.message ?? error);
  process.exit(1);
}
