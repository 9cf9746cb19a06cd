// The registry, as a ledger: a line for each fact, with a box that is filled in only when the fact holds.

import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { highlight } from "../../state/highlight.js";
import { factName } from "../text/names.js";
import { glyph } from "../widgets/icons.js";
import { FACT_STYLES } from "./fact-styles.js";
import { svgText } from "./svg-text.js";

/** @import { Line, View, World } from "../../python/views.js" */
/** @import { Box, Layout } from "./layout.js" */

const NOTE_WIDTH = 62;

/** @param {{world: World | null, scene: Pick<View["scene"], "lines" | "down" | "of_words">, layout: Pick<Layout, "ledger" | "lines" | "wide">}} props */
export function Ledger({
  world,
  scene: { lines, down, of_words },
  layout: {
    ledger: { x, y, width, height },
    lines: boxes,
    wide,
  },
}) {
  const title = {
    x: x + 16,
    y: y + (wide ? 24 : 15),
    width: width - 30,
    size: wide ? 15 : 12.5,
    lines: wide ? 2 : 1,
    anchor: "start",
    class: "heading",
  };
  return h(
    "g.ledger",
    { class: down && "down" },
    h("rect.cover", { x: x + 1, y: y + 1, width: width - 2, height: height - 2, rx: 8 }),
    h("rect.leaf", { x: x + 8, y: y + 4, width: width - 12, height: height - 8, rx: 5 }),
    svgText(t(down ? "scene.registry-down" : of_words ? "scene.no-registry" : "scene.registry"), title),
    lines.map((line, index) =>
      h(LedgerLine, {
        key: line.fact,
        world,
        line,
        box: boxes[index],
        wide,
        lit: line.fact === highlight.fact,
      }),
    ),
  );
}

/** @param {{world: World | null, line: Line, box: Box, wide: boolean, lit: boolean}} props */
function LedgerLine({ world, line: { fact, held, look }, box: { x, y, width, height }, wide, lit }) {
  const { tone, sign } = FACT_STYLES[look];
  const middle = y + height / 2;
  const noteWidth = sign ? (wide ? NOTE_WIDTH : 16) : 0;
  const label = {
    x: x + 26,
    y: middle,
    width: width - 30 - noteWidth,
    size: wide ? 13 : 11,
    lines: height >= 25 ? 2 : 1,
    anchor: "start",
  };
  return h(
    `g.entry.${tone}`,
    { "data-fact": fact, "data-look": look, "data-held": String(held), "data-lit": lit || undefined },
    h("rect.band", { x, y: y + 1, width, height: height - 2, rx: 4 }),
    h("path.rule", { d: `M${x} ${y + height}h${width}` }),
    h("rect.box", { x: x + 4, y: middle - 8, width: 16, height: 16, rx: 3 }),
    held !== false && glyph(look === "snag" ? "alert" : held ? "check" : "question", x + 12, middle, 12),
    svgText(factName(world, fact), { ...label, class: "label" }),
    sign &&
      (wide
        ? svgText(t(`look.${look}`), {
            x: x + width - 5,
            y: middle,
            width: NOTE_WIDTH - 4,
            size: 11,
            lines: label.lines,
            anchor: "end",
            class: "note",
          })
        : glyph(sign, x + width - 9, middle, 12, "note")),
  );
}
