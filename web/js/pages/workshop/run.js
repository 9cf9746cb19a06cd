// The way from this page to the office.

import { report } from "../../lib/notices.js";
import { python } from "../../python/client.js";
import { openOwn } from "../../state/case/open.js";
import { runnable } from "../../state/case/plugins.js";
import { defaultView } from "../../state/case/prerendered.js";
import { latest } from "../../state/case/session.js";
import { shownWorld } from "../../state/case/shown-world.js";
import { showPage } from "../../state/router.js";
import { ownWorld } from "../../state/storage/worlds.js";
import { skipStory } from "../../state/story.js";
import { formWorld } from "./world/shape.js";
import { stillOn, switchesToTry } from "./world/switches.js";

/** @import { Bridge } from "../../python/client.js" */
/** @import { Setup } from "../../python/views.js" */
/** @import { WorldFile } from "./world/shape.js" */

/**
 * Open a new case, and go to it.
 * @param {Partial<Setup>} changes
 * @param {WorldFile} [before] the world before the reader's latest edits
 * @returns {Promise<boolean>} whether it opened
 */
export async function runInOffice(changes, before) {
  const setup = await python.enqueue((bridge) => nextSetup(bridge, changes, before)).catch(report);
  if (!setup) return false;
  skipStory();
  const opened = Boolean(await openOwn(setup));
  if (opened) await showPage("office");
  return opened;
}

/**
 * A set-up like that of the case shown, but for these changes.
 * @param {Bridge} bridge @param {Partial<Setup>} changes @param {WorldFile} [before]
 * @returns {Promise<Setup>}
 */
export async function nextSetup(bridge, changes, before) {
  const last = latest.result?.view.setup ?? defaultView().setup;
  const shown = (await shownWorld(bridge)) ?? last.world;
  const setup = runnable({ ...last, world: shown, ...changes });
  const on = setup.world === shown ? last.switches : [];
  const world = formWorld(ownWorld(setup.world) ?? "");
  if (!world) return { ...setup, switches: on };
  return { ...setup, switches: changes.world ? switchesToTry(world, on, before) : stillOn(world, on) };
}
