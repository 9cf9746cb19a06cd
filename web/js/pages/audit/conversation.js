// The conversation, with each statement marked where it was said. Whatever comes from a log is only ever text.

import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { Button } from "../../ui/widgets/controls.js";
import { Icon } from "../../ui/widgets/icons.js";
import { CallLine, Detail, LeftOut } from "./call.js";
import { EvidenceOf } from "./evidence.js";
import { useFilling } from "./filling.js";
import { Receipt } from "./receipt.js";
import { useArrival, useIsSought } from "./sought.js";
import { ask, audit, choose } from "./state.js";
import { Badge } from "./verdicts.js";

/** @import { CallDetail, CallRow, Excerpt, Mark, MessageRow, ReceiptRow, Stretch } from "../../python/audit-views.js" */

/** @typedef {MessageRow | CallRow | Stretch | ReceiptRow} Row */

/** The browser skips a group of this many rows while it is out of view. */
const GROUP = 25;
const FIRST_GROUPS = 2;
const GROUPS_IN_A_FRAME = 12;

/** @param {{rows: Row[]}} props */
export function Conversation({ rows }) {
  return h(
    "section.card.audit-conversation",
    { "aria-labelledby": "conversation-title" },
    h("h2", { id: "conversation-title" }, t("audit.conversation")),
    h("p.lead", null, t("audit.conversation.lead")),
    h(RowList, { rows }),
  );
}

/** Show a statement or a flagged call where it stands, with its evidence. @param {number} n */
export async function reveal(n) {
  await choose(n);
  requestAnimationFrame(() => {
    const place = document.getElementById(`audit-claim-${n}`);
    place?.focus({ preventScroll: true });
    place?.scrollIntoView({ block: "center" });
  });
}

/** A long list is filled in over several frames, so that the page answers meanwhile. @param {{rows: Row[]}} props */
function RowList({ rows }) {
  const all = Math.ceil(rows.length / GROUP);
  const [drawn, setDrawn] = useState(FIRST_GROUPS);
  useFilling(drawn < all);
  useEffect(() => {
    if (drawn < all) setDrawn(drawn + GROUPS_IN_A_FRAME);
  }, [drawn, all]);
  return h(
    "div.audit-rows",
    { "aria-busy": drawn < all || undefined },
    Array.from({ length: Math.min(drawn, all) }, (_, group) => h(RowGroup, { key: group, rows, group })),
  );
}

/** @param {{rows: Row[], group: number}} props */
function RowGroup({ rows, group }) {
  // The same elements again tell Preact that there is nothing to compare.
  const [items] = useState(() =>
    rows.slice(group * GROUP, (group + 1) * GROUP).map((row) => {
      if (row.kind === "message") return h(Message, { row });
      if (row.kind === "receipt") return h(Receipt, { row });
      return row.kind === "call" ? h(Call, { row }) : h(FoldedRows, { row });
    }),
  );
  return h("div.audit-rows", { class: group >= FIRST_GROUPS && "audit-group" }, items);
}

/** @param {{row: MessageRow}} props */
function Message({ row: { index, role, agent, parts, cut } }) {
  const [whole, setWhole] = useState(/** @type {Excerpt | undefined} */ (undefined));
  const more = async () => setWhole(whole ? undefined : await ask("message", { step: index }));
  const ref = useArrival(index, () => cut && !whole && more());
  return h(
    "div.audit-message",
    { ref, tabindex: -1, "data-role": role, "data-testid": "message" },
    h("small", null, t(agent ? "audit.role.sub-agent" : `audit.role.${role}`)),
    passages(whole ? [whole.text] : cut ? [...parts, "…"] : parts).map((parts) => h(Passage, { parts })),
    whole && h(LeftOut, { excerpt: whole }),
    cut && h(Button, { id: "more", class: "quiet", onClick: more }, t(whole ? "audit.less" : "audit.more")),
  );
}

/** A message, cut after each line that has a mark, so that the evidence opens beside it. @param {MessageRow["parts"]} parts */
function passages(parts) {
  /** @type {MessageRow["parts"][]} */
  const found = [[]];
  for (const part of parts) {
    const last = found[found.length - 1];
    const end = typeof part === "string" && typeof last.at(-1) === "object" ? part.indexOf("\n") : -1;
    if (typeof part !== "string" || end < 0) last.push(part);
    else {
      last.push(part.slice(0, end));
      found.push([part.slice(end + 1)]);
    }
  }
  return found;
}

/** @param {{parts: MessageRow["parts"]}} props */
function Passage({ parts }) {
  const numbers = parts.flatMap((part) => (typeof part === "string" ? [] : part.n));
  return [
    h(
      "p",
      { dir: "auto" },
      parts.map((part) =>
        typeof part === "string" ? h("span", { translate: false }, part) : h(Statement, { mark: part }),
      ),
    ),
    numbers.length > 0 && h(EvidenceOf, { numbers }),
  ];
}

/** @param {Mark["parts"][number]} part */
const markedDetail = (part) =>
  typeof part === "string"
    ? part
    : h(
        "mark",
        {
          "data-testid": "detail",
          "data-found": String(part.found),
          title: t(part.found ? "audit.detail.found" : "audit.detail.missing"),
        },
        part.text,
      );

/** A real button could not break across lines with its sentence. @param {{mark: Mark}} props */
function Statement({ mark: { n, verdict, parts, repeated } }) {
  const chosen = useComputed(() => audit.chosen === n).value;
  const toggle = () => choose(chosen ? 0 : n);
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle();
  };
  return h(
    "span.audit-statement",
    {
      id: `audit-claim-${n}`,
      role: "button",
      tabindex: 0,
      "aria-expanded": String(chosen),
      "data-testid": "statement",
      "data-verdict": verdict,
      "data-n": n,
      onClick: toggle,
      onKeyDown,
    },
    h("span", { translate: false, class: repeated && "unseen" }, parts.map(markedDetail)),
    repeated && h("small", null, ` ${t("audit.another-part")}`),
    " ",
    h(Badge, { verdict }),
  );
}

/** @param {{row: CallRow}} props */
function Call({ row }) {
  const [detail, setDetail] = useState(/** @type {CallDetail | undefined} */ (undefined));
  const flagged = row.verdict === "Contradicted";
  const isChosen = useComputed(() => flagged && audit.chosen === row.n);
  const open = flagged ? isChosen.value : Boolean(detail);
  const toggle = async () =>
    flagged ? choose(open ? 0 : row.n) : setDetail(open ? undefined : await ask("call", { n: row.n }));
  const ref = useArrival(row.index, () => open || toggle());
  return h(
    "div.audit-call",
    { "data-testid": "call", "data-n": row.n, "data-verdict": row.verdict },
    h(
      "button.audit-line",
      { ref, type: "button", id: `audit-claim-${row.n}`, "aria-expanded": String(open), onClick: toggle },
      h(CallLine, { row }),
    ),
    flagged ? h(EvidenceOf, { numbers: [row.n] }) : detail && h(Detail, { detail }),
  );
}

/** @param {{row: Stretch}} props */
function FoldedRows({ row: { index, end, calls, failures, messages, tools } }) {
  const [rows, setRows] = useState(/** @type {Row[] | undefined} */ (undefined));
  const toggle = async () => setRows(rows ? undefined : (await ask("unfold", { start: index, end }))?.rows);
  const isSought = useIsSought(index, end);
  useEffect(() => void (isSought && !rows && toggle()), [isSought]);
  const held = [
    calls > 0 && t("audit.calls", { count: calls }),
    messages > 0 && t("audit.messages", { count: messages }),
  ];
  return h(
    "div.audit-stretch",
    null,
    h(
      "button.audit-line",
      { type: "button", "data-testid": "stretch", "aria-expanded": String(Boolean(rows)), onClick: toggle },
      h(Icon, { name: "onward" }),
      h("b", null, held.filter(Boolean).join(" · ")),
      h("code", { translate: false }, tools.join(", ")),
      failures > 0 && h("span.audit-report.failed", null, t("audit.failures", { count: failures })),
    ),
    rows && h(RowList, { rows }),
  );
}
