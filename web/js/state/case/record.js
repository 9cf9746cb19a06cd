// Commands that read or change the reader's record. Its rules are all in Python (`bridge/tab.py`): this side
// takes the lock, sends what other tabs have stored, and stores the rows that come back.

import { signal } from "@preact/signals";
import { site } from "../../python/runtime/site.js";
import { TABLES } from "../storage/database.js";
import { linkSettings } from "../storage/link-settings.js";
import { lockRecord } from "../storage/lock.js";
import { ownStore } from "../storage/own-store.js";
import { readPress, recordedStop, storePress } from "../storage/switch-press.js";

/** @import { Bridge, Command, Gives, Name } from "../../python/client.js" */

const UNREAD = Symbol("unread");

/** Goes up whenever Python's copy of the record changes. */
export const recordChanges = signal(0);

/** What this tab's Python has been sent. */
const sent = { revision: /** @type {unknown} */ (UNREAD), linkSettings: false, press: "" };

/** This tab's presses of the off switch take their turn among its other clicks. */
export const ownPresses = { queued: 0 };

/** A Python that was started afresh knows nothing. */
export function sendRecordAgain() {
  Object.assign(sent, { revision: UNREAD, linkSettings: false });
}

/**
 * @template {Name} N
 * @param {Bridge} bridge
 * @param {{do: N} & Command<N, "tables">} command
 * @param {string[]} [tables] whole tables that it takes
 * @returns {Promise<Gives<N>>}
 */
export async function callWithRecord(bridge, command, tables) {
  const release = await lockRecord();
  try {
    await sendChanges(bridge);
    const whole = /** @type {Command} */ (
      tables ? { ...command, tables: await readTables(tables) } : command
    );
    /** @type {any} any command may answer that it needs a route first */
    let result = await bridge.call(whole);
    while (result.needs_route) {
      const text = String(await ownStore.get("routes", result.needs_route));
      await store(result);
      await bridge.call({ do: "record.route", case: result.needs_route, text });
      result = await bridge.call(whole);
    }
    await store(result);
    return result;
  } finally {
    if (sent.press && sent.press === readPress()) storePress(null);
    sent.press = "";
    release();
  }
}

/** @param {Bridge} bridge */
async function sendChanges(bridge) {
  const revision = await ownStore.get("meta", "revision");
  if (revision !== sent.revision) {
    const { meta, cases } = await readTables(["meta", "cases"]);
    const result = await bridge.call(
      meta.version === 1
        ? { do: "record.migrate", tables: await readTables(TABLES) }
        : { do: "record.read", meta, cases },
    );
    sent.revision = revision;
    recordChanges.value += 1;
    await store(result);
  }
  if (!sent.linkSettings) {
    await store(await bridge.call({ do: "record.use-link-settings", settings: linkSettings.value }));
    sent.linkSettings = true;
  }
  const press = ownPresses.queued === 0 && readPress();
  if (press) {
    await store(await bridge.call({ do: "record.switch", stopped: press === "stop" }));
    sent.press = press;
  }
}

/** @param {any} result */
async function store({ writes, view, place, record }) {
  const owner = record?.owner ?? writes?.meta?.owner;
  if (owner) recordedStop.value = owner.stopped === true;
  if (!writes) return;
  if (place?.id && place.id === record.current) {
    const preview = { build: site.build, case: place.id, view }; // shown while Python starts
    writes.meta = { ...writes.meta, preview };
  } else if (writes.meta?.owner || place?.source.kind === "own") {
    writes.meta = { ...writes.meta, preview: null }; // it may no longer be true
  }
  const revision = await ownStore.save(writes);
  if (revision) sent.revision = revision.before === sent.revision ? revision.after : UNREAD;
  recordChanges.value += 1;
}

/** @param {string[]} names @returns {Promise<Record<string, Record<string, any>>>} */
async function readTables(names) {
  const tables = names.map(async (name) => [name, Object.fromEntries(await ownStore.read(name))]);
  return Object.fromEntries(await Promise.all(tables));
}
