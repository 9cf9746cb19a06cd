// Which page of the site is shown. All but the office are loaded when they are first asked for.

import { redraw } from "./draw.js";
import { ProblemError, report } from "./notices.js";
import { officePage } from "./panels/office.js";
import { pause } from "./session/player.js";

/** @import { Child } from "./dom.js" */

/** @typedef {() => Record<string, string | number | undefined>} Parameters a page's own part of the address */

/** @type {Record<string, () => Promise<{page: () => Child, parameters?: Parameters}>>} */
const LOADERS = {
  office: async () => ({ page: officePage }),
  compare: () => import("./compare/page.js"),
  lab: () => import("./lab/page.js"),
  make: () => import("./make/page.js"),
  past: () => import("./past/page.js"),
};

export const PAGE_NAMES = Object.keys(LOADERS);

/** @type {{name: string, draw: () => Child, parameters?: Parameters}} */
export const pages = { name: "office", draw: officePage };

let wanted = pages.name;

/** Whether the page that was asked for is still on its way. */
export const isTurning = () => wanted !== pages.name;

/**
 * @param {string} name
 * @param {{arriving?: boolean}} [how] `arriving`: the address already says so, and the focus is left alone
 */
export async function showPage(name, { arriving = false } = {}) {
  wanted = name;
  pause();
  redraw();
  try {
    const { page, parameters } = await LOADERS[name]();
    if (wanted !== name || pages.name === name) return;
    if (!arriving) history.pushState(history.state, ""); // the next drawing writes the address
    Object.assign(pages, { name, draw: page, parameters });
    redraw();
    if (arriving) return;
    scrollTo(0, 0);
    document.getElementById("main")?.focus({ preventScroll: true });
  } catch {
    wanted = pages.name;
    report(new ProblemError({ key: "error.part-missing" }));
  }
}
