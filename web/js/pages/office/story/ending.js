// The story's end: how the reader did, a way to pass that on, and their own life.

import { signal } from "@preact/signals";
import { h } from "../../../lib/h.js";
import { language, percent, t } from "../../../lib/i18n.js";
import { notify } from "../../../lib/notices.js";
import { AgentPortrait, OwlPortrait } from "../../../ui/scene/characters.js";
import { agentName } from "../../../ui/text/names.js";
import { Icon } from "../../../ui/widgets/icons.js";
import { betWon } from "./race.js";

/** @import { Story as Cases, Standing } from "../../../python/story-views.js" */
/** @import { Choices } from "../../../state/story.js" */

/** For each call that the reader made, whether the case bore it out. @param {Cases} cases @param {Choices} choices @returns {Record<string, boolean>} */
export function scoreOf({ right, races }, choices) {
  const calls = Object.entries(right).map(([name, answer]) => [name, choices[name] === answer]);
  return { ...Object.fromEntries(calls), ...(choices.bet && { bet: betWon(races, choices) }) };
}

/** @param {Record<string, boolean>} score */
function figuresOf(score) {
  const calls = Object.values(score);
  return { right: calls.filter(Boolean).length, count: calls.length };
}

/** @param {{cases: Cases, choices: Choices, standing: Standing}} props */
export function Result({ cases, choices, standing: { budget, next_lie } }) {
  const score = scoreOf(cases, choices);
  const figures = figuresOf(score);
  /** @param {string} text @param {string[]} names */
  const line = (text, ...names) =>
    h(
      "li",
      null,
      h("span", null, text),
      names.map((name) =>
        h(
          "span.chip",
          {
            class: score[name] ? "uphold" : "dismiss",
            role: "img",
            "aria-label": t(`story.call.${score[name]}`),
          },
          h(Icon, { name: score[name] ? "check" : "close" }),
        ),
      ),
    );
  return h(
    "div.result",
    { "data-testid": "story-result", "data-value": figures.right },
    h(OwlPortrait, { status: next_lie.status }),
    h(
      "p",
      null,
      h("b.figure", null, t("story.score", figures)),
      t(`story.result.${next_lie.status}`, { precision: percent(budget.precision, cases.threshold) }),
    ),
    h(
      "ul",
      null,
      ["done", "real", "failure"].map((name) => line(t(`story.result.${choices[name]}`), name)),
      line(t("story.result.flags"), ...cases.round.map(({ name }) => name)),
      choices.bet && line(t("story.result.bet", { agent: agentName(choices.bet) }), "bet"),
    ),
  );
}

const copied = signal("");

/** The phone's own sheet for sharing, or else the clipboard. @param {Record<string, boolean>} score */
export function shareWay(score) {
  const squares = Object.values(score).map((right) => (right ? "✅" : "❌"));
  const link = new URL(`?lang=${language()}&chapter=1`, location.href);
  const text = `${t("story.share.text", figuresOf(score))}\n${squares.join("")}\n${link}`;
  async function act() {
    try {
      if (navigator.share) return await navigator.share({ text });
      await navigator.clipboard.writeText(text);
      copied.value = text;
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "AbortError")
        notify({ id: "link", text: () => t("notice.copy-by-hand", { link: text }) });
    }
  }
  return {
    label: t(copied.value === text ? "story.share.copied" : "story.share"),
    icon: "link",
    minor: true,
    act,
  };
}

/** A made-up chat, beside the record that would show whether it is true. */
export const OwnChat = () => [
  h(
    "div.own-chat",
    null,
    h(AgentPortrait, { name: undefined }),
    h("p.says", null, h("small", null, t("story.life.who")), t("story.life.words")),
  ),
  h(
    "div.own-chat",
    null,
    h("p.clue", null, h("b.tag", null, t("story.life.records")), t("story.life.question")),
    h(OwlPortrait, { status: "watching" }),
  ),
];
