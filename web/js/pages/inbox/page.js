// The inbox: a store's flags, as `citizens-agent inbox` serves them. Anywhere else it explains that command.

import { h } from "../../lib/h.js";
import { rich, t } from "../../lib/i18n.js";
import { problemText } from "../../lib/problem.js";
import { key } from "../../state/inbox-key.js";
import { OwlPortrait } from "../../ui/scene/characters.js";
import { Icon } from "../../ui/widgets/icons.js";
import { alertOnNews } from "./alerts.js";
import { Days } from "./days.js";
import { FilterLog, Flags } from "./lists.js";
import { Health, Panel, Precision } from "./panel.js";
import { followStore, inbox } from "./state.js";

followStore();
alertOnNews();

export const shared = () => ({ notice: key.value ? "inbox.link" : undefined });

export function Page() {
  const { view, trouble } = inbox;
  if (!key.value) return h(About);
  return h(
    "div.inbox",
    { "data-testid": "inbox", "data-value": trouble ? "lost" : view ? "live" : "connecting" },
    h(
      "div.trouble",
      { role: "alert" },
      trouble &&
        h(
          "p",
          { "data-testid": "trouble" },
          h(Icon, { name: "alert" }),
          h("span", null, view && [h("b", null, t("inbox.stale")), " "], problemText(trouble)),
        ),
    ),
    !view && !trouble && h("p.empty", null, t("inbox.connecting")),
    view &&
      h(
        "div.inbox-grid",
        null,
        h(Panel, { view }),
        h("div.stack.main", null, h(Flags, { view }), h(FilterLog, { view })),
        h("div.stack.side", null, h(Precision, { view }), h(Health, { view }), h(Days, { view })),
      ),
  );
}

function About() {
  const code = (/** @type {string} */ text) => h("code", null, text);
  return h(
    "section.card.inbox-about",
    { "aria-labelledby": "about-title", "data-testid": "inbox-about" },
    h(
      "div.row",
      null,
      h(OwlPortrait, { status: "watching" }),
      h("h2", { id: "about-title" }, t("inbox.about")),
    ),
    h("p", null, t("inbox.about.what")),
    h("p", null, rich("inbox.about.how", { proxy: code("proxy"), hook: code("hook"), watch: code("Watch") })),
    h("p.command", null, code("citizens-agent inbox")),
    h("p", null, t("inbox.about.key")),
    h("p.lead", null, t("inbox.about.private")),
  );
}
