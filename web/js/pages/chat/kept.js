// The cases that the reader has kept.

import { useState } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { problemText } from "../../lib/problem.js";
import { Button } from "../../ui/widgets/controls.js";
import { chat, send, switchCase } from "./state.js";
import { caseName } from "./summary.js";

/** @import { KeptChat } from "../../python/chat-views.js" */

export function KeptCases() {
  const kept = chat.desk?.kept ?? [];
  if (kept.length === 0) return null;
  return h(
    "section.card",
    null,
    h("h2", null, t("chat.kept.title")),
    kept.map((each) => h(KeptLine, { key: each.id, kept: each })),
  );
}

/** @param {{kept: KeptChat}} props */
function KeptLine({ kept }) {
  const { id, count, overdue, trouble } = kept;
  const [deleting, setDeleting] = useState(false);
  const state = trouble
    ? problemText({ key: trouble, file: "", place: "", values: {} })
    : [t("chat.kept.count", { count }), overdue > 0 && t("chat.kept.overdue", { count: overdue })]
        .filter(Boolean)
        .join(" · ");
  const buttons = deleting
    ? [
        h(
          Button,
          { id: "chat-delete-confirm", class: "danger", onClick: () => send("delete", { case: id }) },
          t("chat.delete.yes"),
        ),
        h(Button, { id: "chat-delete-cancel", onClick: () => setDeleting(false) }, t("chat.cancel")),
      ]
    : [
        !trouble &&
          id !== chat.desk?.case?.id &&
          h(Button, { id: "chat-open", onClick: () => switchCase("open", { case: id }) }, t("chat.open")),
        h(Button, { id: "chat-delete", class: "quiet", onClick: () => setDeleting(true) }, t("chat.delete")),
      ];
  return h(
    "div.chat-file.chat-kept",
    { "data-testid": "chat-kept" },
    h("p", null, h("b", null, caseName(kept)), h("small", null, state)),
    h("div.row", { key: String(deleting) }, buttons),
  );
}
