// The flags by cause, and the filter log: the newest first, a page at a time.

import { h } from "../../lib/h.js";
import { number, t } from "../../lib/i18n.js";
import { OF_STATEMENTS } from "../../state/statement-rules.js";
import { Judgement } from "../../ui/citizen/entry.js";
import { NoteItem } from "../../ui/citizen/log.js";
import { receiptList } from "../../ui/citizen/receipt.js";
import { isOpenPoint } from "../../ui/text/sentences.js";
import { Button, Checkbox } from "../../ui/widgets/controls.js";
import { Fold } from "../../ui/widgets/fold.js";
import { answer, chooseList, inbox, switchRule } from "./state.js";
import { dateText, REAL_TOOLS } from "./text.js";

/** @import { Child } from "../../lib/h.js" */
/** @import { RuleSwitch } from "../../ui/citizen/statement.js" */
/** @import { Cause, InboxView, Item, Receipt } from "./view.js" */

const LISTS = ["shown", "open", "withheld"];

/** @type {RuleSwitch} */
const FOR_STORE = {
  isOff: (name) => Boolean(inbox.view?.voice.rules_off.includes(OF_STATEMENTS + name)),
  set: switchRule,
  where: "store",
};

/** @param {{view: InboxView}} props */
export function Flags({ view }) {
  const { flags, totals } = view;
  const choice = (/** @type {string} */ list) =>
    h(
      Button,
      { id: `list-${list}`, "aria-pressed": String(inbox.list === list), onClick: () => chooseList(list) },
      t(`inbox.list.${list}`, { shown: number(totals.shown), withheld: number(totals.withheld) }),
    );
  /** @param {boolean} still */
  const hold = (still) => {
    inbox.flags = still ? [(flags.items[0]?.seq ?? 0) + 1] : [];
  };
  return h(
    "section.card.inbox-flags",
    { "aria-labelledby": "flags-title" },
    h("h2", { id: "flags-title" }, t("citizen.flags")),
    h(
      "div.row.spread",
      null,
      h("div.lists", { role: "group", "aria-label": t("inbox.list") }, LISTS.map(choice)),
      h(Checkbox, {
        id: "hold",
        checked: inbox.flags.length > 0,
        onChange: hold,
        label: t("inbox.hold"),
      }),
    ),
    flags.items.length > 0
      ? h(
          "ol.causes",
          null,
          flags.items.map((cause) => h(CauseItem, { key: cause.id, cause })),
        )
      : h("p.empty", null, emptyText(view)),
    h(Pager, { list: "flags", earlier: flags.earlier }),
  );
}

/** @param {{view: InboxView}} props */
export function FilterLog({ view: { log, notes } }) {
  const items = [
    ...(inbox.log.length ? [] : notes).map((note) =>
      h(NoteItem, { key: note.at, note, when: dateText(note.at) }),
    ),
    ...log.items.map((item) =>
      h(
        StoredEntry,
        { key: `${item.case} ${item.entry.n} ${item.entry.revised}`, item },
        h("span.case", null, t("store.flag.case", { case: item.case })),
      ),
    ),
  ];
  return h(
    "section.card.log",
    { "aria-labelledby": "log-title" },
    h("h2", { id: "log-title" }, t("log.title")),
    h("p.lead", null, t("inbox.log.lead")),
    items.length > 0 ? h("ol.entries", null, items) : h("p.empty", null, t("log.empty")),
    h(Pager, { list: "log", earlier: log.earlier }),
  );
}

/** @param {InboxView} view */
function emptyText({ status, totals }) {
  if (inbox.flags.length > 0) return t("inbox.empty.held");
  if (inbox.list !== "shown") return t(`inbox.empty.${inbox.list}`);
  if (status === "watching" && totals.claims === totals.unchecked) return t("store.status.nothing-checked");
  return t(`citizen.no-flags.${status}`);
}

/** A flag, and the statements and closure that rest on it. @param {{cause: Cause}} props */
function CauseItem({ cause }) {
  return h(
    "li.cause",
    { "data-testid": "cause", "data-case": cause.case },
    h(
      "p.meta",
      null,
      h("span.case", null, t("store.flag.case", { case: cause.case })),
      cause.labels.map(([name, value]) => h("span.label", null, `${name}: `, h("b", null, value))),
    ),
    h(
      "ol.entries",
      null,
      cause.flags.map((item, index) =>
        h(StoredEntry, { key: item.id, item }, index > 0 && h("span", null, t("inbox.same-cause"))),
      ),
    ),
    cause.more > 0 && h("small", null, t("inbox.more", { count: cause.more })),
    cause.receipt &&
      h(CaseReceipt, { receipt: cause.receipt, told: cause.flags.some(({ entry }) => isOpenPoint(entry)) }),
  );
}

/** It is open if it has an open point that no flag above it tells of. @param {{receipt: Receipt, told: boolean}} props */
function CaseReceipt({ receipt: { lines, open_points }, told }) {
  const open = (open_points.length > 0 && !told) || undefined;
  const callsOf = (/** @type {{calls: number[]}} */ { calls }) =>
    calls.length > 0 && h("small", null, t("receipt.call", { calls: String(calls.at(-1)) }));
  return h(
    Fold,
    { id: "receipt", title: t("inbox.receipt"), open, lazy: true },
    receiptList(lines, open_points, callsOf),
  );
}

/** @param {{item: Item, children?: Child}} props */
function StoredEntry({ item: { id, entry }, children }) {
  return h(
    Judgement,
    {
      view: REAL_TOOLS,
      entry,
      when: dateText(entry.at),
      off: false,
      onAnswer: (reply) => id && answer(id, reply),
      ruleSwitch: FOR_STORE,
    },
    children,
  );
}

/** @param {{list: "flags" | "log", earlier: number | null}} props */
function Pager({ list, earlier }) {
  const starts = inbox[list];
  /** @param {string} way @param {number[] | false} next */
  const button = (way, next) => {
    const onClick = () => {
      inbox[list] = next || starts;
      document.getElementById(`${list}-title`)?.scrollIntoView({ block: "nearest" });
    };
    return h(Button, { id: `${way}-${list}`, class: "quiet", off: !next, onClick }, t(`inbox.${way}`));
  };
  return (
    (earlier !== null || starts.length > 0) &&
    h(
      "div.row",
      null,
      button("later", starts.length > 0 && starts.slice(0, -1)),
      button("earlier", earlier !== null && [...starts, earlier]),
    )
  );
}
