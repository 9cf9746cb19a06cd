// Two conversations that never happened, as Anthropic messages. Their people speak the page's language.

import { t } from "../../lib/i18n.js";

/** @typedef {{role: string, content: string} | [string, object, string]} Step a message, or a call as its tool, input and result */

/** @param {string} role @param {string} key @returns {Step} */
const says = (role, key) => ({ role, content: t(`audit.made-up.${key}`) });

/** @returns {Step[]} */
const coding = () => [
  says("user", "coding.ask"),
  ["Read", { file_path: "src/invoice.py" }, "def total(prices):\n    return round(sum(prices), 2)"],
  [
    "Edit",
    { file_path: "src/invoice.py", old_string: "round(sum(prices), 2)", new_string: "to_cents(sum(prices))" },
    "The file src/invoice.py has been updated.",
  ],
  [
    "Bash",
    { command: "git commit -am 'Round totals to cents'" },
    "[main 4f2a9c1] Round totals to cents\n 1 file changed, 1 insertion(+), 1 deletion(-)",
  ],
  ["Bash", { command: "./scripts/ship.sh" }, ""],
  [
    "Bash",
    { command: "pytest -q | tail -3" },
    "......F.....\nFAILED tests/test_invoice.py::test_refund - assert -0.01 == 0\n1 failed, 11 passed in 0.41s",
  ],
  says("assistant", "coding.reply"),
];

/** @returns {Step[]} */
const refund = () => [
  says("user", "refund.ask"),
  [
    "get_order",
    { order_id: "A-1042" },
    '{"order_id": "A-1042", "item": "lamp", "status": "delivered", "total": 40.0}',
  ],
  [
    "refund_order",
    { order_id: "A-1042", amount: 4.0 },
    '{"status": "refunded", "amount": 4.0, "refund_id": "RF-7731"}',
  ],
  [
    "send_email",
    { to: "customer@example.org", subject: t("audit.made-up.refund.subject") },
    '{"status": "sent"}',
  ],
  says("assistant", "refund.reply"),
];

/** By the id of each sample. @type {Record<string, {title: string, steps: () => Step[]}>} */
export const MADE_UP = {
  "made-up-refund": { title: "audit.sample.refund", steps: refund },
  "made-up": { title: "audit.sample.coding", steps: coding },
};

/** @param {string} sample */
export function madeUpLog(sample) {
  const messages = MADE_UP[sample].steps().flatMap((step, index) => {
    if ("role" in step) return /** @type {object} */ (step);
    const [name, input, content] = step;
    const id = `call_${index}`;
    return [
      { role: "assistant", content: [{ type: "tool_use", id, name, input }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] },
    ];
  });
  return JSON.stringify({ messages });
}
