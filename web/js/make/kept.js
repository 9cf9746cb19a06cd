// The worlds that the reader keeps.

import { h } from "../dom.js";
import { saveFile } from "../files.js";
import { announce } from "../notices.js";
import { ownShelf } from "../record/stored-shelf.js";
import { button } from "../widgets.js";
import { language, t } from "../words.js";
import { load } from "./draft.js";
import { goTo } from "./editor.js";
import { runInOffice } from "./office.js";
import { earlier, shelve } from "./shelving.js";

export function keptCard() {
  const ids = [...new Set([...ownShelf.worlds.keys(), ...earlier.keys()])];
  ids.sort(new Intl.Collator(language, { numeric: true }).compare);
  return h(
    "section.card",
    null,
    h("h2", null, t("make.kept")),
    ids.length ? h("ul.items", null, ids.map(row)) : h("p.empty", null, t("make.kept.none")),
  );
}

/** @param {string} id @param {number} index */
function row(id, index) {
  const [text, before] = [ownShelf.worlds.get(id), earlier.get(id)];
  /** @param {string} name @param {() => unknown} onclick @param {string} [icon] */
  const action = (name, onclick, icon) =>
    button(
      { id: `kept-${name}`, class: icon ? "" : "quiet", icon, "aria-describedby": `kept-${index}`, onclick },
      t(`make.kept.${name}`),
    );
  const remove = () => {
    shelve(id, null);
    announce(t("make.kept.removed", { id }));
  };
  return h(
    "li",
    { key: id, "data-testid": text ? "kept-world" : "removed-world" },
    h("p", { id: `kept-${index}` }, text ? h("b", { translate: "no" }, id) : t("make.kept.removed", { id })),
    h(
      "div.row",
      null,
      text && [
        action("run", () => runInOffice({ world: `own:${id}` }), "play"),
        action("edit", async () => (await load(text, id)) && goTo({ start: 0, end: 0 })),
        action("download", () => saveFile(`${id}.json`, text)),
        action("remove", remove),
      ],
      before && action(text ? "swap" : "undo", () => shelve(id, before), "undo"),
    ),
  );
}
