// What goes on inside a clerk, drawn: Levin's stress, Bach's predictions and gate, the hybrid's alarm.

import { h } from "../../lib/h.js";
import { percent, t } from "../../lib/i18n.js";
import { prerendered } from "../../state/case/prerendered.js";
import { Bar } from "../widgets/figures.js";
import { Icon } from "../widgets/icons.js";
import { disc, shape, stroke } from "./characters.js";

/** @import { Idle, Stress, View } from "../../python/views.js" */

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const CELLS = [
  [0, -21],
  [-19, -10],
  [19, -10],
  [0, 0],
  [-19, 11],
  [19, 11],
  [0, 21],
];

/** Each level's outline, and the marks on it. @type {Record<string, [string, string]>} */
const LEVELS = {
  cell: [ring(0, 0, 22), ring(4, -3, 6)],
  tissue: [CELLS.map(([x, y]) => ring(x, y, 10.5)).join(""), CELLS.map(([x, y]) => ring(x, y, 1.5)).join("")],
  organism: [
    "M-22 34c-8-18 0-26-3-40c-3-20 12-28 24-28s30 7 25 28c-3 14 6 22-2 40z",
    `${ring(-9, -14, 4)}${ring(7, -14, 4)}`,
  ],
};

/** From a smile to a frown. @param {number} stress */
const mouth = (stress) => `M-9 2q8 ${9 - 18 * stress} 16 0`;

/**
 * Each level fills with its own stress, and above that with what leaks in.
 * @param {{stress: Record<string, Stress>, plain?: boolean}} props `plain`: one colour, and no figures
 */
export function StressPicture({ stress, plain = false }) {
  const levels = Object.entries(stress);
  /** @param {string} paint @param {string} d @param {number} share */
  const fill = (paint, d, share) =>
    h("path.level", { d, fill: `var(--${paint})`, style: { "--empty": `${100 * (1 - share)}%` } });
  /** Whether a level's stress comes from that neighbour. @param {Stress} to @param {Stress} from */
  const leaks = (to, from) => to.effective > to.own && from.own > to.effective;
  return h(
    "div.stress",
    { "data-testid": "stress-picture" },
    levels.map(([name, level], index) => {
      const [outline, marks] = LEVELS[name];
      const before = levels[index - 1]?.[1];
      const way = before && !plain && (leaks(before, level) ? "back" : leaks(level, before) && "on");
      return [
        before && h("span.leak", { "data-way": way || "none" }, h(Icon, { name: "onward" })),
        h(
          "div",
          {
            "data-level": name,
            style: { "--place": index },
            "data-value": level.effective,
            title: level.effective > level.own ? t("stress.leak", { own: level.own }) : undefined,
          },
          h(
            "svg.art",
            { viewBox: "-36 -36 72 72", "aria-hidden": "true" },
            shape("mint", outline),
            fill("gold", outline, level.effective),
            fill("coral", outline, plain ? level.effective : level.own),
            stroke(outline + marks + (name === "organism" ? mouth(level.effective) : "")),
          ),
          h("b", null, t(`stress.${name}.hint`)),
          h("span", { class: plain && "unseen" }, percent(level.effective)),
          !plain && h("small", null, t(`stress.${name}`)),
        ),
      ];
    }),
    !plain &&
      h("p.legend", null, h("span.own", null, t("stress.own")), h("span.spread", null, t("stress.spread"))),
  );
}

/** Whether each of the recent ones held. @param {{predictions: boolean[]}} props */
export const Predictions = ({ predictions }) =>
  h(
    "p.predictions",
    { "aria-hidden": "true" },
    Array.from({ length: prerendered.gate.window }, (_, index) => {
      const held = predictions[index];
      return h(
        "span",
        { "data-held": held?.toString() },
        held !== undefined && h(Icon, { name: held ? "check" : "close" }),
      );
    }),
  );

/** The recent predictions, and the gate that they must open. @param {{view: View}} props */
export function GatePicture({ view: { inside, refusal, outcome } }) {
  const { predictions = [], accuracy, self_model: model } = inside ?? {};
  const { accuracy: needed } = prerendered.gate;
  const earned = model && prerendered.stages[model.stage - 1].may_release;
  const state = refusal || outcome === "refused" ? "closed" : earned ? "open" : "ahead";
  const share = accuracy?.of ? accuracy.value : 0;
  const figures = {
    held: predictions.filter(Boolean).length,
    count: predictions.length,
    share,
    threshold: needed,
  };
  return h(
    "div.gate",
    { "data-testid": "gate-picture", "data-value": state },
    h(
      "div",
      null,
      h(Predictions, { predictions }),
      h("b", null, t(predictions.length ? "gate.record" : "gate.no-record", figures)),
      h(Bar, { value: share, mark: needed }),
      h("small", null, t(`gate.${state}`, { needed })),
    ),
    h(
      "svg.art",
      { viewBox: "0 0 64 76", "aria-hidden": "true" },
      shape("sky", "M8 10h48v64H8z"),
      shape("sheet", "M20 36h24v32H20z"),
      stroke("M25 43h14M25 49h14"),
      disc("coral", 36, 59, 4),
      h(
        "g.bars",
        null,
        shape(state === "closed" ? "coral" : "steel", "M8 0h48v74H8z"),
        stroke("M8 24h48M8 66h48"),
        state === "closed" && [stroke("M26 43v-5a6 6 0 0 1 12 0v5"), shape("gold", "M22 43h20v15H22z")],
      ),
      shape("wood", "M1 75V1h62v74h-7V14H8v61z"),
    ),
  );
}

/** @param {{idle: Idle, label?: string}} props */
export function AlarmPicture({ idle, label = t("inside.idle", idle) }) {
  return h(
    "div.alarm",
    { "data-testid": "alarm-picture", "data-value": idle.ticks >= idle.limit ? "ringing" : "quiet" },
    h(
      "p",
      { "aria-hidden": "true" },
      Array.from({ length: idle.limit }, (_, index) => h("span", { class: index < idle.ticks && "spent" })),
      h(Icon, { name: "bell" }),
    ),
    h("small", null, label),
  );
}
