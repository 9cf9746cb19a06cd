// The owl, the owner's off switch, and the filter log.

import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { isStopped, setStopped } from "../../state/case/off-switch.js";
import { OffSwitch, Who } from "../../ui/citizen/panel.js";
import { Checkbox } from "../../ui/widgets/controls.js";
import { Fold } from "../../ui/widgets/fold.js";
import { chat, send } from "./state.js";
import { explanation, titleOf } from "./text.js";

/** @import { OwnCase } from "../../python/chat-views.js" */

/** @param {{own: OwnCase}} props */
export function AgentCard({ own: { promises } }) {
  const stopped = isStopped();
  const status = stopped ? "stopped" : chat.desk?.status === "silenced" ? "silenced" : "watching";
  const hidden = promises.filter(({ rule }) => rule !== "flag" && rule !== "unfiltered");
  return h(
    "section.card.citizen",
    { "aria-labelledby": "citizen-title", "data-status": status },
    h(Who, { status }),
    h(OffSwitch, { stopped, off: false, onSwitch: setStopped }),
    h(
      Fold,
      { id: "chat-log", title: `${t("log.title")} (${hidden.length})` },
      h("p.lead", null, t("chat.log.lead")),
      hidden.map((promise) =>
        h(
          "p",
          { key: promise.n, "data-testid": "chat-log-entry", "data-rule": promise.rule },
          h("b", null, `${titleOf(promise)}: ${t(`verdict.${promise.verdict}`)}`),
          h("small", null, ` ${t("log.hidden-by", { rule: t(`rule.${promise.rule}`) })}`),
          h("br"),
          explanation(promise),
        ),
      ),
      chat.desk?.rules.map(([rule, checked]) =>
        h(Checkbox, {
          key: rule,
          id: `rule-${rule}`,
          checked,
          label: t(`rule.${rule}`),
          hint: t(`rule.${rule}.hint`),
          onChange: (on) => send("switch-rule", { rule, on }),
        }),
      ),
    ),
  );
}
