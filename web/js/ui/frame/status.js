// How Python is doing, and the notices.

import { h } from "../../lib/h.js";
import { percent, t } from "../../lib/i18n.js";
import { notices, withdraw } from "../../lib/notices.js";
import { python } from "../../python/client.js";
import { site } from "../../python/runtime/site.js";
import { restartPython } from "../../state/case/open.js";
import { session } from "../../state/case/session.js";
import { router } from "../../state/router.js";
import { Button } from "../widgets/controls.js";

/** @import { Child } from "../../lib/h.js" */

/** While Python loads. It lies over the page, so that nothing moves when it goes. */
export function LoadingBadge() {
  const { state } = python.status;
  if (state !== "loading" && !(state === "ready" && session.placeholder)) return null;
  const recorded = session.placeholder === "prerendered" && router.name === "office";
  return h(
    "div.loading",
    { role: "status", "data-testid": "loading", "data-recording": recorded ? "" : undefined },
    h(
      "span",
      null,
      recorded && [h("b", null, t("loading.recording")), " "],
      t(site.precompiled ? "loading.python" : "loading.slow"),
      python.status.tasks > 1 && [" ", t("loading.kept")],
    ),
    h("progress", {
      value: python.status.progress,
      "aria-label": t("loading.python"),
      "aria-valuetext": percent(python.status.progress),
    }),
  );
}

export function NoticeBoard() {
  /** @param {string} id @param {string} text @param {...Child} buttons */
  const notice = (id, text, ...buttons) =>
    h(
      "div.notice",
      { key: id, "data-testid": "notice", "data-kind": id.split(" ")[0] },
      h("p", null, text),
      buttons,
    );
  return h(
    "div.notices",
    { role: "status" },
    python.status.state === "failed" &&
      notice(
        "failed",
        t("loading.failed"),
        h(Button, { id: "retry", class: "primary", onClick: () => python.start() }, t("loading.retry")),
      ),
    python.status.slow &&
      notice(
        "slow",
        t("notice.slow"),
        h(Button, { id: "end-python", onClick: restartPython }, t("notice.end-it")),
      ),
    [...notices.value.values()].map(({ id, text, action }) =>
      notice(
        id,
        text(),
        action && h(Button, { id: "notice-action", onClick: action.run }, t(action.label)),
        h(Button, {
          id: "notice-close",
          class: "quiet",
          icon: "close",
          "aria-label": t("notice.close"),
          onClick: () => withdraw(id),
        }),
      ),
    ),
  );
}
