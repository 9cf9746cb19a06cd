// The reader's record as a whole: how safe it is, and how to take it away, bring it back or end it.

import { useState } from "preact/hooks";
import { h } from "../../lib/h.js";
import { language, t } from "../../lib/i18n.js";
import { restoreRecord } from "../../state/case/past-cases.js";
import { ownStore } from "../../state/storage/own-store.js";
import { persistence } from "../../state/storage/persistence.js";
import { Button, DropZone } from "../../ui/widgets/controls.js";

/** @import { Restored } from "../../python/views.js" */

export function RecordCard() {
  const [confirming, setConfirming] = useState(false);
  const [restored, setRestored] = useState(/** @type {Restored | undefined} */ (undefined));
  /** @param {File[]} files */
  const restore = async ([file]) => setRestored(await restoreRecord(file));
  const { granted } = persistence;
  return h(
    "section.card.record",
    null,
    h("h2", null, t("record.title")),
    h("p.lead", null, t("record.lead")),
    h(
      "p",
      { "data-testid": "eviction", "data-value": granted ? "safe" : "possible" },
      t(granted ? "record.persisted" : "record.evictable"),
    ),
    confirming
      ? h(ConfirmForget, { onCancel: () => setConfirming(false) })
      : h(
          "div.row",
          null,
          h(
            Button,
            { id: "download-record", icon: "download", onClick: () => ownStore.download() },
            t("record.download"),
          ),
          h(Button, { id: "forget", onClick: () => setConfirming(true) }, t("record.forget")),
        ),
    h("h3", null, t("record.restore")),
    h("p.lead", null, t("record.restore.lead")),
    h(DropZone, { id: "restore-record", label: t("record.restore.drop"), accept: ".json", onFiles: restore }),
    h("p", { role: "status", "data-testid": "restored" }, restored && h("b", null, restoredText(restored))),
  );
}

/** @param {Restored} restored */
function restoredText({ cases, worlds, drafts, unreadable, settings }) {
  return [
    cases > 0 && t("record.restored.cases", { count: cases }),
    worlds > 0 && t("record.restored.worlds", { count: worlds }),
    drafts > 0 && t("record.restored.drafts", { count: drafts }),
    cases + worlds + drafts === 0 && t("record.restored.nothing"),
    settings !== "same" && t(`record.restored.settings-${settings}`),
    unreadable > 0 && t("record.restored.unreadable", { count: unreadable }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {{onCancel: () => void}} props */
function ConfirmForget({ onCancel }) {
  const forget = async () => {
    await ownStore.forget();
    location.replace(`?lang=${language()}`);
  };
  return h(
    "div.refusal",
    { role: "alert" },
    h("p", null, t("record.sure")),
    h(
      "div.row",
      null,
      h(Button, { id: "forget-cancel", onClick: onCancel }, t("record.keep")),
      h(Button, { id: "forget-confirm", class: "danger", onClick: forget }, t("record.really-forget")),
    ),
  );
}
