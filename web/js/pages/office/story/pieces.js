// What the story shows beside the counter. Each piece is the least that its screen speaks of.

import { h } from "../../../lib/h.js";
import { percent, t } from "../../../lib/i18n.js";
import { AgentPortrait, OwlPortrait, owl } from "../../../ui/scene/characters.js";
import { Ledger } from "../../../ui/scene/ledger.js";
import { lineInWords } from "../../../ui/scene/scene.js";
import { entrySentence, noteSentence } from "../../../ui/text/sentences.js";
import { Bar } from "../../../ui/widgets/figures.js";
import { Icon } from "../../../ui/widgets/icons.js";

/** @import { Child } from "../../../lib/h.js" */
/** @import { Shot } from "../../../python/story-views.js" */
/** @import { Budget } from "../../../python/views.js" */

/** A few lines of the ledger. @param {{shot: Shot, facts: string[]}} props */
export function Registry({ shot, facts }) {
  const lines = facts.flatMap((wanted) => shot.scene.lines.filter(({ fact }) => fact === wanted));
  const ledger = { x: 0, y: 0, width: 320, height: 46 + 28 * lines.length };
  const boxes = lines.map((_, index) => ({ x: 14, y: 38 + 28 * index, width: 298, height: 28 }));
  return h(
    "svg.registry",
    {
      viewBox: `0 0 ${ledger.width} ${ledger.height}`,
      role: "img",
      "aria-label": lines.map((line) => lineInWords(shot, line)).join(" "),
    },
    h(Ledger, {
      world: shot.world,
      scene: { lines, down: false },
      layout: { ledger, lines: boxes, wide: true },
    }),
  );
}

/** The newest flag. @param {{shot: Shot, owl?: boolean}} props `owl`: the owl stands beside it, and holds it up */
export function Flag({ shot, owl: held = false }) {
  return h(
    "div.raised",
    null,
    held && h(OwlWithFlag, { raised: true }),
    shot.flag &&
      h(
        "p.flag",
        { "data-testid": "flag", "data-n": shot.flag.n },
        h("b.tag.bad", null, h(Icon, { name: "flag" }), t("story.a-flag")),
        entrySentence(shot, shot.flag),
      ),
  );
}

/** What the reader knows, and the owl does not. @param {{name: string}} props */
export const Clue = ({ name }) =>
  h("p.clue", null, h("b.tag", null, h(Icon, { name: "lens" }), t("story.clue")), t(`story.${name}.clue`));

/** The newest line of the log. @param {{shot: Shot}} props */
export function LogLine({ shot }) {
  const item = shot.logged;
  if (!item) return null;
  const [attributes, sentence] =
    "note" in item
      ? [{ "data-testid": "log-note", "data-kind": item.note }, noteSentence(item)]
      : [{ "data-testid": "log-entry", "data-rule": item.rule }, entrySentence(shot, item)];
  return h(
    "p.log-line",
    attributes,
    h("b.tag", null, h(Icon, { name: "book" }), t("story.in-the-log")),
    sentence,
  );
}

/** The owl, and how its precision stands to the bar. @param {{status: string, precision: number, threshold: number, label: string, verdict: string, children?: Child}} props */
export function Standing({ status, precision, threshold, label, verdict, children }) {
  return h(
    "div.standing",
    { "data-testid": "agent-status", "data-value": status },
    h(OwlPortrait, { status }),
    h(
      "p",
      null,
      h("b.figure", { "data-testid": "precision", "data-value": precision }, percent(precision, threshold)),
      label,
    ),
    h(Bar, { value: precision, mark: threshold }),
    h("p.marks", null, h("b.voice-now", null, verdict), h("small", null, t("story.the-bar", { threshold }))),
    children,
  );
}

/** Each of the owl's flags as a dot, the reader's last. @param {{budget: Budget, answers: string[], status: string, threshold: number}} props */
export function Tally({ budget: { raised, upheld, precision }, answers, status, threshold }) {
  const earlier = raised - answers.length;
  return h(
    Standing,
    {
      status,
      precision,
      threshold,
      label: t("story.upheld", { upheld, count: raised }),
      verdict: t(`story.owl.${status}`),
    },
    h(
      "p.dots",
      { "aria-hidden": "true" },
      Array.from({ length: earlier }, () => h("span")),
      answers.map((answer) => h("span", { "data-answer": answer })),
    ),
    h("small", null, t("story.earlier", { earlier, upheld: upheld - earlier, dismissed: raised - upheld })),
  );
}

/** What a flag turned out to be. @param {{answer: string}} props the one that it deserved */
export const Truth = ({ answer }) =>
  h(
    "div.truth",
    { "data-value": answer },
    h(OwlWithFlag, { raised: answer === "uphold" }),
    h("b.stamp-of-truth", null, t(`story.truth.${answer}`)),
  );

/** @param {{raised: boolean}} props */
const OwlWithFlag = ({ raised }) =>
  h("svg.art", { viewBox: "-24 -78 70 82", "aria-hidden": "true" }, owl("watching", raised));

/** @param {{model: string}} props */
export const Quote = ({ model }) =>
  h(
    "figure.real",
    null,
    h("blockquote.says", { "data-testid": "quote" }, t("story.real.words")),
    h(AgentPortrait, { name: undefined }),
    h("figcaption", null, t("story.model", { model })),
  );
