// Unkept work from tabs that were closed, or from a record that was restored.

import { useEffect, useState } from "preact/hooks";
import { whileBusy } from "../../lib/busy.js";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { Button } from "../../ui/widgets/controls.js";

/** @import { Draft, Drafts } from "../../state/storage/drafts.js" */

/**
 * @typedef {object} Props
 * @property {string} id
 * @property {Drafts} drafts
 * @property {(text: string) => boolean} isOffered
 * @property {(text: string) => string[]} describe a name, and whatever else tells it from the others
 * @property {(left: Draft) => unknown} onTake this tab's own draft is then left behind in its place
 */

/** @param {Props} props */
export function LeftBehind({ id, drafts, isOffered, describe, onTake }) {
  const [left, setLeft] = useState(/** @type {[string, Draft][]} */ ([]));
  const find = async () => setLeft([...(await whileBusy(drafts.leftBehind()))]);
  useEffect(() => {
    find();
    addEventListener("focus", find);
    return () => removeEventListener("focus", find);
  }, [drafts]);
  const found = left.filter(([, { text }]) => isOffered(text));
  if (found.length === 0) return null;
  const rows = found.map(([key, draft], index) => {
    const [name, more] = new Set(describe(draft.text));
    const onClick = async () => {
      if (await whileBusy(drafts.takeUp(key))) onTake(draft);
      await find();
    };
    const label = `${id}-${index}`;
    return h(
      "li",
      { key, "data-testid": `left-${id}` },
      h("p", { id: label, translate: false }, h("b", null, name), more && h("small", null, more)),
      h(Button, { id: `edit-${id}`, "aria-describedby": label, onClick }, t("workshop.kept.edit")),
    );
  });
  return h(
    "div.stack.left-behind",
    null,
    h("h3", null, t("workshop.drafts")),
    h("p.lead", null, t("workshop.drafts.lead")),
    h("ul.items", null, rows),
  );
}
