// node bundle.mjs FOLDER: joins the modules in FOLDER/js, and writes each chunk's code to FOLDER/output.

import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";

const folder = realpathSync(process.argv[2]);
const main = join(folder, "js/main.js");

/** All that loads with main.js is one chunk. Left alone, Rollup cuts it up by which later page shares what. */
function manualChunks(id, { getModuleInfo }) {
  const first = new Set(getModuleInfo(main).importedIds);
  for (const module of first) for (const next of getModuleInfo(module).importedIds) first.add(next);
  return first.has(id) ? "first" : null;
}

/** Shortens what a first visit loads. The rest is left alone, since the editor would double the build's time. */
function shortener() {
  runInThisContext(readFileSync(join(folder, "terser.js"), "utf8"));
  const options = { module: true, compress: false };
  return {
    renderChunk: (code, { name }) =>
      ["first", "story"].includes(name) ? globalThis.Terser.minify(code, options) : null,
  };
}

try {
  const { rollup } = await import(pathToFileURL(join(folder, "rollup/dist/es/rollup.js")).href);
  const bundle = await rollup({
    input: main,
    external: (path) => /^\.[./]*\/(python\/)?runtime\//.test(path),
    preserveEntrySignatures: false,
    treeshake: false,
  });
  const { output } = await bundle.generate({ format: "es", manualChunks, plugins: [shortener()] });
  const chunks = Object.fromEntries(output.map(({ fileName, code }) => [fileName, code]));
  writeFileSync(join(folder, "output"), JSON.stringify(chunks));
} catch (error) {
  console.error(error.message ?? error);
  process.exit(1);
}
