// How the case stands, and whether it is kept.

import { useState } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { isStopped } from "../../state/case/off-switch.js";
import { askToPersist } from "../../state/storage/persistence.js";
import { OwlPortrait } from "../../ui/scene/characters.js";
import { Button } from "../../ui/widgets/controls.js";
import { send, switchCase } from "./state.js";
import { dayText } from "./text.js";

/** @import { OwnCase } from "../../python/chat-views.js" */

/** @param {{office: string, day: string | null}} own */
export const caseName = ({ office, day }) =>
  [office ? t("chat.with", { office }) : t("chat.with-nobody"), dayText(day)].filter(Boolean).join(", ");

/** @param {{own: OwnCase}} props */
export function Summary({ own }) {
  const { promises, office } = own;
  const flags = promises.filter(({ rule }) => rule === "flag");
  const overdue = promises.filter(({ is_overdue, verdict }) => is_overdue && verdict === "Unchecked").length;
  return h(
    "section.card.chat-summary",
    { "data-flagged": flags.length > 0 || undefined },
    own.is_example && h("p.chat-made-up", { "data-testid": "chat-made-up" }, t("chat.example.mark")),
    h(
      "div.chat-owl",
      null,
      h(OwlPortrait, { status: isStopped() ? "stopped" : "watching" }),
      h(
        "div",
        { role: "status", "data-testid": "chat-summary" },
        h("h2", null, headline(own, flags.length)),
        h("small", null, caseName({ office, day: promises[0]?.day ?? null })),
        overdue > 0 &&
          !isStopped() &&
          h("p", { "data-testid": "chat-overdue" }, t("chat.overdue", { count: overdue })),
      ),
    ),
    h(Actions, { own, firstFlag: flags[0]?.n }),
  );
}

/** @param {OwnCase} own @param {number} flags */
function headline({ promises }, flags) {
  if (isStopped()) return t("chat.headline.stopped");
  if (promises.length === 0) return t("chat.none");
  if (flags) return t("chat.headline.flags", { count: flags });
  const open = promises.filter(({ is_open }) => is_open).length;
  return open ? t("chat.headline.open", { count: open }) : t("chat.headline.settled");
}

/** @param {{own: OwnCase, firstFlag?: number}} props */
function Actions({ own, firstFlag }) {
  const [leaving, setLeaving] = useState(false);
  const hasWork = own.files.length > 0 || own.promises.some(({ came }) => came !== null);
  const leave = () => switchCase("close");
  const keep = () => send("keep").then(askToPersist);
  if (leaving && !own.is_kept)
    return h(
      "div.chat-question",
      { role: "alert" },
      h("p", null, t("chat.leave.sure")),
      h(
        "div.row",
        null,
        h(Button, { id: "chat-keep-and-leave", onClick: () => keep().then(leave) }, t("chat.keep")),
        h(Button, { id: "chat-leave", class: "danger", onClick: leave }, t("chat.leave")),
      ),
    );
  return [
    h(
      "div.row.chat-wide",
      null,
      firstFlag &&
        h(
          Button,
          { id: "chat-to-flag", class: "primary", icon: "flag", onClick: () => showPromise(firstFlag) },
          t("chat.to-flag"),
        ),
      h(
        Button,
        { id: "chat-keep", icon: own.is_kept ? "check" : undefined, off: own.is_kept, onClick: keep },
        t(own.is_kept ? "chat.kept" : "chat.keep"),
      ),
      h(
        Button,
        {
          id: "chat-new",
          onClick: () => (hasWork && !own.is_kept && !own.is_example ? setLeaving(true) : leave()),
        },
        t(own.is_example ? "chat.own" : "chat.new"),
      ),
    ),
    !own.is_example && h("small", null, t(own.is_kept ? "chat.kept.hint" : "chat.keep.hint")),
  ];
}

/** @param {number} n */
export function showPromise(n) {
  const card = document.getElementById(`promise-${n}`);
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "start" });
}
