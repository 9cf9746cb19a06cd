// What the panel and the log need from the page that shows them. By default that is the office's open case.

import { createContext } from "preact";
import { answer, officeTriesToStop, switchRule, tune, turnPage } from "../../state/case/actions.js";
import { setStopped } from "../../state/case/off-switch.js";

/** @import { Child } from "../../lib/h.js" */
/** @import { Entry, Settings } from "../../python/views.js" */

/**
 * @typedef {object} Host
 * @property {(n: number, reply: string) => unknown} answer
 * @property {(stopped: boolean) => unknown} setStopped
 * @property {() => unknown} officeTriesToStop
 * @property {(rule: string, on: boolean) => unknown} switchRule
 * @property {(settings: Partial<Settings>) => unknown} tune
 * @property {(items: "shown" | "log", pages: 1 | -1) => unknown} turnPage
 * @property {(entry: Entry) => Child} [extra] more buttons for an entry
 * @property {boolean} [untimed] its events have no times, as in an agent's log
 */

export const PanelHost = createContext(
  /** @type {Host} */ ({ answer, setStopped, officeTriesToStop, switchRule, tune, turnPage }),
);
