// What the page has to tell the reader: a notice to see, or a sentence for a screen reader alone.

import { signal } from "@preact/signals";
import { t } from "./i18n.js";
import { Cancelled, ProblemError, problemText } from "./problem.js";
import { withEntry } from "./reactive.js";

/**
 * @typedef {object} Notice
 * @property {string} id a later notice with the same id replaces this one
 * @property {() => string} text asked for at each drawing, so that it follows the language
 * @property {{label: string, run: () => void}} [action] `label` is a message key
 */

/** These tell of one act of the reader's, and so last only until the next. A cause that remains is told again. */
const PASSING = ["problem", "link"];

export const notices = signal(/** @type {ReadonlyMap<string, Notice>} */ (new Map()));

/** @param {Notice} notice */
export function notify(notice) {
  notices.value = withEntry(notices.peek(), notice.id, notice);
}

/** @param {string} id */
export function withdraw(id) {
  if (notices.peek().has(id)) notices.value = withEntry(notices.peek(), id);
}

/** From now on, take a passing notice away when the reader does something else. @param {EventTarget} root */
export function withdrawOnNextAct(root) {
  let seen = notices.peek();
  /** @param {string[]} types @param {(event: Event) => void} listener */
  function listen(types, listener) {
    for (const type of types) root.addEventListener(type, listener, { capture: true });
  }
  // A press can itself raise a notice before its click, by leaving a box that holds a bad value.
  listen(["pointerdown", "keydown"], () => {
    seen = notices.peek();
  });
  listen(["click", "change", "drop"], ({ type, target }) => {
    const element = /** @type {Element} */ (target);
    const isAct = type !== "click" || element.closest("button, nav a");
    // A box that is left tells of its change as the press begins. The page must not move under that press.
    const isLeft = element.matches("textarea:not(:focus), :is([type=text], [type=number]):not(:focus)");
    if (!isAct || isLeft || element.closest(".notice, [data-keeps-notices]")) return;
    for (const id of PASSING) if (type !== "click" || seen.get(id) === notices.peek().get(id)) withdraw(id);
  });
}

/** For `catch`: turn any failure into a notice. @param {unknown} error */
export function report(error) {
  if (error instanceof Cancelled) return;
  if (error instanceof ProblemError) return notify({ id: "problem", text: () => problemText(error.problem) });
  console.error(error);
  notify({ id: "problem", text: () => t("notice.unexpected") });
}

/** @param {string} sentence */
export function announce(sentence) {
  const region = document.getElementById("announcer");
  const line = Object.assign(document.createElement("p"), { textContent: sentence });
  region?.append(line);
  setTimeout(() => line.remove(), 10_000);
}
