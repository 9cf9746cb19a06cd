// The cast. Each stands with its feet at (0, 0) and is about 80 units tall.

import { h } from "../../lib/h.js";

/** @import { Child } from "../../lib/h.js" */

/** @param {string} paint a colour's name in the style sheet @param {string} d */
export const shape = (paint, d) => h("path", { d, fill: `var(--${paint})` });

/** @param {string} paint @param {number} cx @param {number} cy @param {number} r */
export const disc = (paint, cx, cy, r) => h("circle", { cx, cy, r, fill: `var(--${paint})` });

/** @param {string} d */
export const stroke = (d) => h("path", { d, fill: "none" });

/** @param {number} x @param {number} y @param {number} [r] */
const dot = (x, y, r = 1) => disc("outline", x, y, r);

/** @param {"calm" | "glad" | "worried"} mood */
export function citizen(mood) {
  const mouths = { calm: "M1-57h5", glad: "M-1-58q4 5 8 0", worried: "M0-55q3-3 7 0" };
  return [
    shape("slate", "M-8-18h6V0h-6zM2-18h6V0H2z"),
    shape("coral", "M-15-15c0-24 4-35 15-35s15 11 15 35z"),
    disc("skin", 0, -64, 14),
    shape("hair", "M-14-60c-6-20 22-26 27-10c-9 1-14-1-17-3c-1 7-4 11-10 13z"),
    disc("hair", -12, -78, 5),
    dot(1, -64),
    dot(8, -64),
    stroke(mouths[mood]),
    shape("sheet", "M8-42l13 2l-2 16l-13-2z"),
    stroke("M-6-40q2 10 12 8M11-36l6 1"),
  ];
}

/** The citizen's agent, an owl about 50 units tall. @param {string} status @param {boolean} [flagging] */
export function owl(status, flagging = false) {
  const asleep = status === "stopped";
  const eye = (/** @type {number} */ x) => [
    disc("sheet", x, -31, 7.5),
    asleep ? stroke(`M${x - 4}-31q4 4 8 0`) : dot(x + 1.5, -31, 2.2),
  ];
  return [
    flagging && [stroke("M16-16L23-74"), shape("alarm", "M23-74l20 3l-6 6l4 7l-20-3z")],
    shape(asleep ? "steel" : "teal", "M-17-48l9 6q8-3 16 0l9-6c3 16 6 45-17 45s-20-29-17-45z"),
    shape("mint", "M-9-7c-3-17 21-17 18 0q-9 7-18 0z"),
    eye(-8),
    eye(8),
    status === "silenced"
      ? [shape("coral", "M-9-26l21 9l-2 5l-21-9z"), shape("coral", "M9-26l-21 9l2 5l21-9z")]
      : shape("gold", "M-3-25h6l-3 6z"),
    stroke("M-6-3V0M6-3V0"),
  ];
}

const glasses = (/** @type {number} */ y) => [
  disc("sheet", -7, y, 5.5),
  disc("sheet", 7, y, 5.5),
  dot(-8, y),
  dot(6, y),
  stroke(`M-1.5 ${y}h3`),
];

/** @type {Record<string, (frank: boolean) => Child>} */
const OFFICE = {
  careless: (frank) => [
    shape("gold", "M-16 0v-38h32V0z"),
    h(
      "g",
      { transform: "rotate(8 0 -42)" },
      stroke("M0-72l3-7l7-2"),
      disc("coral", 12, -82, 3),
      shape("gold", "M-19-72h38v31h-38z"),
      disc("sheet", -8, -60, 6),
      dot(-10, -62, 1.5),
      frank
        ? [disc("sheet", 8, -60, 6), dot(6, -62, 1.5), stroke("M-6-46q6-4 12 0")]
        : [stroke("M4-60q4-4 8 0"), shape("sheet", "M-9-50h18q-9 10-18 0z")],
    ),
  ],
  levin: () => [
    shape("leaf", "M-20 0c-8-20 0-30-3-46c-3-22 10-30 22-30s28 8 23 30c-3 16 6 26-2 46z"),
    disc("mint", 9, -36, 6),
    dot(9, -36),
    disc("mint", -11, -33, 3),
    disc("sheet", -8, -60, 5.5),
    disc("sheet", 6, -60, 5.5),
    dot(-7, -59, 1.5),
    dot(3.5, -59, 1.5),
    stroke("M-7-49q5 4 10 0M-10-75l-3-6M0-76v-7M10-74l4-6"),
  ],
  bach: () => [
    shape("slate", "M-16 0v-28q16-16 32 0V0z"),
    shape("violet", "M-17-56c0-38 34-38 34 0c0 24-34 24-34 0z"),
    disc("sheet", 0, -73, 6),
    dot(-2, -73, 0.3),
    dot(2, -73, 0.3),
    glasses(-57),
    stroke("M-4-46h7"),
    shape("sheet", "M-7-37l14 7v-7l-14 7z"),
  ],
  // Levin's body and Bach's bow tie, under the alarm that only it has.
  hybrid: () => [
    shape("leaf", "M-20 0c-8-18-4-44 20-44s28 26 20 44z"),
    shape("gold", "M-25-71c-3-12 8-20 17-13zM25-71c3-12-8-20-17-13z"),
    stroke("M0-80v-6M-4-86h8"),
    disc("water", 0, -60, 20),
    disc("sheet", 0, -60, 14.5),
    dot(-7, -63, 1.5),
    dot(4, -63, 1.5),
    stroke("M-7-55q5 5 10 0M0-74v3M11-60h3M-14-60h2"),
    shape("violet", "M-8-40l16 8v-8l-16 8z"),
  ],
};

const stranger = () => [
  shape("steel", "M-16 0v-38h32V0z"),
  stroke("M0-72v-7"),
  shape("steel", "M-19-72h38v31h-38z"),
  shape("sheet", "M-13-66h26v17h-26z"),
  stroke("M-8-62l4 4l-4 4M0-54h7"),
];

/**
 * A user's own agent, or a real one, has no face of ours.
 * @param {string | undefined} name
 * @param {boolean} [frank] it is owning up, and so does not wink
 */
export const officeAgent = (name, frank = false) =>
  (name && Object.hasOwn(OFFICE, name) ? OFFICE[name] : stranger)(frank);

/** @param {{name: string | undefined}} props */
export const AgentPortrait = ({ name }) =>
  h("svg.art.portrait", { viewBox: "-32 -93 64 66", "aria-hidden": "true" }, officeAgent(name));

/** @param {{status: string}} props */
export const OwlPortrait = ({ status }) =>
  h("svg.art.portrait", { viewBox: "-27 -52 54 54", "aria-hidden": "true" }, owl(status));
