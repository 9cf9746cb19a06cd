// Choosing and loading the page's language.

import { whileBusy } from "../lib/busy.js";
import { matchLanguage, setMessages } from "../lib/i18n.js";
import { report } from "../lib/notices.js";
import { ProblemError } from "../lib/problem.js";
import { address, site } from "../python/runtime/site.js";
import { prefer } from "./storage/preferences.js";

/** The first of these that the site has. @param {readonly string[]} codes */
export const bestLanguage = (codes) => matchLanguage(codes, Object.keys(site.languages));

/** The files of messages in use, each as the folder that has one for every language. */
const folders = new Set(["i18n"]);
let wanted = "";
let loaded = { code: "", messages: /** @type {Parameters<typeof setMessages>[1]} */ ({}) };
let page = "";

/** @type {Map<string, object>} */
const filesRead = new Map();

/** @param {string} path */
async function readOnce(path) {
  if (!filesRead.has(path)) filesRead.set(path, await (await fetch(address(site.app + path))).json());
  return filesRead.get(path);
}

/** @param {string} code @returns {Promise<void>} */
export async function loadLanguage(code) {
  const [before, count] = [wanted, folders.size];
  wanted = code;
  const read = (/** @type {string} */ folder) => readOnce(`${folder}/${code}.json`);
  const files = await Promise.all([...folders].map(read)).catch((error) => {
    if (wanted === code) wanted = before;
    throw error;
  });
  // Meanwhile the reader may have chosen another language, or a page with words of its own.
  if (wanted !== code || folders.size !== count) return loadLanguage(wanted);
  loaded = { code, messages: Object.assign({}, ...files) };
  useWordingOf(page);
  document.documentElement.lang = code;
}

/** While a page is shown, its message `NAME/KEY` takes the place of `KEY`. @param {string} name */
export function useWordingOf(name) {
  page = name;
  const { code, messages } = loaded;
  const own = Object.entries(messages)
    .filter(([key]) => key.startsWith(`${name}/`))
    .map(([key, text]) => [key.slice(name.length + 1), text]);
  setMessages(code, { ...messages, ...Object.fromEntries(own) });
}

/** Add a part's messages, in this language and any that is chosen later. @param {string} part */
export async function loadMessagesOf(part) {
  folders.add(`parts/${part}`);
  await loadLanguage(wanted).catch((error) => {
    folders.delete(`parts/${part}`);
    throw error;
  });
}

/** @param {string} code */
export async function switchLanguage(code) {
  try {
    await whileBusy(loadLanguage(code));
    prefer({ language: code });
  } catch {
    report(new ProblemError({ key: "error.part-missing" }));
  }
}
