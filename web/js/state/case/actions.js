// What the reader does in the case in front of them.

import { saveFile } from "../../lib/files.js";
import { dropFrames, showFrame } from "./placeholder.js";
import { callWithRecord } from "./record.js";
import { latest, runTask, send, session } from "./session.js";

/** @import { Command } from "../../python/client.js" */
/** @import { RouteFile, Settings } from "../../python/views.js" */

export function step() {
  showFrame(session.view.moment + 1);
  return run({ do: "office.step" });
}

export function finish() {
  showFrame(Infinity);
  return run({ do: "office.finish" });
}

/** Look at an earlier moment. While the handle is dragged, only its latest place is worked out. @param {number} moment */
export function seek(moment) {
  showFrame(moment);
  const mine = ++latest.seeks;
  return runTask(async (bridge) => mine === latest.seeks && send(bridge, { do: "office.seek", moment }));
}

/** Go back in a long list, or forward. @param {"shown" | "log"} items @param {1 | -1} pages */
export const turnPage = (items, pages) => run({ do: "office.turn", items, pages });

export const officeTriesToStop = () => change({ do: "office.office-stop" });

/** An official's answer to a refusal. @param {boolean} approve */
export const decide = (approve) => change({ do: "office.decide", approve });

/** @param {string} rule @param {boolean} on */
export const switchRule = (rule, on) => act({ kind: "rule", rule, on });

/** @param {number} n @param {string} reply */
export const answer = (n, reply) => act({ kind: "answer", n, reply });

/** @param {Partial<Settings>} settings only those that change */
export const tune = (settings) => change({ do: "office.tune", settings });

/** Make the case shown the one that the reader is working on, and so the one of its family that counts. */
export const goOn = () => run({ do: "office.go-on" });

export const keepLinkSettings = () => changeRecord({ do: "record.keep-link-settings" });

export const dropLinkSettings = () => changeRecord({ do: "record.use-link-settings", settings: {} });

/** The case shown, with all that was done in it. */
export function downloadCase() {
  return runTask(async (bridge) => {
    /** @type {RouteFile} */
    const { name, text } = await callWithRecord(bridge, { do: "office.download" });
    saveFile(name, text);
  });
}

/** @param {{kind: string} & Record<string, unknown>} event */
function act(event) {
  return change({ do: "office.act", event });
}

/** @param {Command} command */
function change(command) {
  dropFrames();
  return run(command);
}

/** @param {Command} command */
function run(command) {
  return runTask((bridge) => send(bridge, command));
}

/** @param {Command} command */
function changeRecord(command) {
  return runTask(async (bridge) => {
    await callWithRecord(bridge, command);
    await send(bridge, { do: "office.refresh" });
  });
}
