// A press of the off switch is stored in the instant that it is made, and waits there until Python, in any tab,
// has written it in the record. So it holds while Python starts, if it hangs, and through a reload.

import { signal } from "@preact/signals";
import { RECORD_NAME } from "./database.js";

const KEY = `${RECORD_NAME}:switch-1`;

/** "stop" or "resume", or null if no press waits. */
export const press = signal(/** @type {string | null} */ (null));

/** Whether the record, as this tab last saw it, has the agent stopped. */
export const recordedStop = signal(false);

let unstored = false;

/** The press that waits now, which another tab may just have made or taken. */
export function readPress() {
  try {
    if (!unstored) press.value = localStorage.getItem(KEY);
  } catch {
    // blocked: only this tab can have made one
  }
  return press.peek();
}

/** @param {string | null} value */
export function storePress(value) {
  press.value = value;
  unstored = value !== null;
  try {
    localStorage.removeItem(KEY);
    if (value) localStorage.setItem(KEY, value);
    unstored = false;
  } catch {
    // blocked or full: it waits in this tab
  }
}

/** @param {() => void} listener */
export function onPressElsewhere(listener) {
  addEventListener("storage", ({ key }) => key === KEY && listener());
}
