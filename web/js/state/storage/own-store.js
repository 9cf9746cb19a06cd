// The reader's record, kept between visits and shared between tabs. Python says what the rows are.

import { saveFile } from "../../lib/files.js";
import { t } from "../../lib/i18n.js";
import { notify, withdraw } from "../../lib/notices.js";
import {
  answered,
  erase,
  newId,
  openRecord,
  RECORD_NAME,
  readTable,
  STORE_VERSION,
  TABLES,
  writing,
} from "./database.js";
import { linkSettings } from "./link-settings.js";
import { forgetPreferences } from "./preferences.js";
import { storePress } from "./switch-press.js";

/** @typedef {Record<string, Record<string, unknown>>} Writes rows by table and key; null deletes one */

class OwnStore {
  /** Called when another tab has stored something. */
  onChange = () => {};
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {IDBDatabase[]} */
  #aside = [];
  /** @type {Writes} what storage has refused; it is read as if stored, and tried again with each save */
  #unsaved = {};
  #tabs = new BroadcastChannel(RECORD_NAME);

  async open() {
    try {
      const { database, aside } = await openRecord(() => linkSettings.set({}));
      this.#database = database;
      this.#aside = aside.map(({ database }) => database);
      if (aside.length) this.offerDownload(aside[0].why);
    } catch {
      notify({ id: "storage", text: () => t("notice.storage-blocked") });
    }
    this.#tabs.onmessage = () => this.onChange();
  }

  /** @param {"newer" | "damaged"} why */
  offerDownload(why) {
    const action = { label: "record.download", run: () => this.download() };
    notify({ id: "aside", text: () => t(`notice.record-${why}`), action });
  }

  /** @param {string} table @param {string} key @returns {Promise<any>} */
  async get(table, key) {
    const unsaved = this.#unsaved[table] ?? {};
    if (Object.hasOwn(unsaved, key)) return unsaved[key] ?? undefined;
    return this.#database && answered(this.#database.transaction(table).objectStore(table).get(key));
  }

  /** A whole table. @param {string} table @returns {Promise<Map<any, any>>} */
  async read(table) {
    const rows = this.#database ? await readTable(this.#database, table) : new Map();
    for (const [key, value] of Object.entries(this.#unsaved[table] ?? {})) {
      if (value === null) rows.delete(key);
      else rows.set(key, value);
    }
    return rows;
  }

  /**
   * Store Python's rows, and tell the other tabs.
   * @param {Writes} writes
   * @returns {Promise<{before: unknown, after: string} | undefined>} the record's revision, if it has a new one
   */
  async save(writes) {
    for (const [table, rows] of Object.entries(writes))
      this.#unsaved[table] = { ...this.#unsaved[table], ...rows };
    if (!this.#database) return;
    const { owner, ...rest } = this.#unsaved.meta ?? {};
    let revision = await this.#commit(this.#unsaved);
    if (revision) {
      this.#unsaved = {};
      withdraw("storage");
    } else {
      notify({ id: "storage", text: () => t("notice.storage-full") });
      // A stop must hold even where a case no longer fits.
      revision = owner ? await this.#commit({ meta: { owner } }) : undefined;
      if (revision) this.#unsaved.meta = rest;
    }
    if (revision) this.#tabs.postMessage("changed");
    return revision;
  }

  /**
   * Run `work` in one transaction.
   * @template T
   * @param {(table: (name: string) => IDBObjectStore) => T | Promise<T>} work
   * @returns {Promise<T | undefined>} undefined if nothing could be stored
   */
  async write(work) {
    if (!this.#database) return;
    try {
      const result = await writing(this.#database, work);
      if (Object.keys(this.#unsaved).length === 0) withdraw("storage");
      return result;
    } catch {
      notify({ id: "storage", text: () => t("notice.storage-full") });
    }
  }

  /** Everything, with what was kept aside and what could not be stored. */
  async download() {
    const aside = this.#aside.map((database) =>
      listRows(database.name, [...database.objectStoreNames], (table) => readTable(database, table)),
    );
    const own = listRows(this.#database?.name ?? RECORD_NAME, TABLES, (table) => this.read(table));
    const record = {
      format: "citizens-agent/record",
      version: STORE_VERSION,
      databases: await Promise.all([...aside, own]),
    };
    saveFile("citizens-agent-record.json", JSON.stringify(record, null, 1));
  }

  async forget() {
    forgetPreferences();
    storePress(null);
    linkSettings.set({});
    const databases = this.#database ? [...this.#aside, this.#database] : [];
    this.#database = undefined;
    await erase(databases);
  }

  /** @param {Writes} writes */
  async #commit(writes) {
    if (!this.#database) return;
    return writing(this.#database, async (table) => {
      const revision = { before: await answered(table("meta").get("revision")), after: newId() };
      table("meta").put(revision.after, "revision");
      for (const [name, rows] of Object.entries(writes))
        for (const [key, value] of Object.entries(rows)) {
          if (value === null) table(name).delete(key);
          else table(name).put(value, key);
        }
      return revision;
    }).catch(() => undefined);
  }
}

/** @param {string} name @param {string[]} tables @param {(table: string) => Promise<Map<any, any>>} read */
async function listRows(name, tables, read) {
  const rows = tables.map(async (table) => [table, [...(await read(table))]]);
  return { name, tables: Object.fromEntries(await Promise.all(rows)) };
}

export const ownStore = new OwnStore();
