// The two ways in which an audit can outlast the tab. Each is the reader's own act, and says what it holds.

import { saveFile } from "../../lib/files.js";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { openForeign } from "../../state/case/open.js";
import { showPage } from "../../state/router.js";
import { skipStory } from "../../state/story.js";
import { Button } from "../../ui/widgets/controls.js";
import { ask } from "./state.js";

export function Keep() {
  const holds = { "aria-describedby": "route-holds" };
  return h(
    "section.card",
    null,
    h("h2", null, t("audit.keep")),
    h("p.lead", { id: "route-holds" }, t("audit.keep.holds")),
    h(
      "div.row",
      null,
      h(
        Button,
        { id: "download-route", icon: "download", onClick: download, ...holds },
        t("audit.keep.download"),
      ),
      h(Button, { id: "keep-route", icon: "tray", onClick: store, ...holds }, t("audit.keep.store")),
    ),
    h("small", null, t("audit.keep.store.hint")),
  );
}

async function download() {
  const route = await ask("download");
  if (route) saveFile(route.name, route.text);
}

async function store() {
  const route = await ask("download");
  if (route) await showInOffice(route, true);
}

/**
 * As a borrowed case. One that is not kept is stored only until a few more have been looked at.
 * @param {import("../../python/views.js").RouteFile} route
 */
export async function showInOffice(route, keep = false) {
  skipStory();
  if (await openForeign({ kind: "file", name: route.name }, { do: "office.example", ...route, keep }))
    await showPage("office");
}
