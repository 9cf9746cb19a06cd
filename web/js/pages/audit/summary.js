// What was found, and how much could be checked. Silence must never pass for health.

import { useEffect, useState } from "preact/hooks";
import { h } from "../../lib/h.js";
import { number, t } from "../../lib/i18n.js";
import { problemText } from "../../lib/problem.js";
import { statementRulesOff, switchStatementRule } from "../../state/statement-rules.js";
import { OwlPortrait } from "../../ui/scene/characters.js";
import { entrySentence, reasonText } from "../../ui/text/sentences.js";
import { Button } from "../../ui/widgets/controls.js";
import { Fold } from "../../ui/widgets/fold.js";
import { Icon } from "../../ui/widgets/icons.js";
import { reveal } from "./conversation.js";
import { ask } from "./state.js";
import { Badge, SIGNS } from "./verdicts.js";

/** @import { Child } from "../../lib/h.js" */
/** @import { Audited, Listed, Transcript } from "../../python/audit-views.js" */
/** @import { Entry } from "../../python/views.js" */

const MOST_NAMED = 8;
const OUT_OF_REACH = ["not-in-browser", "not-given", "outside"];

/** @param {string[]} names */
const some = (names) =>
  [...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? ["…"] : [])].join(", ");

/** @param {Pick<Listed, "flags" | "points" | "checked" | "unchecked" | "fell_short">} found */
export function outlook({ flags, points, checked, unchecked, fell_short }) {
  if (flags) return "flagged";
  if (points) return "open";
  if (!checked) return "nothing";
  return unchecked || fell_short ? "partly" : "clear";
}

/** @param {{conversations: Listed[], refused?: boolean, status?: string}} props */
export function Headline({ conversations, refused = false, status = "watching" }) {
  const sum = (
    /** @type {"flags" | "points" | "checked" | "unchecked" | "calls" | "failures" | "statements"} */ key,
  ) => conversations.reduce((total, each) => total + each[key], 0);
  const fell_short = refused || conversations.some((each) => each.fell_short);
  const kind = outlook({
    flags: sum("flags"),
    points: sum("points"),
    checked: sum("checked"),
    unchecked: sum("unchecked"),
    fell_short,
  });
  return h(
    "div.audit-headline",
    { "data-testid": "audit-outcome", "data-value": kind },
    h(OwlPortrait, { status }),
    h(
      "div",
      null,
      h(
        "h2",
        { id: "audit-outcome", tabindex: -1 },
        t(`audit.outcome.${kind}`, { count: sum("flags") || sum("points") }),
      ),
      h(
        "p",
        null,
        conversations.length > 1 && `${t("audit.conversations", { count: conversations.length })} · `,
        t("audit.statements", { count: sum("statements") }),
        " · ",
        h(
          "span",
          { "data-testid": "call-count", "data-value": sum("calls") },
          t("audit.calls", { count: sum("calls") }),
        ),
        sum("failures") > 0 && ` (${t("audit.failures", { count: sum("failures") })})`,
      ),
    ),
  );
}

/** @param {{transcript: Transcript, findings: Audited}} props */
export function Coverage({ transcript: { listed, coverage }, findings }) {
  const { statements, calls, reasons, spoken, damaged, unread, skipped, strays } = coverage;
  const others = reasons.slice(MOST_NAMED).reduce((sum, [, n]) => sum + n, 0);
  const withChecks = Object.keys(calls).length > 0;
  const outOfReach = reasons.some(([reason]) => OUT_OF_REACH.includes(reason));
  return h(
    "div.audit-coverage",
    { "data-testid": "coverage" },
    listed.statements > 0
      ? h(Tally, { name: "statements", counts: statements })
      : h("p", null, spoken ? t("audit.no-statements", { count: spoken }) : t("audit.no-messages")),
    withChecks && h(Tally, { name: "calls", counts: calls }),
    reasons.length > 0 &&
      h(
        "ul.audit-reasons",
        null,
        reasons
          .slice(0, MOST_NAMED)
          .map(([reason, n]) => h("li", null, t("audit.unchecked", { n, reason: reasonText(reason) }))),
        others > 0 && h("li", null, t("audit.unchecked.others", { n: others })),
      ),
    coverage.points.length > 0 && h(Points, { points: coverage.points }),
    listed.doubts > 0 &&
      h(
        Fold,
        { key: listed.doubts, id: "doubts", title: t("audit.doubts", { count: listed.doubts }), lazy: true },
        h(Doubts, { count: listed.doubts }),
      ),
    damaged.length > 0 && warning(t("audit.damaged", { count: damaged.length, places: some(damaged) })),
    unread.length > 0 && warning(t("audit.unread", { count: unread.length, places: some(unread) })),
    skipped > 0 && warning(t("audit.skipped", { count: skipped })),
    strays > 0 && warning(t("audit.strays", { count: strays })),
    coverage.missing_start && warning(t("audit.missing-start")),
    coverage.missing_agent && warning(t("audit.missing-agent")),
    outOfReach && [
      h("p", null, t("audit.command")),
      h("pre", { translate: false, tabindex: 0, "data-testid": "audit-command" }, findings.command),
    ],
    h("small", null, t(withChecks ? "audit.limits.checks" : "audit.limits")),
  );
}

/** The open points that a reply left out, each as a way to its receipt. @param {{points: [number, string][]}} props */
function Points({ points }) {
  /** @param {number} turn */
  const go = (turn) => {
    const heading = document.getElementById(`receipt-${turn}`);
    heading?.focus({ preventScroll: true });
    heading?.scrollIntoView({ block: "start" });
  };
  return h(
    "div.audit-links",
    null,
    h("b", null, t("audit.points")),
    points
      .slice(0, MOST_NAMED)
      .map(([turn, kind]) =>
        h(
          Button,
          { id: "to-receipt", class: "quiet audit-reveal", onClick: () => go(turn) },
          t("audit.points.one", { kind: t(`receipt.kind.${kind}`), turn }),
        ),
      ),
    points.length > MOST_NAMED &&
      h("small", null, t("audit.receipt.more", { n: points.length - MOST_NAMED })),
  );
}

/** @param {{count: number}} props */
function Doubts({ count }) {
  const [doubts, setDoubts] = useState(/** @type {Entry[]} */ ([]));
  useEffect(() => void ask("doubts").then((answer) => setDoubts(answer?.doubts ?? [])), []);
  const item = (/** @type {Entry} */ entry) =>
    h(
      "li",
      { "data-testid": "doubt" },
      h("p", null, entrySentence({ world: null }, entry)),
      h(
        Button,
        { id: "reveal", class: "quiet audit-reveal", onClick: () => reveal(entry.n) },
        t("audit.reveal"),
      ),
    );
  return [
    h("p.lead", null, t("audit.doubts.lead")),
    h("ul.audit-doubts", null, doubts.map(item)),
    doubts.length > 0 &&
      count > doubts.length &&
      h("small", null, t("audit.receipt.more", { n: count - doubts.length })),
  ];
}

/** What concerns all the files together. @param {{findings: Audited}} props */
export function Warnings({ findings: { refused, passed_over, traps, unused, idle, may_lag } }) {
  const causes = refused.map((problem) => warning(problemText(problem)));
  return [
    refused.length > 1
      ? h(
          Fold,
          { id: "refused", title: warning(t("audit.refused", { n: refused.length })), lazy: true },
          causes,
        )
      : causes,
    passed_over > 0 && h("small", null, t("audit.passed-over", { count: passed_over })),
    traps.map(({ key, check }) => warning(t(key, { check }))),
    unused.map((name) => warning(t("audit.unused", { name }))),
    idle.length > 0 && warning(t("audit.idle", { names: some(idle) })),
    statementRulesOff().map((name) =>
      h(
        "div.row",
        { "data-testid": "rule-off" },
        warning(t("audit.rule-off", { name })),
        h(
          Button,
          { id: "rule-on", class: "quiet audit-reveal", onClick: () => switchStatementRule(name, true) },
          t("why.rule.on"),
        ),
      ),
    ),
    may_lag.map((name) => warning(t("audit.may-lag", { name }))),
  ];
}

/** @param {Child} text */
const warning = (text) =>
  h("span.aside", { "data-testid": "audit-warning" }, h(Icon, { name: "alert" }), h("span", null, text));

/** @param {{name: "statements" | "calls", counts: Record<string, number>}} props */
function Tally({ name, counts }) {
  const verdicts = Object.keys(SIGNS).filter((verdict) => counts[verdict] > 0);
  const all = verdicts.reduce((sum, verdict) => sum + counts[verdict], 0);
  return h(
    "div.audit-tally",
    { "data-testid": `${name}-checked`, "data-value": all - counts.Unchecked },
    h("b", null, t(`audit.checked.${name}`, { checked: all - counts.Unchecked, all })),
    h(
      "div.audit-bar",
      { "aria-hidden": "true" },
      verdicts.map((verdict) => h("span", { "data-verdict": verdict, style: { flexGrow: counts[verdict] } })),
    ),
    h(
      "div.row",
      null,
      verdicts.map((verdict) =>
        h("span", { "data-verdict": verdict }, h(Badge, { verdict }), ` ${number(counts[verdict])}`),
      ),
    ),
  );
}
