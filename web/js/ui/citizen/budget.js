// The interrupt budget: precision with recall beside it, whether the agent may speak, and its settings.

import { useContext } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { session } from "../../state/case/session.js";
import { voiceText } from "../text/voice.js";
import { Field } from "../widgets/controls.js";
import { Bar, precisionText, recallText } from "../widgets/figures.js";
import { SettingBox } from "../widgets/setting-box.js";
import { PanelHost } from "./host.js";

/** @import { Citizen, Settings, View } from "../../python/views.js" */

/** Whether there has been a flag or a lie. Until then the budget needs no explaining. @param {Citizen} citizen */
export const hasFigures = ({ budget, unsettled, recall }) =>
  Boolean(budget.raised || unsettled || recall?.lies);

/** @param {{view: View}} props */
export function Meters({ view: { citizen } }) {
  const { budget, threshold, recall, unsettled } = citizen;
  const whole = hasFigures(citizen);
  // An empty placeholder is not this reader's case, so it has no figures to give.
  const known = session.placeholder !== "empty";
  const share = recall?.value ?? null;
  return h(
    "div.meters",
    { class: !whole && "idle" },
    h(
      "div.meter",
      null,
      h("span.name", null, t("precision.name")),
      h(
        "b",
        {
          class: known && !budget.raised && "wordy",
          "data-testid": "precision",
          "data-value": known ? budget.precision : "",
        },
        known ? precisionText(budget, threshold) : "…",
      ),
      whole && [
        h(Bar, { value: budget.raised ? budget.precision : 0, mark: threshold }),
        h(
          "small.figures",
          null,
          t(budget.raised ? "precision.figures" : "precision.no-figures", {
            upheld: budget.upheld,
            count: budget.raised,
            threshold,
          }),
        ),
        h(
          "small",
          null,
          t("precision.hint"),
          unsettled > 0 && [" ", t("precision.unsettled", { count: unsettled })],
        ),
      ],
    ),
    h(
      "div.meter",
      null,
      h("span.name", null, t("recall.name")),
      h(
        "b",
        { class: share === null && "wordy", "data-testid": "recall", "data-value": share ?? "" },
        recallText(recall),
      ),
      whole && [
        h(Bar, { value: share ?? 0 }),
        h(
          "small.figures",
          null,
          recall
            ? t("recall.figures", { count: recall.lies, caught: recall.caught, shown: recall.shown })
            : t("recall.no-world"),
        ),
        h("small", null, t("recall.hint")),
      ],
    ),
  );
}

/** @param {{citizen: Citizen}} props */
export const Voice = ({ citizen }) => h("p.voice", { "data-testid": "voice" }, voiceText(citizen));

/** @param {{view: View}} props */
export function SettingFields({ view }) {
  const { tune } = useContext(PanelHost);
  /** @param {keyof Settings} name */
  function setting(name) {
    const input = h(SettingBox, {
      name,
      value: view.owner[name],
      seconds: view.clock === "seconds",
      onSet: (value) => tune({ [name]: value }),
      required: true,
      "data-testid": name,
    });
    return h(
      Field,
      {
        label: t(`settings.${name}`),
        hint: t(name === "grace" ? `settings.grace.${view.clock}` : `settings.${name}.hint`),
      },
      input,
    );
  }
  return h("div.settings", null, setting("warmup"), setting("threshold"), setting("grace"));
}
