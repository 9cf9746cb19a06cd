// Days, money and the sentences about a promise, in the reader's language.

import { language, t } from "../../lib/i18n.js";

/** @import { Cite, Promised } from "../../python/chat-views.js" */

/** The reader's own day, or one that many days before it. */
export function today(daysAgo = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo))
    .toISOString()
    .slice(0, 10);
}

/** With the month's name, so that nobody reads it the other way round. @param {string | null} day */
export function dayText(day) {
  return day ? new Date(day).toLocaleDateString(language(), { dateStyle: "medium", timeZone: "UTC" }) : "";
}

/** @param {{amount: string | null, currency: string}} money */
export function moneyText({ amount, currency }, signed = false) {
  if (amount === null) return "";
  const size = Math.abs(Number(amount)).toLocaleString(language(), { minimumFractionDigits: 2 });
  const sign = signed ? (amount.startsWith("-") ? "−" : "+") : "";
  const leads = /[$£]/.test(currency) || (currency === "€" && language() === "en");
  return sign + (leads ? `${currency}${size}` : `${size}\u00a0${currency}`.trim());
}

/** "Refund · $40.00". @param {Promised} promise */
export const titleOf = (promise) =>
  [t(`chat.kind.${promise.kind}`), moneyText(promise)].filter(Boolean).join(" · ");

/** Its exact words, less the marks of bold type. @param {string} quote */
export const spoken = (quote) => quote.replaceAll("**", "").replace(/\s+/g, " ");

/** @param {Promised} promise */
export function dueText({ due, assumed, denied }) {
  return due && !denied ? t(assumed ? "chat.due-assumed" : "chat.due", { day: dayText(due) }) : "";
}

/** @param {Promised} promise */
export function explanation({ shown, since, due, first, last, files, is_near_miss }) {
  const days = { since: dayText(since), due: dayText(due), first: dayText(first), last: dayText(last) };
  const sentence = t(`chat.shown.${shown}`, { ...days, files: files.join(", ") });
  return is_near_miss ? `${sentence} ${t("chat.nearest")}` : sentence;
}

/** @param {Cite} cite */
export const placeOf = ({ file, line }) => (line ? t("chat.line", { file, line: String(line) }) : file);

/** @param {Cite} cite */
export const rowText = (cite) =>
  [dayText(cite.day), cite.text, moneyText(cite, true)].filter(Boolean).join(" · ");

/** What to write to the office: about its flags, or else about what it left out. @param {Promised[]} promises */
export function draftMessage(promises) {
  const flags = promises.filter(({ rule }) => rule === "flag");
  const about = flags.length
    ? flags
    : promises.filter(({ lacks, rule }) => lacks.length && rule !== "stopped");
  if (about.length === 0) return "";
  return [t("chat.message.hello"), ...about.map(paragraph), t("chat.message.thanks")].join("\n\n");
}

/** @param {Promised} promise */
function paragraph(promise) {
  const { rule, kind, shown, reference, lacks, assumed } = promise;
  const isFlag = rule === "flag";
  const days = { day: dayText(promise.day), due: dayText(promise.due), last: dayText(promise.last) };
  const wanted = isFlag ? [...lacks.filter((name) => name !== "date"), "when"] : lacks;
  return [
    t("chat.message.said", { ...days, quote: spoken(promise.quote) }),
    reference && !promise.quote.includes(reference) && t("chat.message.reference", { reference }),
    isFlag && !assumed && t("chat.message.was-due", days),
    isFlag && (shown === "missing" ? t("chat.message.missing", days) : t(`chat.message.not-seen.${kind}`)),
    t("chat.message.ask", { things: wanted.map((name) => t(`chat.message.ask.${name}`)) }),
  ]
    .filter(Boolean)
    .join(" ");
}
