// The workshop: make your own world, office agent or judge.

import { h } from "../../lib/h.js";
import { CodeCard } from "./code-card.js";
import { EditorCard, PreviewCard } from "./editor.js";
import { PluginsCard } from "./plugins.js";
import { draft, isStarter } from "./world/draft.js";
import { WorldList } from "./world-list.js";

export const shared = () => ({ world: isStarter(draft.text) ? undefined : draft.text });

export function Page() {
  return h(
    "div.workshop",
    null,
    h("div.pair", null, h(EditorCard), h("div.pile", null, h(PreviewCard), h(WorldList))),
    h(CodeCard),
    h(PluginsCard),
  );
}
