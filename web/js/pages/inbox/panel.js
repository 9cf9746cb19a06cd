// The owl and its off switch; and how well each check does, and what it cannot see.

import { h } from "../../lib/h.js";
import { number, t } from "../../lib/i18n.js";
import { OffSwitch, Who } from "../../ui/citizen/panel.js";
import { reasonText } from "../../ui/text/sentences.js";
import { voiceText } from "../../ui/text/voice.js";
import { Checkbox } from "../../ui/widgets/controls.js";
import { Bar, precisionText } from "../../ui/widgets/figures.js";
import { Icon } from "../../ui/widgets/icons.js";
import { canNotify, notifying, setNotifying } from "./alerts.js";
import { inbox, officeTriesToStop, setStopped } from "./state.js";
import { dateText, noticeText } from "./text.js";

/** @import { Child } from "../../lib/h.js" */
/** @import { Account, InboxView } from "./view.js" */

/** @param {{view: InboxView}} props */
export function Panel({ view }) {
  const { status, voice, totals, broken, last_judged } = view;
  /** @param {string} text */
  const warning = (text) => h("p.aside", { "data-testid": "warning" }, h(Icon, { name: "alert" }), text);
  return h(
    "section.card.citizen",
    { "aria-labelledby": "citizen-title", "data-status": status },
    h(Who, { status }),
    h("p.voice", { "data-testid": "voice" }, stateText(view)),
    backlogTexts(view.backlog).map(warning),
    broken.length > 0 &&
      warning(t("inbox.broken", { count: broken.length, names: broken.map(({ name }) => name) })),
    totals.claims > 0 && totals.claims === totals.unchecked && warning(t("store.status.nothing-checked")),
    h(
      "dl.counts",
      null,
      /** @type {const} */ (["cases", "claims", "unchecked"]).map((name) =>
        h(
          "div",
          null,
          h("dt", null, t(`store.column.${name}`)),
          h("dd", { "data-testid": name, "data-value": totals[name] }, number(totals[name])),
        ),
      ),
    ),
    last_judged !== null && h("small", null, t("inbox.last-judged", { time: dateText(last_judged) })),
    h(OffSwitch, {
      stopped: voice.stopped,
      off: false,
      refused: inbox.refused && { note: "stop-refused", at: 0 },
      onSwitch: setStopped,
      onOfficeTries: officeTriesToStop,
    }),
    canNotify &&
      h(Checkbox, {
        id: "notify",
        checked: notifying.value,
        onChange: setNotifying,
        label: t("inbox.notify"),
      }),
  );
}

/** @param {{view: InboxView}} props */
export function Precision({ view: { accounts, voice } }) {
  return h(
    "section.card",
    { "aria-labelledby": "precision-title" },
    h("h2", { id: "precision-title" }, t("precision.name")),
    h("small", null, t("inbox.precision"), " ", t("inbox.no-recall")),
    accounts.map((account) =>
      h(AccountMeter, { key: account.kind + account.check, account, threshold: voice.threshold }),
    ),
  );
}

/** @param {{view: InboxView}} props */
export function Health({ view: { broken, gaps, notices, store } }) {
  /** @param {string} name @param {Child[]} items */
  const part = (name, items) => [
    h("h3", null, t(`store.heading.${name}`)),
    items.length > 0
      ? h(
          "ul",
          { "data-testid": `health-${name}` },
          items.map((item) => h("li", null, item)),
        )
      : h("p.none", null, t("inbox.none")),
  ];
  return h(
    "section.card.health",
    { "aria-labelledby": "health-title" },
    h("h2", { id: "health-title" }, t("inbox.health")),
    part(
      "broken",
      broken.map(({ name, reason, since }) =>
        t("store.status.broken-check", { name, reason: reasonText(reason), since: dateText(since) }),
      ),
    ),
    part(
      "unchecked",
      gaps.map((gap) => t("store.status.unchecked-by", { ...gap, reason: reasonText(gap.reason) })),
    ),
    part(
      "notices",
      notices.map((notice) => [noticeText(notice), " ", h("small", null, dateText(notice.at))]),
    ),
    h("small", null, t("store.status.store", { store })),
  );
}

/** @param {InboxView} view */
function stateText({ status, voice, per_check, accounts }) {
  if (voice.stopped) return voiceText(voice);
  if (status === "watching") return per_check ? t("inbox.per-check") : voiceText(voice);
  return t("inbox.silenced", { names: accounts.filter(({ silenced }) => silenced).map(accountName) });
}

/** @param {Account} account */
const accountName = ({ kind, check }) =>
  kind === "check" ? check : t(`inbox.account.${kind}`, { name: check });

/** What has not reached the store or the owner. @param {InboxView["backlog"]} backlog */
const backlogTexts = ({ lost_at, unsaved, undelivered_flags }) => [
  ...(lost_at ? [t("store.status.lost", { time: dateText(lost_at) })] : []),
  ...(unsaved ? [t("store.status.unsaved")] : []),
  ...(undelivered_flags ? [t("store.status.undelivered", { count: undelivered_flags })] : []),
];

/** @param {{account: Account, threshold: number}} props */
function AccountMeter({ account, threshold }) {
  const { kind, budget, unanswered, silenced, upholds_needed: count } = account;
  const testId = kind === "shared" ? "precision" : "account";
  return h(
    "div.meter",
    null,
    h("span.name", null, accountName(account)),
    h(
      "b",
      {
        class: !budget.raised && "wordy",
        "data-testid": testId,
        "data-value": budget.raised ? budget.precision : "",
      },
      precisionText(budget, threshold),
    ),
    h(Bar, { value: budget.raised ? budget.precision : 0 }),
    h(
      "small.figures",
      null,
      budget.raised > 0 && t("inbox.figures", { upheld: budget.upheld, count: budget.raised }),
      " ",
      unanswered > 0 && t("store.account.unanswered", { count: unanswered }),
    ),
    silenced && h("small.aside", null, count ? t("inbox.to-uphold", { count }) : t("inbox.out-of-reach")),
  );
}
