// A turn's receipt in the conversation. Each line leads to its calls.

import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { receiptList } from "../../ui/citizen/receipt.js";
import { Button } from "../../ui/widgets/controls.js";
import { seek } from "./sought.js";

/** @import { Cited, ReceiptRow } from "../../python/audit-views.js" */

/** @param {{row: ReceiptRow}} props */
export function Receipt({ row: { turn, lines, points } }) {
  return h(
    "div.audit-receipt",
    { role: "group", "aria-labelledby": `receipt-${turn}`, "data-testid": "receipt" },
    h("h3", { id: `receipt-${turn}`, tabindex: -1 }, t("audit.receipt", { turn })),
    receiptList(lines, points, ({ cited }) => h(Calls, { cited })),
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
