// The slider from a jumpy owl to a patient one, and what each place on it costs.

import { h } from "../../../lib/h.js";
import { t } from "../../../lib/i18n.js";
import { story } from "../../../state/story.js";
import { OwlPortrait } from "../../../ui/scene/characters.js";
import { Input } from "../../../ui/widgets/controls.js";
import { Icon } from "../../../ui/widgets/icons.js";
import { Standing } from "./pieces.js";

/** @import { Patience, Story as Cases } from "../../../python/story-views.js" */

/** @param {{cases: Cases}} props */
export function Slider({ cases }) {
  const grace = Number(story.choices.patience ?? 0);
  const most = cases.patience.length - 1;
  /** @param {any} event */
  const onInput = ({ target }) => {
    story.choices = { ...story.choices, patience: target.value };
  };
  return h(
    "label.slider",
    { style: { "--share": grace / most }, "data-untouched": !("patience" in story.choices) || undefined },
    h(Input, {
      type: "range",
      min: 0,
      max: most,
      value: grace,
      onInput,
      "aria-label": t("story.slider.name"),
      "aria-valuetext": costs(cases.patience[grace]).join(". "),
      "data-testid": "patience",
    }),
    h(OwlPortrait, { status: "watching" }),
    h("span", null, t("story.slider.jumpy")),
    h("span", null, t("story.slider.patient")),
  );
}

/** @param {Patience} patience */
const counts = ({ alarmed, heard }) => [alarmed.filter(Boolean).length, heard.filter((was) => !was).length];

/** @param {Patience} patience */
function costs(patience) {
  const [alarms, missed] = counts(patience);
  return [t("story.false-alarms", { count: alarms }), t("story.missed", { count: missed })];
}

/** A tile for each visit to the office. @param {{patience: Patience}} props */
export function Visits({ patience }) {
  const [figures, words] = [counts(patience), costs(patience)];
  /** @param {number} index @param {string} name @param {boolean[]} flagged @param {boolean} due */
  const row = (index, name, flagged, due) =>
    h(
      "div.visits",
      { "data-testid": name, "data-value": figures[index] },
      h("small", null, t(`story.${name}.visits`, { count: flagged.length })),
      h(
        "p",
        { "aria-hidden": "true" },
        flagged.map((flag) =>
          h(
            "span.chip",
            { class: flag === due ? "uphold" : "dismiss" },
            h(Icon, { name: flag ? "flag" : due ? "close" : "check" }),
          ),
        ),
      ),
      h("b", { class: figures[index] ? "bad" : "good" }, words[index]),
    );
  return [row(0, "false-alarms", patience.alarmed, false), row(1, "missed", patience.heard, true)];
}

/** @param {{patience: Patience, threshold: number}} props */
export function PrecisionBar({ patience, threshold }) {
  const { status, budget } = patience;
  const [alarms, late] = counts(patience);
  const label = t("story.flags-right", { upheld: budget.upheld, count: budget.raised });
  return h(
    Standing,
    { status, precision: budget.precision, threshold, label, verdict: t(`story.would-be.${status}`) },
    h("small", null, t("story.of-which", { alarms, late })),
  );
}
