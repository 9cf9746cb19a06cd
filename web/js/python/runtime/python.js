// Python for the page: PyScript runs Pyodide in a worker, and only text and bytes cross over.
// The downloads happen here, so that they start before the worker does and show their progress.

import { compile, download, inflate } from "./download.js";
import { isKept } from "./offline.js";
import { address, site } from "./site.js";
import { confirmSnapshot, readSnapshot, saveSnapshot } from "./snapshot.js";

/** The packs that load on demand. Each needs those before it, since no file is in two. */
const LATE_PACKS = /** @type {const} */ (["validation", "audit", "stdlib"]);

/** @typedef {typeof LATE_PACKS[number] | `chat${string}`} LatePack the packs of the chat need none of the others */

/**
 * @typedef {object} Python
 * @property {(command: object) => Promise<any>} call sends a command to the bridge and gives its answer
 * @property {(pack: LatePack) => Promise<void>} load adds pydantic, or also what checks a log, or all there is
 * @property {(name: string, bytes: Uint8Array) => Promise<void>} installWheel
 * @property {(path: string, bytes: Uint8Array) => Promise<void>} writeFile into Python's memory, quicker than as text
 * @property {() => void} terminate ends the worker, even in an endless loop, and rejects what is pending
 */

/**
 * What worker.py exports.
 * @typedef {object} Exports
 * @property {(late: string) => Promise<void>} start
 * @property {(text: string) => Promise<string>} handle
 * @property {(tar: ArrayBuffer) => Promise<void>} add
 * @property {(path: string, bytes: Uint8Array) => Promise<void>} write
 * @property {(name: string, bytes: Uint8Array) => Promise<string>} install the cause of a failure, or ""
 */

const START_TIMEOUT = 90_000; // milliseconds from the last download to Python's first answer
const WASM_COMPRESSION = 0.37; // the interpreter's size in transfer, where the server compresses it
const PACKS_START_AT = 0.9; // of the interpreter's bytes
const DOWNLOAD_SHARE = 0.9;
const PROGRESS_INTERVAL = 300; // milliseconds; each report costs the page a drawing
const PLUGINS = [
  "codemirror",
  "deprecations-manager",
  "donkey",
  "error",
  "py-editor",
  "py-game",
  "py-terminal",
];

const INTERPRETER = new URL("interpreter.js", import.meta.url).href;
const PROGRAM = new URL("worker.py", import.meta.url).href;
const WORKER_FILES = [INTERPRETER, PROGRAM, new URL("patches.js", import.meta.url).href];

/**
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Python>}
 */
export async function startPython(onProgress) {
  const snapshot = readSnapshot();
  let downloaded = false;
  /** @param {number} share */
  function report(share) {
    downloaded ||= share >= DOWNLOAD_SHARE;
    onProgress(share);
  }
  try {
    const python = await start(report, snapshot);
    if (await snapshot) confirmSnapshot();
    return python;
  } catch (error) {
    if (!downloaded || !(await snapshot)) throw error;
    // The snapshot may be the cause.
    console.warn(error);
    return start(onProgress);
  }
}

/**
 * @param {(share: number) => void} onProgress
 * @param {Promise<ArrayBuffer | undefined>} [snapshot]
 * @returns {Promise<Python>}
 */
async function start(onProgress, snapshot) {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  let timer = 0;
  try {
    // The small scripts go first, so that the worker is up by the time the large parts are in.
    const pyscript = prefetch(signal, [...site.pyscript.map(address), ...WORKER_FILES]);
    const pyodide = prefetch(signal, site.pyodide.map(address));
    const spawned = Promise.withResolvers();
    const { module, packs } = downloadParts(signal, onProgress, unlessAborted(signal, spawned.promise));
    const interpreter = Promise.all([module, snapshot]).then(([module, snapshot]) => ({ module, snapshot }));
    /** @type {import("./interpreter.js").Settings} */
    const settings = { runtime: address(site.runtime), touchPoints: navigator.maxTouchPoints };
    const answers = { settings: pyodide.then(() => settings), interpreter, packs };
    const downloaded = Promise.all(Object.values(answers)).then(() => {
      onProgress(DOWNLOAD_SHARE);
      timer = setTimeout(() => lifetime.abort(new Error("Python did not start")), START_TIMEOUT);
    });
    const starting = pyscript.then(() => startWorker(lifetime, answers, spawned.resolve));
    const [worker] = await unlessAborted(signal, Promise.all([starting, downloaded]));
    const late = Object.fromEntries(LATE_PACKS.map((pack) => [pack, address(site.packs[pack])]));
    await unlessAborted(signal, worker.start(JSON.stringify(late)));
    onProgress(1);
    return connect(worker, lifetime);
  } catch (error) {
    lifetime.abort(error);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Exports} worker
 * @param {AbortController} lifetime
 * @returns {Python}
 */
function connect(worker, lifetime) {
  const { signal } = lifetime;
  /** @type {Map<string, Promise<void>>} */
  const loads = new Map();

  /** @param {LatePack} pack */
  function add(pack) {
    const adding =
      loads.get(pack) ??
      download(address(site.packs[pack]), { signal })
        .then(inflate)
        .then((tar) => unlessAborted(signal, worker.add(tar)));
    loads.set(pack, adding);
    adding.catch(() => loads.delete(pack));
    return adding;
  }

  /** @type {Python["load"]} */
  async function load(pack) {
    const chain = /** @type {readonly LatePack[]} */ (LATE_PACKS);
    await Promise.all([...chain.slice(0, chain.indexOf(pack) + 1), pack].map(add));
  }

  return {
    load,
    call: async (command) => JSON.parse(await unlessAborted(signal, worker.handle(JSON.stringify(command)))),
    writeFile: (path, bytes) => unlessAborted(signal, worker.write(path, bytes)),
    async installWheel(name, wheel) {
      await load("stdlib");
      const cause = await unlessAborted(signal, worker.install(name, wheel));
      if (cause) throw new Error(cause);
    },
    terminate: () => lifetime.abort(new Error("Python was stopped")),
  };
}

/**
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 * @param {Promise<unknown>} spawned unpacking waits for this, or it would hold up the worker's start
 */
function downloadParts(signal, onProgress, spawned) {
  const total = site.wasmBytes * WASM_COMPRESSION + site.packBytes;
  let arrived = 0;
  let reportedAt = performance.now();
  // The packs come last, so that Pyodide is instantiated while they download.
  const nearlyDone = Promise.withResolvers();
  /** @param {string} path @param {number} weight */
  async function get(path, weight) {
    /** @param {number} count */
    function onBytes(count) {
      arrived += count * weight;
      if (arrived > PACKS_START_AT * site.wasmBytes * WASM_COMPRESSION) nearlyDone.resolve(null);
      if (signal.aborted || performance.now() - reportedAt < PROGRESS_INTERVAL) return;
      reportedAt = performance.now();
      onProgress(Math.min(arrived / total, 1) * DOWNLOAD_SHARE);
    }
    const [response] = await Promise.all([download(address(path), { signal, onBytes }), spawned]);
    return response;
  }
  const module = get(`${site.runtime}pyodide.asm.wasm`, WASM_COMPRESSION).then(compile);
  const packs = Promise.race([nearlyDone.promise, module]).then(() =>
    Promise.all([site.packs.first, site.packs.agents].map((path) => get(path, 1).then(inflate))),
  );
  return { module, packs };
}

/**
 * An import cannot time out, and a browser may remember one that failed. So scripts are fetched first,
 * unless the site is stored offline.
 * @param {AbortSignal} signal
 * @param {string[]} urls
 */
async function prefetch(signal, urls) {
  if (isKept()) return;
  await Promise.all(urls.map(async (url) => (await download(url, { signal })).arrayBuffer()));
}

/**
 * @param {AbortController} lifetime
 * @param {Record<string, Promise<any>>} answers what interpreter.js will ask for
 * @param {(worker: Worker) => void} onSpawn
 * @returns {Promise<Exports>}
 */
async function startWorker(lifetime, answers, onSpawn) {
  const { signal } = lifetime;
  const { PyWorker, hooks } = await loadPyScript();
  signal.throwIfAborted();

  /** @param {unknown} _ @param {Worker} worker */
  function onWorker(_, worker) {
    hooks.main.onWorker.delete(onWorker);
    onSpawn(worker);
    signal.addEventListener("abort", () => worker.terminate());
    worker.addEventListener("error", (event) =>
      lifetime.abort(new Error(event.message || "The worker failed")),
    );
    worker.addEventListener("message", ({ data: asked, ports: [port] }) => {
      if (asked?.snapshot) saveSnapshot(asked.snapshot);
      answers[asked]?.then(
        (answer) =>
          port?.postMessage(answer, asked === "packs" ? answer : answer.snapshot && [answer.snapshot]),
        () => {}, // startPython reports it
      );
    });
  }
  hooks.main.onWorker.add(onWorker);
  return (await PyWorker(PROGRAM, { version: INTERPRETER, config: { sync_main_only: true } })).sync;
}

async function loadPyScript() {
  // It loads a plugin unless the settings of both its interpreters refuse it.
  for (const tag of ["py-config", "mpy-config"].filter((tag) => !document.querySelector(tag))) {
    const config = document.createElement(tag);
    config.textContent = JSON.stringify({ plugins: PLUGINS.map((name) => `!${name}`) });
    document.head.append(config);
  }
  // Left alone, each of its scripts would be asked for only once the one before it has been read.
  for (const href of site.pyscript.map(address))
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  const pyscript = await import(address(`${site.runtime}core.js`));
  pyscript.hooks.worker.onBeforeRunAsync.clear(); // it would need 'unsafe-eval'
  await customElements.whenDefined("py-script");
  return pyscript;
}

/**
 * `promise`, unless the worker is ended first.
 * @template T
 * @param {AbortSignal} signal
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
function unlessAborted(signal, promise) {
  return new Promise((resolve, reject) => {
    const end = () => reject(signal.reason);
    if (signal.aborted) end();
    signal.addEventListener("abort", end);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", end));
  });
}
