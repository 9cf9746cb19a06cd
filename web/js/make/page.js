// The workshop: make your own world, office agent or judge.

import { h } from "../dom.js";
import { editorCard, previewCard } from "./editor.js";
import { guestsCard } from "./guests.js";
import { keptCard } from "./kept.js";
import { protocolCard } from "./protocol.js";
import { referenceCard } from "./reference.js";

export function page() {
  return h(
    "div.make",
    null,
    h("div.pair", null, editorCard(), h("div.pile", null, previewCard(), keptCard(), referenceCard())),
    h("div.pair", null, guestsCard(), protocolCard()),
  );
}
