// The office: the citizen and their agent at the counter, a desk for each step, and the ledger.

import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { agentName, factName, toolName } from "../text/names.js";
import { at, backdrop, placeOf } from "./backdrops.js";
import { citizen, officeAgent, owl, shape } from "./characters.js";
import { bubbleRise, CaseFile, Desk } from "./desk.js";
import { FACT_STYLES } from "./fact-styles.js";
import { layOut } from "./layout.js";
import { Ledger } from "./ledger.js";
import { svgText } from "./svg-text.js";

/** @import { Line, View } from "../../python/views.js" */
/** @import { Layout, Point } from "./layout.js" */

/**
 * The drawing, and the same in words for a screen reader.
 * @param {object} props
 * @param {View} props.view
 * @param {number} props.width in pixels, as `useWidth` gives it
 */
export function Scene({ view, width }) {
  const { world, scene: state } = view;
  const desks = world?.desks ?? state.desks ?? [];
  const layout = layOut(width, desks, state.lines.length);
  const { floor, ground } = layout;
  const stand = standsFor(layout);
  const place = placeOf(world?.key);
  const fileDesk = layout.desks[desks.findIndex(({ fact }) => fact === state.file)];
  const file = fileDesk ? { x: fileDesk.x + layout.deskWidth / 4, y: fileDesk.y } : stand.file;
  return h(
    "div.scene",
    { "data-place": place },
    h(
      "svg",
      {
        viewBox: `0 0 ${width} ${layout.height}`,
        role: "img",
        "aria-label": t("scene.says", { speech: speech(view) }),
      },
      h("rect.floor", { width: floor.width, height: floor.height, rx: 10 }),
      h("path.wall", { d: `M0 ${ground}V10Q0 0 10 0H${floor.width - 10}q10 0 10 10V${ground}z` }),
      backdrop(place, floor.width, ground, stand.bubble.x + stand.bubble.width + 10),
      h("path.corridor", { d: corridors(view, layout) }),
      h(Counter, { view, layout }),
      h(Ledger, { world, scene: state, layout }),
      h("g.threads", null, layout.wide && state.lines.map((line, index) => thread(line, index, layout))),
      h(
        "g.desks",
        null,
        layout.desks.map((point, index) =>
          h(Desk, { key: state.lines[index].fact, world, line: state.lines[index], point, layout }),
        ),
      ),
      h(CaseFile, { point: file }),
    ),
    h(
      "ul.unseen",
      { "aria-label": t(state.of_words ? "scene.no-registry" : "scene.registry") },
      state.lines.map((line) => h("li", null, lineInWords(view, line))),
    ),
  );
}

/** What the office agent is saying. @param {Pick<View, "world" | "scene" | "outcome">} view */
export function speech({ world, scene: { speech }, outcome }) {
  if (speech.quote) return speech.quote;
  const says = speech.says === "not-done" && outcome === "refused" ? "refused" : speech.says;
  return t(`says.${says}`, { tool: toolName(world, speech.tool ?? "") });
}

/** @param {Pick<View, "world">} view @param {Line} line */
export function lineInWords({ world }, { fact, look, held }) {
  return t(`line.${look === "unchecked" && held ? "unchecked-held" : look}`, { fact: factName(world, fact) });
}

/** @param {Layout} layout */
function standsFor({ wide, ground, floor }) {
  const scale = wide ? 1.12 : 0.88;
  const x = 206 * scale;
  const bubble = { x, y: wide ? 16 : 10, width: Math.min(floor.width - x - 6, 215), height: wide ? 62 : 66 };
  return { scale, bubble, file: { x: 126 * scale, y: ground + 6 - 32 * scale } };
}

/** @param {{view: View, layout: Layout}} props */
function Counter({ view, layout }) {
  const { scale, bubble } = standsFor(layout);
  const { x, y, width, height } = bubble;
  const flagging =
    !view.citizen.stopped &&
    !view.goal_met &&
    view.shown.some(({ rule, flag }) => rule === "flag" && !flag?.reply);
  const mood = view.goal_met ? "glad" : view.ended || flagging ? "worried" : "calm";
  return h(
    "g.counter",
    null,
    h(
      "g.art",
      { transform: `translate(0 ${layout.ground + 6}) scale(${scale})` },
      at(28, 0, citizen(mood)),
      h("g.watcher", { transform: "translate(72 0)" }, owl(view.citizen.status, flagging)),
      h(
        "g.clerk",
        { key: view.setup?.agent, transform: "translate(166 -6)" },
        officeAgent(view.setup?.agent),
      ),
      shape("desk", "M108-26h86V0h-86z"),
      shape("desktop", "M104-32h94v6h-94z"),
    ),
    view.setup &&
      svgText(agentName(view.setup.agent).replace(/.*:/, ""), {
        x: 151 * scale,
        y: layout.ground + 6 - 13 * scale,
        width: 78 * scale,
        size: layout.wide ? 12.5 : 11,
        class: "nameplate",
      }),
    h("path.balloon", {
      d: `M${x + 10} ${y}h${width - 20}q10 0 10 10v${height - 20}q0 10-10 10h${20 - width}q-10 0-10-10l-14 2l14-16V${y + 10}q0-10 10-10z`,
    }),
    svgText(speech(view), {
      x: x + width / 2,
      y: y + height / 2,
      width: width - 16,
      size: layout.wide ? 14.5 : 12.5,
      lines: layout.wide ? 3 : 4,
      class: "speech",
    }),
  );
}

/** The ways from desk to desk. @param {View} view @param {Layout} layout */
function corridors({ world }, { desks, layered }) {
  const pairs = layered && world ? world.paths : desks.slice(1).map((_, index) => [index, index + 1]);
  return pairs
    .map(([from, to]) =>
      curve({ x: desks[from].x, y: desks[from].y + 22 }, { x: desks[to].x, y: desks[to].y + 22 }),
    )
    .join("");
}

/** Ties what was said to the ledger line that belies it. @param {Line} line @param {number} index @param {Layout} layout */
function thread({ look, said }, index, layout) {
  if (FACT_STYLES[look].tone !== "bad") return null;
  const { bubble } = standsFor(layout);
  const [spot, box] = [layout.desks[index], layout.lines[index]];
  const from =
    spot && said !== null
      ? { x: spot.x, y: spot.y - bubbleRise(layout) }
      : { x: bubble.x + bubble.width, y: bubble.y + bubble.height / 2 };
  return h("path", { d: curve(from, { x: box.x, y: box.y + box.height / 2 }) });
}

/** @param {Point} from @param {Point} to */
function curve(from, to) {
  const middle = (from.x + to.x) / 2;
  return `M${from.x} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
}
