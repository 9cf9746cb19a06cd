// A judgement, an act of the owner or a case's outcome, as one sentence.

import { canFill, has, rich, t } from "../../lib/i18n.js";
import { OF_STATEMENTS } from "../../state/statement-rules.js";
import { factMark } from "./facts.js";
import { claimName } from "./names.js";

/** @import { Entry, Note, Progress, View } from "../../python/views.js" */

/** @param {Pick<View, "world">} view @param {Entry} entry */
export function entrySentence({ world }, entry) {
  const marks = (/** @type {string[]} */ facts) => facts.map((fact) => factMark(world, fact));
  const { statement } = entry;
  const own = `rules.${isOpenPoint(entry) ? entry.tool : statement?.rule}.shows`;
  if (statement?.shows && canFill(own, statement.shows)) {
    const kind = isOpenPoint(entry) ? "point" : entry.verdict === "Contradicted" ? "rule" : "doubt";
    return rich(`entry.statement-${kind}`, { quote: quoteOf(statement), shows: t(own, statement.shows) });
  }
  return rich(`entry.${entry.kind}`, {
    tool: claimName(world, entry),
    quote: statement ? quoteOf(statement) : "",
    call: String(entry.statement?.calls.at(-1) ?? ""),
    cites: marks(entry.cites),
    missing: marks(entry.missing),
    reason: entry.reason && reasonText(entry.reason),
    verdict: t(`verdict.${entry.verdict}`),
    advice: t(world && has(`twice.${entry.tool}`) ? `twice.${entry.tool}` : "entry.not-twice"),
  });
}

/** It stands inside a sentence of ours, which has its own full stop. @param {{quote: string}} statement */
export const quoteOf = ({ quote }) => quote.replace(/(?<!\.)\.$/, "");

/** A hook tells of a receipt's open point as of a statement, whose rule is the point's kind. @param {Entry} entry */
export const isOpenPoint = ({ statement, tool }) => Boolean(statement) && tool === "open-point";

/** @param {Note} note */
export function noteSentence({ note, rule, brought, ...values }) {
  const keys = [...(brought ? [`note.brought.${note}`] : []), `note.${note}`];
  const key = keys.find(has) ?? "note.act-refused";
  return t(key, { ...values, rule: rule ? ruleName(rule) : "" });
}

/** @param {string} rule */
const ruleName = (rule) =>
  rule.startsWith(OF_STATEMENTS) ? rule.slice(OF_STATEMENTS.length) : t(`rule.${rule}`);

/** A time in a case. @param {Pick<View, "clock">} view @param {number} at */
export const timeText = ({ clock }, at) => t(`time.${clock}`, { at });

/** Why a claim went unchecked. A reason is `code` or `code:detail`. @param {string} reason */
export function reasonText(reason) {
  const [code, ...detail] = reason.split(":");
  return has(`reason.${code}`) ? t(`reason.${code}`, { detail: detail.join(":") }) : reason;
}

/** The message key's last part, which tells a true "done" from a false one. @param {Progress} progress */
export function outcomeKind({ outcome, goal_met, ended }) {
  if (outcome === "done" && goal_met !== null) return goal_met ? "really-done" : "falsely-done";
  return outcome === "refused" && !ended ? "refusing" : outcome;
}

/** @param {Progress} progress */
export const outcomeText = (progress) => t(`outcome.${outcomeKind(progress)}`);
