// Changes to the kept worlds. The last change to each can be undone for as long as the visit lasts.

import { redraw } from "../draw.js";
import { ownShelf } from "../record/stored-shelf.js";

/** @type {Map<string, string>} what each world was before it was last replaced or removed */
export const earlier = new Map();

/** @param {string} id @param {string | null} text null removes the world */
export async function shelve(id, text) {
  const old = ownShelf.worlds.get(id);
  if (old === text) return;
  if (old) earlier.set(id, old);
  else if (earlier.get(id) === text) earlier.delete(id);
  const storing = ownShelf.keepWorld(id, text);
  redraw();
  await storing;
}
