// What each key of a world file means.

import { h } from "../dom.js";
import { fold } from "../widgets.js";
import { t } from "../words.js";

const KEYS = {
  world: ["id", "start", "steps", "goal", "looks_done", "tools", "switches", "labels"],
  tool: ["id", "needs", "grants", "also_needs", "blocked_by", "release", "only_with", "unchecked"],
  switch: ["id", "faults", "removes", "outage"],
  fault: ["tool", "kind", "times", "after", "lands", "reveals"],
  kind: ["fails", "lies", "partial", "late", "lands-anyway", "undone"],
};

export function referenceCard() {
  return fold(
    { id: "reference", class: "card", title: h("h2", null, t("make.reference")) },
    h("p.lead", null, t("make.reference.lead")),
    Object.entries(KEYS).map(([part, keys]) => [
      h("h3", null, t(`make.part.${part}`)),
      h(
        "dl.keys",
        null,
        keys.map((key) => [
          h("dt", null, h("code", { translate: "no" }, key)),
          h("dd", null, t(`make.key.${key}`)),
        ]),
      ),
    ]),
  );
}
