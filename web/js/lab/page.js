// The replay lab: past cases, fed again to a citizen's agent with other settings.

import { h } from "../dom.js";
import { errandStatus } from "../errand.js";
import { t } from "../words.js";
import { dials, experiments } from "./dials.js";
import { chart, routeList, scoreboard } from "./findings.js";
import { isBringing, picker } from "./picker.js";
import { curve, lab, trial, work } from "./state.js";

export { parameters } from "./state.js";

export function page() {
  const { group, picked, busy } = work();
  const stale = busy !== null && busy !== curve;
  // Work that takes a single command is over before a progress bar could be read.
  const long = busy && (busy.progress > 0 || busy.state === "halted");
  const state = isBringing() || stale ? "replaying" : busy ? "plotting" : "done";
  return h(
    "div.lab",
    { "data-testid": "lab", "data-value": state },
    h(
      "section.card.intro",
      null,
      h("h2", null, t("page.lab")),
      h("p.lead", null, t("lab.lead")),
      picker(group),
    ),
    h(
      "section.card.bench",
      { "aria-label": t("lab.settings") },
      experiments(),
      scoreboard(trial.result, stale),
      dials(trial.result),
    ),
    h(
      "div.findings-column",
      null,
      picked.length === 0
        ? h("p.card.nobody", null, t(lab.group === "own" ? "past.none" : "lab.no-routes"))
        : [
            h(
              "section.card.curve",
              { "aria-busy": String(busy !== null) },
              h("h2", null, t("lab.plot")),
              chart(curve.result, trial.result),
            ),
            h(
              "section.card.routes",
              { "aria-busy": String(stale) },
              h("h2", null, t("lab.decisions")),
              trial.result && routeList(picked, trial.result),
            ),
          ],
    ),
    long && errandStatus(busy, "lab", t(stale ? "lab.replaying" : "lab.plotting")),
  );
}
