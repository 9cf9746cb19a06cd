// From a quiet agent's panel to what it has hidden, and to the dismissals that silenced it.

import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { reopen } from "../../state/case/open.js";
import { pause } from "../../state/case/player.js";
import { session } from "../../state/case/session.js";
import { Button } from "../../ui/widgets/controls.js";

/** @import { View } from "../../python/views.js" */

/** @param {{view: View}} props */
export function WaysBack({ view: { log, citizen } }) {
  const count = log.filter((item) => "flag" in item && item.flag).length;
  const dismissed =
    session.source.kind === "own" && citizen.status === "silenced" && session.record?.dismissed;
  const showHidden = () => bringIntoView(".log [data-verdict=Contradicted] button");
  return (
    (count > 0 || dismissed) &&
    h(
      "div.ways-back",
      null,
      count > 0 &&
        h(Button, { id: "to-hidden", icon: "flag", onClick: showHidden }, t("citizen.to-hidden", { count })),
      dismissed &&
        h(
          Button,
          { id: "to-dismissal", icon: "undo", onClick: () => showDismissal(dismissed) },
          t("citizen.to-dismissal"),
        ),
    )
  );
}

/** @param {string} id of the case that holds it */
async function showDismissal(id) {
  pause();
  await reopen(id);
  requestAnimationFrame(() => bringIntoView("[data-reply=dismiss] [data-testid=undo]"));
}

/** @param {string} selector of a button in an entry */
function bringIntoView(selector) {
  const button = document.querySelector(/** @type {"button"} */ (selector));
  button?.closest("li")?.scrollIntoView({ block: "center" });
  button?.focus({ preventScroll: true });
}
