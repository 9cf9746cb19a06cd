// The owner's off switch. It is the same on every page and in every case, and does not wait for Python.

import { ownStore } from "../storage/own-store.js";
import { press, readPress, recordedStop, storePress } from "../storage/switch-press.js";
import { dropFrames, isStatusKnown } from "./placeholder.js";
import { callWithRecord, ownPresses } from "./record.js";
import { runTask, send, session } from "./session.js";

/** @import { View } from "../../python/views.js" */

export async function readSwitch() {
  recordedStop.value = (await ownStore.get("meta", "owner"))?.stopped === true;
  readPress();
}

export function isStopped() {
  return press.value ? press.value === "stop" : recordedStop.value;
}

/** @param {boolean} stopped */
export async function setStopped(stopped) {
  storePress(stopped ? "stop" : "resume");
  dropFrames();
  let waiting = 1;
  const leaveQueue = () => {
    ownPresses.queued -= waiting;
    waiting = 0;
  };
  ownPresses.queued += 1;
  await runTask(async (bridge) => {
    // A later press is queued behind this one, and the case is to have both in its log.
    if (ownPresses.queued > 1 && readPress()) await callWithRecord(bridge, { do: "record.switch", stopped });
    leaveQueue();
    return send(bridge, { do: "office.note-switch" });
  });
  leaveQueue(); // the task never ran if Python was ended
}

/** The case shown, with the switch as it is now. Only Python can tell whether an agent that is on is silenced. */
export function viewUnderSwitch() {
  const { view, placeholder } = session;
  const stopped = isStopped();
  if (stopped === view.owner.stopped && !placeholder) return view;
  const known = !view.owner.stopped && isStatusKnown();
  const status = stopped ? "stopped" : known ? view.citizen.status : "unknown";
  const citizen = { ...view.citizen, stopped, status };
  return /** @type {View} */ ({ ...view, owner: { ...view.owner, stopped }, citizen });
}
