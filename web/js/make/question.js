// The question that comes before something of the reader's is replaced.

import { h } from "../dom.js";
import { redraw } from "../draw.js";
import { button } from "../widgets.js";
import { t } from "../words.js";

/** @type {{kind: string, values: Record<string, string>, resolve: (yes: boolean) => void} | undefined} */
let asked;

/** @param {"discard" | "overwrite"} kind @param {Record<string, string>} [values] @returns {Promise<boolean>} */
export function confirmed(kind, values = {}) {
  asked?.resolve(false);
  return new Promise((resolve) => {
    asked = { kind, values, resolve };
    redraw();
  });
}

/** A modal dialog: the browser holds the focus in it, closes it on Escape, and gives the focus back. */
export function question() {
  if (!asked) return null;
  const { kind, values, resolve } = asked;
  /** @param {{target: HTMLDialogElement}} event */
  const onclose = ({ target }) => {
    asked = undefined;
    resolve(target.returnValue === "yes");
    redraw();
  };
  /** @param {string} answer */
  const close = (answer) => () => document.querySelector("dialog")?.close(answer);
  return h(
    "dialog.question",
    {
      "aria-labelledby": "question",
      "data-testid": "question",
      ref: (/** @type {HTMLDialogElement} */ dialog) => queueMicrotask(() => dialog.showModal()),
      onclose,
    },
    h("p", { id: "question" }, t(`make.${kind}`, values)),
    h(
      "div.row",
      null,
      button({ id: "question-no", onclick: close("no") }, t("make.cancel")),
      button({ id: "question-yes", class: "danger", onclick: close("yes") }, t("make.replace")),
    ),
  );
}
