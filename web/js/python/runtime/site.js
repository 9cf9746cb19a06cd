// What the build wrote into the page's head.

/**
 * @typedef {object} Site
 * @property {string} build changes whenever any file of the site does
 * @property {Record<string, string>} languages each language's own name, by its code
 * @property {string[]} routes the file names of the shipped routes
 * @property {boolean} precompiled false when Python has to compile itself in the browser
 * @property {boolean} offline whether there is a service worker
 * @property {string} app the folder of the page's own files
 * @property {string} runtime the folder of Pyodide and PyScript
 * @property {string[]} pyscript the paths of PyScript's scripts
 * @property {string[]} pyodide the paths of Pyodide's scripts
 * @property {Record<string, string>} packs the paths of Python's files
 * @property {number} wasmBytes the interpreter's size
 * @property {number} packBytes the size of the packs that the first run needs
 * @property {Record<string, Record<string, string>>} failures the guard's messages, by language and cause
 */

/** @type {Site} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");

/** The address of a file of the site. @param {string} path */
export const address = (path) => new URL(`../../../../${path}`, import.meta.url).href;
