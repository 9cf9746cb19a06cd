// Several conversations, the worst first.

import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { update } from "../../lib/reactive.js";
import { Button } from "../../ui/widgets/controls.js";
import { Icon } from "../../ui/widgets/icons.js";
import { goTo } from "./place.js";
import { audit, LIST_PAGE } from "./state.js";
import { outlook } from "./summary.js";

/** @import { Listed } from "../../python/audit-views.js" */

const SIGNS = { flagged: "flag", open: "alert", nothing: "blind", partly: "question", clear: "check" };

/** @param {Listed} listed */
export const titleOf = ({ file, id }) => (id && !file.includes(id) ? `${file} (${id})` : file);

/** @param {{conversations: Listed[]}} props */
export function ConversationList({ conversations }) {
  const shown = audit.listed;
  const left = conversations.length - shown;
  return h(
    "section.card",
    null,
    h("h2", null, t("audit.list")),
    h("ol.audit-list", null, conversations.slice(0, shown).map(item)),
    left > 0 &&
      h(
        Button,
        { id: "more-conversations", onClick: () => update(audit, { listed: shown + LIST_PAGE }) },
        t("audit.list.more", { n: left }),
      ),
  );
}

/** @param {Listed} listed */
function item(listed) {
  const { index, flags, points, statements, calls, opening } = listed;
  const kind = outlook(listed);
  const figures = [t("audit.statements", { count: statements }), t("audit.calls", { count: calls })];
  return h(
    "li",
    { key: index },
    h(
      "button.audit-choice",
      {
        type: "button",
        id: `conversation-${index}`,
        "data-testid": "conversation",
        "data-value": kind,
        onClick: () => goTo(index),
      },
      h(Icon, { name: SIGNS[kind] }),
      h(
        "span",
        null,
        h("span", { translate: false, dir: "auto" }, opening || titleOf(listed)),
        h(
          "small",
          null,
          h("b", null, t(`audit.outcome.${kind}`, { count: flags || points })),
          ` · ${figures.join(" · ")}`,
        ),
        opening && h("small", { translate: false }, titleOf(listed)),
      ),
    ),
  );
}
