// What "Why?" adds for a statement: its details, and the rule that decided it, which the owner may switch off.

import { h } from "../../lib/h.js";
import { has, t } from "../../lib/i18n.js";
import { Button } from "../widgets/controls.js";
import { Icon } from "../widgets/icons.js";

/** @import { Detail, Statement } from "../../python/views.js" */

/** @typedef {{isOff: (name: string) => boolean, set: (name: string, on: boolean) => unknown, where: "logs" | "store"}} RuleSwitch */

/** Where the record shows a detail, if it does. @param {{detail: Detail}} props */
export function DetailLine({ detail: { text, source, call } }) {
  return h(
    "p.detail-line",
    { "data-found": String(Boolean(source)) },
    h(Icon, { name: source ? "check" : "question" }),
    h(
      "span",
      null,
      h("b", { translate: false }, text),
      " ",
      t(`why.detail.${source || "missing"}`, { call: String(call) }),
    ),
  );
}

/** @param {{statement: Statement, ruleSwitch: RuleSwitch}} props */
export function RuleCard({ statement: { rule: name, earned }, ruleSwitch }) {
  const key = `rules.${name}`;
  if (!has(`${key}.does`)) return null;
  const off = ruleSwitch.isOff(name);
  const onClick = () => ruleSwitch.set(name, off);
  return h(
    "div.rule-card",
    { "data-testid": "statement-rule", "data-value": name },
    h("p", null, h("code", { translate: false }, name), ": ", t(`${key}.does`)),
    has(`${key}.example`) && h("p", null, t("why.rule.example", { example: t(`${key}.example`) })),
    earned && [
      h("p", { "data-testid": "rule-counts" }, countsText(earned)),
      off && h("p", null, h("b", null, t(`why.rule.is-off.${ruleSwitch.where}`))),
      (earned.interrupts || off) &&
        h(
          Button,
          { id: "switch-statement-rule", icon: "power", onClick },
          t(off ? "why.rule.on" : "why.rule.off"),
        ),
    ],
  );
}

/** @param {NonNullable<Statement["earned"]>} earned */
function countsText({ right, wrong, interrupts }) {
  const record =
    right + wrong ? t("why.rule.counts", { count: right + wrong, right, wrong }) : t("why.rule.untried");
  return `${record} ${t(interrupts ? "why.rule.interrupts" : "why.rule.doubts")}`;
}
