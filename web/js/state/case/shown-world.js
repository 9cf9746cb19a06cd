// The world of the case that is shown. It may be someone else's, even under the id of one that the reader keeps.

import { borrowWorld, ownWorlds } from "../storage/worlds.js";
import { latest } from "./session.js";

/** @import { Bridge } from "../../python/client.js" */
/** @import { ShownWorld } from "../../python/views.js" */

/** The key under which that very world can be run again, if the case has one. @param {Bridge} bridge */
export async function shownWorld(bridge) {
  const { view, place } = latest.result ?? {};
  if (!view?.world?.key.startsWith("own:")) return view?.world?.key;
  const { key, id } = view.world;
  const borrowed = place?.source.kind !== "own";
  const kept = ownWorlds.value.get(id);
  if (kept && !borrowed) return key; // with the reader's latest changes to it
  if (kept) await bridge.loadValidation();
  /** @type {ShownWorld} */
  const { text, is_kept } = await bridge.call({ do: "share.world", kept });
  // The workshop gives everyone the same ids, so the reader may yet keep a world under such an id.
  return is_kept ? key : borrowWorld(text, borrowed && id.startsWith("my-"));
}
