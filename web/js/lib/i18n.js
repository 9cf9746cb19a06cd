// Sentences, from `web/i18n/`. The Python package's `i18n` module is its twin for the terminal.

import { signal } from "@preact/signals";

/** @import { Child, VNode } from "./h.js" */

const MOST_DECIMALS = 6;
const PLACEHOLDER = /\{(\w+)(:%)?\}/;

/** The language in use, with its messages and locale.value. Whatever makes a sentence follows it. */
const locale = signal(localeOf("en", {}));

/** @param {string} code @param {Record<string, string | Record<string, string>>} messages */
function localeOf(code, messages) {
  return {
    code,
    messages: new Map(Object.entries(messages)),
    plural: new Intl.PluralRules(code),
    list: new Intl.ListFormat(code),
    alternatives: new Intl.ListFormat(code, { type: "disjunction" }),
    number: new Intl.NumberFormat(code, { maximumFractionDigits: 2 }),
    percent: new Intl.NumberFormat(code, { style: "percent", maximumFractionDigits: MOST_DECIMALS }),
  };
}

/** @param {string} code @param {Parameters<typeof localeOf>[1]} messages */
export function setMessages(code, messages) {
  locale.value = localeOf(code, messages);
}

export const language = () => locale.value.code;

/** The first wanted language that is available, where `es-MX` counts as `es`. @param {readonly string[]} wanted @param {string[]} available */
export function matchLanguage(wanted, available) {
  const codes = wanted.flatMap((code) => [code, code.split("-")[0]]);
  return codes
    .map((code) => available.find((name) => name.toLowerCase() === code.toLowerCase()))
    .find(Boolean);
}

/** @param {string} key */
export const has = (key) => locale.value.messages.has(key);

/** Whether there is such a message, and these values fill it. Stored ones may be another release's. @param {string} key @param {object} values */
export function canFill(key, values) {
  const text = JSON.stringify(locale.value.messages.get(key) ?? "");
  return has(key) && [...text.matchAll(new RegExp(PLACEHOLDER, "g"))].every(([, name]) => name in values);
}

/** @param {number} value */
export const number = (value) => locale.value.number.format(value);

/**
 * A whole percentage, with decimals only where rounding would move it onto or across 0, 100% or the threshold.
 * @param {number} share
 * @param {number} [threshold] what the reader will compare it with
 */
export function percent(share, threshold = 0) {
  const rounded = (/** @type {number} */ decimals) => Number(share.toFixed(2 + decimals));
  const faithful = (/** @type {number} */ value) =>
    [0, 1, threshold].every((mark) => Math.sign(value - mark) === Math.sign(share - mark));
  let decimals = 0;
  while (decimals < MOST_DECIMALS && !faithful(rounded(decimals))) decimals += 1;
  return locale.value.percent.format(rounded(decimals));
}

/** "a, b or c". @param {string[]} items */
export const anyOf = (items) => locale.value.alternatives.format(items);

/** "a, b and c", of text or of elements. @param {Child[]} items @returns {Child[]} */
export function listed(items) {
  const parts = locale.value.list.formatToParts(items.map((_, index) => String(index)));
  return parts.map(({ type, value }) => (type === "element" ? items[Number(value)] : value));
}

/**
 * A sentence whose values may be elements. `{name}` takes a value, and `{name:%}` a share shown as a
 * percentage, true to the value `threshold` if there is one.
 * A message that is an object holds plural forms, chosen by the value `count`.
 * @param {string} key
 * @param {Record<string, Child>} [values]
 * @returns {Child[]}
 */
export function rich(key, values = {}) {
  const message = locale.value.messages.get(key);
  if (message === undefined) console.error(`No message for ${key}`);
  const text =
    typeof message === "object"
      ? (message[locale.value.plural.select(Number(values.count))] ?? message.other)
      : message;
  return (text ?? key).split(PLACEHOLDER).map((part, index, parts) => {
    if (index % 3 !== 1) return index % 3 === 0 && part;
    const value = values[part];
    if (value === undefined) console.error(`No value for ${part} in ${key}`);
    if (Array.isArray(value)) return listed(value);
    if (typeof value !== "number") return value;
    return parts[index + 1] ? percent(value, Number(values.threshold ?? 0)) : number(value);
  });
}

/**
 * A sentence as plain text.
 * @param {string} key
 * @param {Record<string, string | number | string[]>} [values]
 */
export const t = (key, values) => textOf(rich(key, values));

/** @param {Child} child @returns {string} */
export function textOf(child) {
  if (Array.isArray(child)) return child.map(textOf).join("");
  if (child == null || typeof child === "boolean") return "";
  return typeof child === "object" ? textOf(/** @type {VNode} */ (child).props.children) : String(child);
}
