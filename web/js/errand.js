// Long work for Python, asked for in short commands. `bridge/errand.py` is the other side.

import { h } from "./dom.js";
import { redraw } from "./draw.js";
import { Cancelled, report } from "./notices.js";
import { button } from "./widgets.js";
import { percent, t } from "./words.js";

/** @import { Child } from "./dom.js" */

/**
 * Each drawing says what it wants, and sets off the next command if none is on its way. So only the latest
 * wish is worked on, a page that is not shown costs nothing, and work that a restart lost begins again.
 * @template Wish, Result
 */
export class Errand {
  /** @type {Result | undefined} the latest, which may answer an earlier wish */
  result;
  /** @type {"working" | "done" | "halted"} */
  state = "working";
  /** Above 0 only for work that takes more than one command. */
  progress = 0;
  #wish = "";
  #waiting = false;
  #ask;

  /** @param {(wish: Wish) => Promise<{progress?: number, result?: Result}>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {Wish} wish @returns {Result | undefined} the result of this very wish, once there is one */
  want(wish) {
    const text = JSON.stringify(wish);
    if (text !== this.#wish) Object.assign(this, { state: "working", progress: 0 });
    this.#wish = text;
    if (this.state === "working" && !this.#waiting) this.#advance(wish, text);
    return this.state === "done" ? this.result : undefined;
  }

  halt() {
    this.state = "halted";
    redraw();
  }

  resume() {
    this.state = "working";
    redraw();
  }

  /** @param {Wish} wish @param {string} text */
  async #advance(wish, text) {
    const wanted = () => text === this.#wish && this.state === "working";
    this.#waiting = true;
    try {
      const { progress = 0, result } = await this.#ask(wish);
      if (result) this.result = result; // even if it is late: a slider that is being dragged should see it
      if (wanted()) Object.assign(this, { progress, state: result ? "done" : "working" });
    } catch (error) {
      report(error);
      if (wanted() && !(error instanceof Cancelled)) this.state = "halted";
    }
    this.#waiting = false;
    redraw();
  }
}

/**
 * How far the work is and a way to cancel it, or a way to take it up again.
 * @param {Errand<any, any>} errand
 * @param {string} id
 * @param {string} label
 * @returns {Child}
 */
export function errandStatus(errand, id, label) {
  if (errand.state === "done") return null;
  const halted = errand.state === "halted";
  const { progress } = errand;
  return h(
    "div.errand",
    { "data-testid": `${id}-status`, "data-value": errand.state },
    h("span", { role: "status" }, halted ? t("errand.halted") : label),
    h("progress", { value: progress, "aria-label": label, "aria-valuetext": percent(progress) }),
    button(
      { id: `${id}-toggle`, onclick: () => (halted ? errand.resume() : errand.halt()) },
      t(halted ? "errand.resume" : "errand.cancel"),
    ),
  );
}
