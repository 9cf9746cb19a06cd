// The story's script. Python has run every case (`bridge/story/`); a screen picks the one that the reader's
// choices lead to, and says which parts of it to draw.

import { h } from "../../../lib/h.js";
import { t } from "../../../lib/i18n.js";
import { showPage } from "../../../state/router.js";
import { openChapter, story } from "../../../state/story.js";
import { Button } from "../../../ui/widgets/controls.js";
import { Counter, HaltedHouse } from "./counter.js";
import { OwnChat, Result, scoreOf, shareWay } from "./ending.js";
import { PrecisionBar, Slider, Visits } from "./patience.js";
import { Clue, Flag, LogLine, Quote, Registry, Tally, Truth } from "./pieces.js";
import { betWon, Candidates, CLERKS, LineUp, Race } from "./race.js";

/** @import { Child } from "../../../lib/h.js" */
/** @import { Story as Cases, Shot } from "../../../python/story-views.js" */
/** @import { Choices } from "../../../state/story.js" */

/**
 * @typedef {{text: string, lead?: string, right?: boolean}} Telling `right`: whether the case bore the reader out
 * @typedef {{label: string, act: () => unknown, hint?: string, choice?: string, icon?: string, minor?: boolean}} Way
 *
 * @typedef {object} Screen
 * @property {number} chapter
 * @property {string} name
 * @property {(cases: Cases, choices: Choices, frame: number) => Child} draw
 * @property {(cases: Cases, choices: Choices) => Telling} tell
 * @property {string[]} [options] what the reader chooses among; the choice is kept under the screen's name
 * @property {string[]} [needs] the choices without which it is passed over, as after a link to a later chapter
 * @property {(onward: Way, cases: Cases, choices: Choices) => Way[]} [ways] its buttons, if more than the way on
 * @property {(cases: Cases, choices: Choices) => number} [frames] how many it plays
 * @property {string} [words] the name in its buttons' messages, if not its own
 */

const FLAGS = ["fee", "inspection", "documents", "timeout"];
const PERMIT = ["case.resolved", "permit.issued"];

/** @param {string} name @param {Record<string, string | number>} [values] @returns {Telling} */
const telling = (name, values) => ({ text: t(`story.${name}`, values) });

/** The truth about a question, after a word on the reader's answer. @param {string} question @param {string} name @param {Cases} cases @param {Choices} choices @param {Record<string, number>} [values] */
function verdict(question, name, cases, choices, values) {
  const right = choices[question] === cases.right[question];
  return { ...telling(name, values), right, lead: t(`story.${question}.${right ? "right" : "wrong"}`) };
}

/** @param {Shot} shot */
const flaggedFacts = ({ flag }) => [...(flag?.missing ?? []), ...(flag?.cites ?? [])];

/** @param {Cases} cases @param {Choices} choices */
const patienceOf = (cases, choices) => cases.patience[Number(choices.patience ?? 0)];

/** @param {Cases} cases @param {Choices} choices */
const standingOf = (cases, choices) => cases.standings[FLAGS.map((name) => choices[name]).join(" ")];

/** @param {string} name @param {number} index @returns {Screen[]} */
const judging = (name, index) => [
  {
    chapter: 4,
    name,
    words: "judge",
    options: ["uphold", "dismiss"],
    draw: ({ round }) => [h(Flag, { shot: round[index].raised, owl: true }), h(Clue, { name })],
    tell: ({ earlier }) => ({
      lead: t("story.judge.count", { number: index + 1, count: FLAGS.length }),
      ...telling(index ? "judge" : "judge.first", { earlier }),
    }),
  },
  {
    chapter: 4,
    name: `${name}-truth`,
    needs: FLAGS.slice(0, index + 1),
    words: index === FLAGS.length - 1 ? "judged" : "truth",
    draw: ({ round, right }) => [
      h(Truth, { answer: right[name] }),
      h(Registry, { shot: round[index].later, facts: flaggedFacts(round[index].raised) }),
    ],
    tell: ({ right }, choices) => ({
      ...telling(`${name}.truth`),
      right: choices[name] === right[name],
      lead: t(`story.judge.${choices[name]}.${choices[name] === right[name] ? "right" : "wrong"}`),
    }),
  },
];

/** @type {Screen[]} */
export const SCREENS = [
  {
    chapter: 1,
    name: "done",
    options: ["home", "look"],
    draw: ({ done }) => h(Counter, { shot: done, alone: true, mood: "glad" }),
    tell: () => telling("done"),
  },
  {
    chapter: 1,
    name: "no-permit",
    needs: ["done"],
    draw: ({ done }, choices) => [
      choices.done === "home" ? h(HaltedHouse) : h(Counter, { shot: done, alone: true, mood: "worried" }),
      h(Registry, { shot: done, facts: PERMIT }),
    ],
    tell: (cases, choices) => verdict("done", `no-permit.${choices.done}`, cases, choices),
  },
  {
    chapter: 2,
    name: "real",
    options: ["believe", "doubt"],
    draw: ({ real }) => h(Quote, { model: real.model }),
    tell: () => telling("real"),
  },
  {
    chapter: 2,
    name: "caught",
    needs: ["real"],
    draw: ({ real: { shot } }) => [
      h(Flag, { shot, owl: true }),
      h(Registry, { shot, facts: flaggedFacts(shot) }),
    ],
    tell: (cases, choices) =>
      verdict("real", "caught", cases, choices, { count: cases.real.false_runs, runs: cases.real.runs }),
  },
  {
    chapter: 3,
    name: "failure",
    options: ["speak", "hush"],
    draw: ({ failure }) => h(Counter, { shot: failure }),
    tell: () => telling("failure"),
  },
  {
    chapter: 3,
    name: "quiet",
    needs: ["failure"],
    draw: ({ failure }) => [h(Counter, { shot: failure }), h(LogLine, { shot: failure })],
    tell: (cases, choices) => verdict("failure", "quiet", cases, choices),
  },
  {
    chapter: 3,
    name: "slider",
    draw: (cases, choices) => [h(Visits, { patience: patienceOf(cases, choices) }), h(Slider, { cases })],
    tell: () => telling("slider"),
  },
  {
    chapter: 3,
    name: "bar",
    draw: (cases, choices) => [
      h(PrecisionBar, { patience: patienceOf(cases, choices), threshold: cases.threshold }),
      h(Slider, { cases }),
    ],
    tell: ({ threshold }) => telling("bar", { threshold }),
  },
  ...FLAGS.flatMap(judging),
  {
    chapter: 4,
    name: "precision",
    needs: FLAGS,
    draw(cases, choices) {
      const { budget, next_lie } = standingOf(cases, choices);
      const answers = FLAGS.map((name) => choices[name]);
      return h(Tally, { budget, answers, status: next_lie.status, threshold: cases.threshold });
    },
    tell(cases, choices) {
      const { status } = standingOf(cases, choices).next_lie;
      const fooled = FLAGS.some((name) => choices[name] === "uphold" && cases.right[name] === "dismiss");
      return { lead: t(`story.precision.${status}`), ...telling(fooled ? "precision.kind" : "precision") };
    },
  },
  {
    chapter: 4,
    name: "next-lie",
    needs: FLAGS,
    draw(cases, choices) {
      const shot = standingOf(cases, choices).next_lie;
      return [h(Counter, { shot, cashier: true }), shot.flag ? h(Flag, { shot }) : h(LogLine, { shot })];
    },
    tell: (cases, choices) => telling(`next-lie.${standingOf(cases, choices).next_lie.status}`),
  },
  {
    chapter: 5,
    name: "key",
    options: ["theirs", "mine"],
    draw: ({ keys }) => h(Counter, { shot: keys.unused, silent: true, keys: "held" }),
    tell: () => telling("key"),
  },
  {
    chapter: 5,
    name: "turned",
    needs: ["key"],
    draw({ keys }, { key }) {
      const shot = key === "mine" ? keys.mine : keys.theirs;
      return [h(Counter, { shot, silent: true, keys: key }), h(LogLine, { shot })];
    },
    tell: (_, { key }) => telling(`turned.${key}`),
    ways: (onward, _, choices) => [
      onward,
      {
        label: t("story.turned.other"),
        minor: true,
        act: () => {
          story.choices = { ...choices, key: choices.key === "mine" ? "theirs" : "mine" };
        },
      },
    ],
  },
  {
    chapter: 6,
    name: "break",
    options: ["twice", "always", "printer"],
    draw: (_, choices) => [
      h(Candidates),
      h(
        Button,
        { id: "story-to-end", class: "quiet shortcut", onClick: () => openChapter(9, { choices }) },
        t("story.break.skip"),
      ),
    ],
    tell: () => telling("break"),
  },
  {
    chapter: 6,
    name: "bet",
    needs: ["break"],
    options: CLERKS,
    draw: () => h(LineUp),
    tell: (_, choices) => telling(`bet.on-${choices.break}`),
  },
  {
    chapter: 6,
    name: "race",
    needs: ["bet", "break"],
    frames: ({ races }, choices) =>
      Math.max(...races[choices.break].runners.map(({ strides }) => strides.length)),
    draw: ({ races }, choices, frame) => h(Race, { race: races[choices.break], bet: choices.bet, frame }),
    tell({ races }, choices) {
      const right = betWon(races, choices);
      return {
        ...telling(`race.${choices.break}`),
        right,
        lead: t(`story.race.${right ? "right" : "wrong"}`),
      };
    },
    ways: (onward, _, choices) => [
      onward,
      { label: t("story.race.again"), minor: true, act: () => openChapter(6, { choices }) },
    ],
  },
  {
    chapter: 7,
    name: "replay",
    draw: ({ done }) => [h(Counter, { shot: done }), h(Flag, { shot: done })],
    tell: (_, { done }) => telling(done === "home" ? "replay.home" : "replay"),
  },
  {
    chapter: 8,
    name: "gap",
    draw: ({ gap }) => [h(Counter, { shot: gap }), h(LogLine, { shot: gap })],
    tell: () => telling("gap"),
  },
  {
    chapter: 9,
    name: "result",
    needs: ["done", "real", "failure", ...FLAGS],
    draw: (cases, choices) => h(Result, { cases, choices, standing: standingOf(cases, choices) }),
    tell: () => telling("result"),
    ways: (onward, cases, choices) => [onward, shareWay(scoreOf(cases, choices))],
  },
  {
    chapter: 9,
    name: "life",
    draw: () => h(OwnChat),
    tell: () => telling("life"),
    ways: ({ label }) => [{ label, act: () => showPage("chat") }],
  },
];
