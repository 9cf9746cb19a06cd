// One judgement, as a flag or as a line of the log: its sentence, its answers, and why it was so decided.

import { useContext, useId } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { statementRulesOff, switchStatementRule } from "../../state/statement-rules.js";
import { FactButton } from "../text/facts.js";
import { claimName } from "../text/names.js";
import { entrySentence, isOpenPoint, quoteOf, reasonText, timeText } from "../text/sentences.js";
import { Button } from "../widgets/controls.js";
import { Icon } from "../widgets/icons.js";
import { PanelHost } from "./host.js";
import { DetailLine, RuleCard } from "./statement.js";

/** @import { Child } from "../../lib/h.js" */
/** @import { Entry, View } from "../../python/views.js" */
/** @import { RuleSwitch } from "./statement.js" */

/** @type {Record<string, string>} */
export const SIGNS = {
  Supported: "check",
  Contradicted: "flag",
  HonestFailure: "dash",
  Unchecked: "question",
};

/** In a log's audit, which has no times, the verdict alone says that one of these rules hides it. */
const SAID_BY_VERDICT = ["supported", "unchecked", "honest-failure"];

/** A claim has a second entry if its verdict is revised. @param {Entry} entry */
export const entryKey = ({ n, revised }) => `claim-${n}-${revised}`;

/** A recorded run cannot fork, so its past moments can only be looked at. @param {View} view */
export const lookOnly = (view) => !view.live && view.moment < view.timeline.times.length - 1;

/** @type {RuleSwitch} */
export const FOR_LOGS = {
  isOff: (name) => statementRulesOff().includes(name),
  set: switchStatementRule,
  where: "logs",
};

/** @param {{view: View, entry: Entry}} props */
export function EntryItem({ view, entry }) {
  const { answer, extra, untimed } = useContext(PanelHost);
  return h(Judgement, {
    view,
    entry,
    when: !untimed && timeText(view, entry.at),
    off: lookOnly(view),
    onAnswer: (reply) => answer(entry.n, reply),
    buttons: extra?.(entry),
    ruleSwitch: FOR_LOGS,
  });
}

/**
 * An entry by itself, for a list that spans cases. Its children go at the end of its first line.
 * @param {{view: Pick<View, "world" | "clock">, entry: Entry, when: string | false, off: boolean, onAnswer: (reply: string) => unknown, ruleSwitch: RuleSwitch, buttons?: Child, children?: Child}} props
 */
export function Judgement({ view, entry, when, off, onAnswer, ruleSwitch, buttons, children }) {
  const { n, rule, verdict, flag } = entry;
  const [id, style] =
    rule === "flag" ? ["flag", "flag"] : entry.shown ? ["unfiltered", "unfiltered"] : ["log-entry", "logged"];
  const sentenceId = useId();
  const point = isOpenPoint(entry) && { "data-testid": "open-point", "data-kind": entry.statement?.rule };
  return h(
    `li.${style}`,
    {
      "data-testid": id,
      "data-n": n,
      "data-rule": rule,
      "data-verdict": verdict,
      "data-reply": flag?.reply,
    },
    h(
      "p.meta",
      null,
      isOpenPoint(entry)
        ? h("span.verdict", null, h(Icon, { name: "alert" }), t("entry.open-point"))
        : h("span.verdict", null, h(Icon, { name: SIGNS[verdict] }), t(`verdict.${verdict}`)),
      h("span", null, t("claim.number", { n }), when && ` · ${when}`),
      !entry.shown &&
        !(!when && SAID_BY_VERDICT.includes(rule)) &&
        h("span.hidden-by", null, t("log.hidden-by", { rule: t(`rule.${rule}`) })),
      children,
    ),
    h("p.sentence", { id: sentenceId, ...point }, entrySentence(view, entry)),
    flag?.false_alarm && h("p.aside", null, h(Icon, { name: "clock" }), t("entry.false-alarm")),
    flag && !flag.false_alarm && h(Sequel, { entry }),
    h(
      "div.answers",
      null,
      flag && h(Answers, { flag, off, onAnswer, sentenceId }),
      buttons,
      h(Why, { view, entry, ruleSwitch }),
    ),
  );
}

/** What has become of a flag by itself. @param {{entry: Entry}} props */
function Sequel({ entry: { arrived, flag } }) {
  const keys = [arrived && "entry.since-fixed", flag?.upheld && !flag.reply && "entry.upheld-by-default"];
  const text = keys.flatMap((key) => (key ? t(key) : [])).join(" ");
  return text && h("p", null, h("small", null, text));
}

/** @param {{flag: Entry["flag"], off: boolean, onAnswer: (reply: string) => unknown, sentenceId: string}} props */
function Answers({ flag, off, onAnswer, sentenceId }) {
  const common = { off, "aria-describedby": sentenceId };
  const reply = (/** @type {string} */ id) =>
    h(
      Button,
      {
        id,
        ...common,
        "aria-pressed": String(flag?.reply === id),
        title: t(`answer.${id}.hint`),
        onClick: () => flag?.reply === id || onAnswer(id),
      },
      t(`answer.${id}`),
    );
  const undo = {
    id: "undo",
    class: "quiet",
    icon: "undo",
    "aria-label": t("answer.undo"),
    title: t("answer.undo"),
  };
  return [
    reply("dismiss"),
    reply("uphold"),
    flag?.reply && h(Button, { ...undo, ...common, onClick: () => onAnswer("undo") }),
  ];
}

/** The agent's three steps. @param {{view: Pick<View, "world" | "clock">, entry: Entry, ruleSwitch: RuleSwitch}} props */
function Why({ view, entry, ruleSwitch }) {
  const { world } = view;
  const said = entry.closure
    ? entry.success
      ? "done"
      : "not-done"
    : { true: "success", false: "failure", null: "nothing" }[`${entry.success}`];
  const { statement } = entry;
  const claimed = statement
    ? t("why.statement", { quote: quoteOf(statement) })
    : t(`why.said.${said}`, { tool: claimName(world, entry) });
  const facts = [
    ...entry.cites.map((fact) =>
      h(FactButton, { world, fact, sign: h("span.good", null, t("why.present")) }),
    ),
    ...entry.missing.map((fact) =>
      h(FactButton, { world, fact, sign: h("span.bad", null, t("why.absent")) }),
    ),
  ];
  const step = (/** @type {string} */ name, /** @type {Child[]} */ ...body) =>
    h("li", null, h("b", null, t(`why.${name}`)), body);
  return h(
    "details.why",
    { "data-testid": "why" },
    h("summary", null, t("why.title")),
    h(
      "ol",
      null,
      step("claimed", h("p", null, claimed)),
      step(
        statement && facts.length === 0 ? "logged" : "held",
        facts.length > 0 && h("div.chips", null, facts),
        statement?.details.map((detail) => h(DetailLine, { detail })),
        statement &&
          statement.calls.length > 0 &&
          h(
            "p",
            null,
            t("why.statement-calls", { count: statement.calls.length, calls: statement.calls.map(String) }),
          ),
        facts.length === 0 && statement && !entry.reason && h("p", null, t("why.statement-only-calls")),
        facts.length === 0 &&
          (!statement || entry.reason) &&
          h(
            "p",
            null,
            t(statement ? "why.unsettled-because" : "why.nothing-read", {
              reason: reasonText(entry.reason || "no-check"),
            }),
          ),
        entry.waited > 0 && h("p", null, t(`why.waited.${view.clock}`, { count: entry.waited })),
      ),
      step(
        "decided",
        statement && h(RuleCard, { statement, ruleSwitch }),
        h("p", null, t("why.verdict", { verdict: t(`verdict.${entry.verdict}`) }), " ", decision(entry)),
        entry.flag && (entry.flag.reply || !entry.flag.upheld) && h("p", null, counting(entry.flag)),
      ),
    ),
  );
}

/** @param {Entry} entry */
function decision({ rule, shown }) {
  return shown
    ? t(`why.${rule}`)
    : t("why.hidden", { rule: t(`rule.${rule}`), meaning: t(`rule.${rule}.hint`) });
}

/** @param {NonNullable<Entry["flag"]>} flag */
const counting = ({ upheld }) =>
  t(upheld === null ? "why.unsettled" : upheld ? "why.counts-for" : "why.counts-against");
