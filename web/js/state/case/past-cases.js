// The stored cases as Python lists them, and the way to merge more in.

import { MB, readFile } from "../../lib/files.js";
import { python } from "../../python/client.js";
import { Job } from "../../python/job.js";
import { worldsChanged } from "../storage/worlds.js";
import { callWithRecord } from "./record.js";
import { runTask, send } from "./session.js";

/** @import { PastCase, Restored } from "../../python/views.js" */

const RECORD_LIMIT = 200 * MB;

/** Its request is `recordChanges.value`. @type {Job<number, PastCase[]>} */
export const pastCases = new Job(async () => {
  const { cases } = await python.enqueue((bridge) => callWithRecord(bridge, { do: "record.cases" }));
  return { result: cases };
});

/** @param {File} file @returns {Promise<Restored | undefined>} undefined if it was refused, with a notice */
export async function restoreRecord(file) {
  /** @type {Restored | undefined} */
  let restored;
  await runTask(async (bridge) => {
    const given = { data: await readFile(file, RECORD_LIMIT), name: file.name };
    await bridge.loadValidation();
    restored = await callWithRecord(bridge, { do: "record.restore", ...given }, ["meta", "routes", "worlds"]);
    await worldsChanged();
    await send(bridge, { do: "office.refresh" });
  });
  return restored;
}
