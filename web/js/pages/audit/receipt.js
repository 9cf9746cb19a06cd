// What a turn really did, whatever its reply says, and what it left open. Each line leads to its calls.

import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { Button } from "../../ui/widgets/controls.js";
import { Icon } from "../../ui/widgets/icons.js";
import { seek } from "./sought.js";

/** @import { Cited, PointRow, ReceiptRow } from "../../python/audit-views.js" */

/** @type {Record<string, string>} */
const SIGNS = { worked: "check", failed: "close", unknown: "question" };

/** @param {{row: ReceiptRow}} props */
export function Receipt({ row: { turn, lines, points } }) {
  return h(
    "div.audit-receipt",
    { role: "group", "aria-labelledby": `receipt-${turn}`, "data-testid": "receipt" },
    h("h3", { id: `receipt-${turn}`, tabindex: -1 }, t("audit.receipt", { turn })),
    lines.length + points.length === 0
      ? h("small", null, t("receipt.nothing"))
      : h(
          "ul",
          null,
          lines.map(({ outcome, key, values, cited }) =>
            h(
              "li",
              { "data-testid": "receipt-line", "data-outcome": outcome },
              h(Icon, { name: SIGNS[outcome] }),
              h("p", null, t(key, values)),
              h(Calls, { cited }),
            ),
          ),
          points.map((point) => h(OpenPoint, { point })),
        ),
  );
}

/** @param {{point: PointRow}} props */
function OpenPoint({ point: { kind, key, values, cited, command, shown } }) {
  return h(
    "li",
    { "data-testid": "open-point", "data-kind": kind, "data-shown": String(shown) },
    h(Icon, { name: "alert" }),
    h(
      "p",
      null,
      h("b", null, t("audit.point")),
      " ",
      t(key, values),
      shown && h("small", null, t("audit.point.untold")),
      command && h("small", null, t("receipt.settle", { command })),
    ),
    h(Calls, { cited }),
  );
}

/** @param {{cited: Cited}} props */
function Calls({ cited: { calls, more } }) {
  return h(
    "div.audit-links",
    null,
    more > 0 && h("small", null, t("audit.receipt.more", { n: more })),
    calls.map(([n, step]) =>
      h(
        Button,
        {
          id: "to-call",
          class: "quiet audit-reveal",
          "aria-label": t("audit.to-call", { n: String(n) }),
          onClick: () => seek(step),
        },
        t("audit.call.short", { n: String(n) }),
      ),
    ),
  );
}
