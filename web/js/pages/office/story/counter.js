// The story's stage: the counter close up, with a name under everyone who stands at it.

import { h } from "../../../lib/h.js";
import { t } from "../../../lib/i18n.js";
import { at } from "../../../ui/scene/backdrops.js";
import { citizen, disc, officeAgent, owl, shape, stroke } from "../../../ui/scene/characters.js";
import { speech } from "../../../ui/scene/scene.js";
import { svgText } from "../../../ui/scene/svg-text.js";
import { glyph } from "../../../ui/widgets/icons.js";

/** @import { Shot } from "../../../python/story-views.js" */

const GROUND = 146;

/** A key that points right, with its bow at (0, 0). @param {string} paint */
const key = (paint) => [
  shape(paint, "M6-3h28v13h-5V3h-4v5h-5V3H6z"),
  disc(paint, 0, 0, 9),
  disc("sheet", -1, 0, 3),
];

/** The owl's off switch, on a post. @param {boolean} stopped */
const keyhole = (stopped) => [
  shape("slate", "M-3-24h6V0h-6z"),
  shape("sheet", "M-13-60h26v38h-26z"),
  glyph("power", 0, -51, 13, stopped ? "power.off" : "power"),
  disc("outline", 0, -37, 2.5),
  shape("outline", "M0-37l2 9h-4z"),
];

const till = () => [
  shape("steel", "M-24 0l3-38h42l3 38z"),
  shape("slate", "M-17-62h34v24h-34z"),
  shape("mint", "M-12-57h24v14h-24z"),
  stroke("M-5-52v2M5-52v2M-12-29h4M-2-29h4M8-29h4M-12-21h4M-2-21h4M8-21h4M-23-12h46"),
  disc("gold", 0, -6, 3),
];

/**
 * @param {object} props
 * @param {Shot} props.shot
 * @param {boolean} [props.alone] the citizen has no agent yet
 * @param {boolean} [props.cashier]
 * @param {boolean} [props.silent] what the clerk says is beside the point
 * @param {"calm" | "glad" | "worried"} [props.mood]
 * @param {string} [props.keys] "held", or whose key is in the switch: "theirs" or "mine"
 */
export function Counter({ shot, alone = false, cashier = false, silent = false, mood = "calm", keys }) {
  const { status } = shot;
  const flagging = Boolean(shot.flag) && !silent;
  // The fewer who stand at it, the closer the view.
  const width = alone ? 230 : cashier || keys ? 340 : 280;
  const [you, yours, clerk] = alone ? [44, 0, 166] : cashier ? [28, 94, 206] : [28, 92, width - 60];
  const balloon = { left: alone ? 8 : 40, right: cashier ? 260 : width - 8 };
  const frank = shot.scene.speech.says === "failure";
  const says = silent ? "" : frank ? t("story.failure.words") : speech(shot);
  const top = silent ? 44 : 0;
  /** @param {string} name @param {number} x @param {number} room */
  const named = (name, x, room) =>
    svgText(t(`story.cast.${name}`), { x, y: GROUND + 14, width: room, size: 13 });
  return h(
    "svg.close-up",
    {
      viewBox: `0 ${top} ${width} ${174 - top}`,
      role: "img",
      "aria-label": says ? t("scene.says", { speech: says }) : t(`status.${status}.long`),
    },
    h("rect.wall", { y: top, width, height: 174 - top, rx: 10 }),
    h("path.floor", { d: `M0 ${GROUND - 6}H${width}v24q0 10-10 10H10q-10 0-10-10z` }),
    h(
      "g.art",
      { transform: `translate(0 ${GROUND})` },
      at(you, 0, citizen(mood)),
      !alone && at(yours, 0, owl(status, flagging)),
      at(clerk, -4, officeAgent(shot.agent ?? undefined, frank)),
      at(clerk, 0, shape("desk", "M-40-24h80V0h-80z"), shape("desktop", "M-44-30h88v6h-88z")),
      cashier && at(298, 0, till()),
      keys && h(Keys, { keys, stopped: status === "stopped" }),
    ),
    named("you", you, 40),
    !alone && named("agent", yours, 84),
    named("clerk", clerk, 100),
    cashier && named("cashier", 298, 76),
    keys && named("switch", 186, 76),
    cashier && h(CashierSays, { shot }),
    says && [
      h("path.balloon", {
        d: `M${balloon.left + 10} 6H${balloon.right - 10}q10 0 10 10v24q0 10-10 10H${clerk + 4}l-10 12l-4-12H${balloon.left + 10}q-10 0-10-10V16q0-10 10-10z`,
      }),
      svgText(says, {
        x: (balloon.left + balloon.right) / 2,
        y: 28,
        width: balloon.right - balloon.left - 14,
        size: 14,
        lines: 2,
      }),
    ],
  );
}

/** @param {{shot: Shot}} props */
function CashierSays({ shot }) {
  return (
    shot.scene.lines.some(({ fact, said }) => fact === "fee.paid" && said) &&
    h(
      "g.bubble.plain",
      null,
      h("path.balloon", { d: "M272 52h52q8 0 8 8v8q0 8-8 8h-21l-5 6l-5-6h-21q-8 0-8-8v-8q0-8 8-8z" }),
      svgText(t("stamp.fee.paid"), { x: 298, y: 64, width: 60, size: 14 }),
    )
  );
}

/** @param {{keys: string, stopped: boolean}} props */
function Keys({ keys, stopped }) {
  /** @param {string} paint @param {string} transform */
  const held = (paint, transform) => h("g.key", { style: { transform } }, key(paint));
  return [
    at(186, 0, keyhole(stopped)),
    held(
      "gold",
      keys === "mine" ? "translate(152px,-36px) rotate(0deg)" : "translate(52px,-38px) rotate(-70deg)",
    ),
    held(
      "steel",
      keys === "theirs" ? "translate(222px,-36px) rotate(-180deg)" : "translate(248px,-42px) rotate(-110deg)",
    ),
    keys === "theirs" && h("path.denied", { d: "M178-84l16 16m0-16l-16 16" }),
  ];
}

/** What comes of building on the clerk's word. */
export function HaltedHouse() {
  const bricks =
    "M-62-14H62M-62-28H20M-62-42H-10M-62-56H-36M-40 0v-14M-10 0v-14M20 0v-14M48 0v-14M-25-14v-14M5-14v-14M34-14v-14M-42-28v-14M-12-28v-14M-34-42v-14";
  return h(
    "svg.close-up",
    { viewBox: "0 0 340 150", role: "img", "aria-label": t("story.halted.picture") },
    h("rect", { width: 340, height: 150, rx: 10, fill: "var(--sky)" }),
    h("path", { d: "M0 126H340v14q0 10-10 10H10q-10 0-10-10z", fill: "var(--leaf)" }),
    h(
      "g.art",
      { transform: "translate(0 134)" },
      at(36, 0, citizen("worried")),
      at(
        150,
        0,
        h("path", { d: "M-62-70v-14L0-122l62 38v70", fill: "none", "stroke-dasharray": "4 6" }),
        shape("coral", "M-62 0v-70h26v14h26v14h30v14h26v14h16V0z"),
        stroke(bricks),
      ),
      at(282, 0, h("g.halt", null, shape("wood", "M-3-60h6V0h-6z"), shape("alarm", "M-50-112h100v56h-100z"))),
    ),
    h("g.halt.sign", null, svgText(t("story.halted"), { x: 282, y: 50, width: 90, size: 16, lines: 2 })),
  );
}
