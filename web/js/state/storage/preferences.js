// The few choices that are needed before anything is drawn. They are a convenience: without storage,
// they last for the visit.

import { reactive, update } from "../../lib/reactive.js";
import { RECORD_NAME } from "./database.js";

const VERSION = 1;
const DEFAULTS = {
  language: "",
  theme: "",
  speed: 1,
  remember: false,
  storySeen: false,
  statementRulesOff: "",
};

/** @typedef {typeof DEFAULTS} Preferences */

export const preferences = reactive(read());

/** @returns {Preferences} */
function read() {
  try {
    const stored = JSON.parse(localStorage.getItem(RECORD_NAME) ?? "{}");
    const sound = Object.entries(DEFAULTS).filter(([name, usual]) => typeof stored[name] === typeof usual);
    return {
      version: VERSION,
      ...stored,
      ...DEFAULTS,
      ...Object.fromEntries(sound.map(([name]) => [name, stored[name]])),
    };
  } catch {
    return { ...DEFAULTS };
  }
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  update(preferences, changes);
  try {
    localStorage.setItem(RECORD_NAME, JSON.stringify({ version: VERSION, ...read(), ...changes }));
  } catch {
    // blocked or full: the record's own notice says so
  }
}

export function forgetPreferences() {
  try {
    localStorage.removeItem(RECORD_NAME);
  } catch {
    // blocked, so there is nothing to forget
  }
}
