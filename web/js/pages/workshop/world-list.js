// The worlds that the reader keeps.

import { saveFile } from "../../lib/files.js";
import { h } from "../../lib/h.js";
import { language, t } from "../../lib/i18n.js";
import { announce } from "../../lib/notices.js";
import { isStored, ownWorlds } from "../../state/storage/worlds.js";
import { keptName } from "../../ui/text/names.js";
import { Button } from "../../ui/widgets/controls.js";
import { focusEditor } from "./editor.js";
import { LeftBehind } from "./left-behind.js";
import { runInOffice } from "./run.js";
import { draft, drafts, goOnWith, isUnkept, load } from "./world/draft.js";
import { changeWorld, earlier } from "./world/world-store.js";

export function WorldList() {
  const ids = [...new Set([...ownWorlds.value.keys(), ...earlier.value.keys()])];
  const worlds = ids.map((id) => ({
    id,
    name: keptName(id, ownWorlds.value.get(id) ?? earlier.value.get(id) ?? ""),
  }));
  const { compare } = new Intl.Collator(language(), { numeric: true });
  worlds.sort((one, other) => compare(one.name, other.name) || compare(one.id, other.id));
  return h(
    "section.card",
    null,
    h("h2", null, t("workshop.kept")),
    ids.length
      ? h(
          "ul.items",
          null,
          worlds.map((world, index) => h(WorldRow, { key: world.id, ...world, index })),
        )
      : h("p.empty", null, t("workshop.kept.none")),
    h(LeftBehind, {
      id: "draft",
      drafts,
      isOffered: (text) => text !== draft.text && isUnkept(text),
      describe: describeDraft,
      onTake: (left) => {
        goOnWith(left);
        focusEditor();
      },
    }),
  );
}

/** It may not be JSON yet. @param {string} text */
function describeDraft(text) {
  const id = /"id"\s*:\s*"([^"]{1,80})/.exec(text)?.[1] ?? text.trim().slice(0, 40);
  return [keptName(id, text), id];
}

/** @param {{id: string, name: string, index: number}} props */
function WorldRow({ id, name, index }) {
  const [text, before] = [ownWorlds.value.get(id), earlier.value.get(id)];
  /** @param {string} verb @param {() => unknown} onClick @param {string} [icon] */
  const action = (verb, onClick, icon) =>
    h(
      Button,
      { id: `kept-${verb}`, class: icon ? "" : "quiet", icon, "aria-describedby": `world-${index}`, onClick },
      t(`workshop.kept.${verb}`),
    );
  const remove = async () => {
    await changeWorld(id, null);
    if (!ownWorlds.value.has(id)) announce(t("workshop.kept.removed", { name }));
  };
  return h(
    "li",
    { "data-testid": text ? "kept-world" : "removed-world" },
    h(
      "p",
      { id: `world-${index}` },
      text ? h("b", { translate: false }, name) : t("workshop.kept.removed", { name }),
      name !== id && h("small", { translate: false }, id),
      text && !isStored(id) && h("small", { "data-testid": "not-kept" }, t("workshop.not-kept", { name })),
    ),
    h(
      "div.row",
      null,
      text && [
        action("run", () => runInOffice({ world: `own:${id}` }), "play"),
        action("edit", async () => (await load(text, id)) && focusEditor()),
        action("download", () => saveFile(`${id}.json`, text)),
        action("remove", remove),
      ],
      before && action(text ? "swap" : "undo", () => changeWorld(id, before), "undo"),
    ),
  );
}
