// Every place where the worker goes behind the documented interfaces of PyScript, Pyodide or CPython.
// Each has a test, in e2e/test_patches.py or test_snapshot.py, that fails when an upgrade breaks it.
// docs/development.md has what each saves.

const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);
const WRAPPER_BYTES = 100;

/**
 * PyScript opens a database of cached packages before it starts Python, whatever its settings say.
 * Where the reader blocks storage, Python would never start. Elsewhere each deploy would leave an empty one.
 */
export function hideIndexedDB() {
  /** A request that succeeds at once. @param {unknown} result */
  function succeed(result) {
    const request = { result, onsuccess: (/** @type {object} */ _event) => {} };
    queueMicrotask(() => request.onsuccess({ target: request }));
    return request;
  }
  const store = { getAllKeys: () => succeed([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  Object.defineProperty(globalThis, "indexedDB", { value: { open: () => succeed(database) } });
}

/**
 * Pyodide avoids WebAssembly GC on iOS, where it crashes iOS 18 (WebKit bug 293113). An iPad calls itself a Mac,
 * so Pyodide knows it by `navigator.maxTouchPoints`, which a worker does not have.
 * @param {number} value the page's own
 */
export function exposeTouchPoints(value) {
  Object.defineProperty(navigator, "maxTouchPoints", { value });
}

/**
 * The page compiles the interpreter while it downloads, and Pyodide has no option to take the result. So its two
 * requests are answered in place. The second is for the standard library, which comes in the packs.
 * @template T
 * @param {WebAssembly.Module} module
 * @param {() => Promise<T>} loadPyodide
 * @returns {Promise<T>}
 */
export async function withCompiledWasm(module, loadPyodide) {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async () => new Response(EMPTY_ZIP);
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instance = WebAssembly.instantiate(module, imports);
        instance.catch(reject); // Pyodide would only log it, and wait for ever
        return { module, instance: await instance };
      };
      loadPyodide().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/**
 * Emscripten wraps each of some hundred JavaScript functions in a tiny module, and compiles it anew each time.
 * There is only one such module for each signature.
 */
export function reuseWrapperModules() {
  /** @type {Map<string, WebAssembly.Module>} */
  const compiled = new Map();
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes, ...options]) {
      if (!(bytes instanceof Uint8Array) || bytes.length > WRAPPER_BYTES)
        return new Module(bytes, ...options);
      const key = bytes.join();
      const module = compiled.get(key) ?? new Module(/** @type {BufferSource} */ (bytes));
      compiled.set(key, module);
      return module;
    },
  });
}

/**
 * PyScript compiles and imports its Python package at every start. That package is for working on a page,
 * which the agents never see, so an empty one is imported first.
 * @param {any} python
 */
export function skipPyScriptPackage(python) {
  python.registerJsModule("pyscript", {});
  python.pyimport("pyscript");
}

/**
 * A dataclass writes its methods as source and compiles them, which is much of a start's imports.
 * The build has compiled them (site/pyodide/tasks.py). Any other source is compiled as usual.
 * @param {string} path of no file, if the site was built without Node
 * @returns {string} Python, to run before the imports
 */
export const reuseDataclassMethods = (path) => `import dataclasses, marshal, os
if os.path.exists("${path}"):
    with open("${path}", "rb") as file:
        compiled = marshal.loads(file.read())
    dataclasses.exec = lambda source, *namespaces: exec(compiled.get(source, source), *namespaces)`;

/**
 * Pyodide's memory snapshots are not documented yet. These options start it from one, or let it make one.
 * @param {ArrayBuffer | undefined} snapshot
 */
export const snapshotOptions = (snapshot) =>
  snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true };

/**
 * Python's memory. It must hold no JavaScript module of ours, and no compiled extension: with pydantic's core
 * in it, Python crashes or accepts invalid data.
 * @param {any} python
 * @returns {ArrayBuffer | undefined}
 */
export function takeSnapshot(python) {
  try {
    return python.makeMemorySnapshot().buffer;
  } catch (error) {
    console.warn(error); // such as too little memory for the copy
  }
}
