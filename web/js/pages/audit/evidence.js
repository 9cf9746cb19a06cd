// What a statement or a flagged call rests on: where each detail came from, the calls, and the rule.

import { useComputed } from "@preact/signals";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { FOR_LOGS } from "../../ui/citizen/entry.js";
import { DetailLine, RuleCard } from "../../ui/citizen/statement.js";
import { entrySentence } from "../../ui/text/sentences.js";
import { Button } from "../../ui/widgets/controls.js";
import { CallLine, Detail, FROM_LOG } from "./call.js";
import { seek } from "./sought.js";
import { audit } from "./state.js";
import { Badge } from "./verdicts.js";

/** @import { Origin } from "../../python/audit-views.js" */

/** The evidence, if the reader has chosen one of these. @param {{numbers: number[]}} props */
export function EvidenceOf({ numbers }) {
  const evidence = useComputed(() => {
    const { evidence, chosen } = audit;
    return evidence?.entry.n === chosen && numbers.includes(chosen) ? evidence : null;
  }).value;
  if (!evidence) return null;
  const { entry, origins, calls, more } = evidence;
  return h(
    "div.audit-evidence",
    { "data-testid": "evidence", "data-verdict": entry.verdict },
    h("p.sentence", null, h(Badge, { verdict: entry.verdict }), " ", entrySentence({ world: null }, entry)),
    origins.length > 0 &&
      h(
        "ul.audit-origins",
        null,
        origins.map((origin) => h(Source, { origin })),
      ),
    more > 0 && h("small", null, t("audit.evidence.more", { count: more })),
    calls.map((detail) =>
      h(
        "div.audit-cited",
        { key: detail.call.n, "data-testid": "cited-call", "data-n": detail.call.n },
        h("div.audit-line", null, h(CallLine, { row: { ...detail.call, brief: "" } })),
        h(Detail, { detail }),
      ),
    ),
    entry.statement?.earned &&
      h(
        "details.why",
        { "data-testid": "evidence-why" },
        h("summary", null, t("why.title")),
        h(RuleCard, { statement: entry.statement, ruleSwitch: FOR_LOGS }),
      ),
  );
}

/** @param {{origin: Origin}} props */
function Source({ origin: { detail, step, line } }) {
  return h(
    "li",
    { "data-testid": "origin" },
    h("div", null, h(DetailLine, { detail }), line && h("code", FROM_LOG, line)),
    step !== null &&
      h(
        Button,
        { id: "to-origin", class: "quiet audit-reveal", onClick: () => seek(step) },
        t("audit.reveal"),
      ),
  );
}
