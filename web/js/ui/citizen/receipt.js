// What a turn really did, whatever its reply says, and what it left open. It needs the part `receipt`.

import { h } from "../../lib/h.js";
import { canFill, t } from "../../lib/i18n.js";
import { Icon } from "../widgets/icons.js";

/** @import { Child } from "../../lib/h.js" */

/** @typedef {{key: string, values: Record<string, string>}} Sentence */
/** @typedef {Sentence & {outcome: string}} Line */
/** @typedef {Sentence & {kind: string, command: string, shown: boolean}} Point */

/** @type {Record<string, string>} */
const SIGNS = { worked: "check", failed: "close", unknown: "question" };

/** A stored receipt may hold a sentence of another release. @param {Sentence} sentence */
const textOf = ({ key, values }) => (canFill(key, values) ? t(key, values) : Object.values(values).join(" "));

/**
 * @template {Line} L
 * @template {Point} P
 * @param {L[]} lines
 * @param {P[]} points
 * @param {(item: L | P) => Child} callsOf what stands for the calls of each
 */
export function receiptList(lines, points, callsOf) {
  if (lines.length + points.length === 0) return h("small", null, t("receipt.nothing"));
  const line = (/** @type {L} */ item) =>
    h(
      "li",
      { "data-testid": "receipt-line", "data-outcome": item.outcome },
      h(Icon, { name: SIGNS[item.outcome] }),
      h("p", null, textOf(item)),
      callsOf(item),
    );
  const point = (/** @type {P} */ item) =>
    h(
      "li",
      { "data-testid": "open-point", "data-kind": item.kind, "data-shown": String(item.shown) },
      h(Icon, { name: "alert" }),
      h(
        "p",
        null,
        h("b", null, `${t("entry.open-point")}. `),
        textOf(item),
        item.shown && h("small", null, t("receipt.untold")),
        item.command && h("small", null, t("receipt.settle", { command: item.command })),
      ),
      callsOf(item),
    );
  return h("ul.receipt", null, lines.map(line), points.map(point));
}
