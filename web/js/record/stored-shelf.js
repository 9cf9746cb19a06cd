// The reader's own shelf: cases, worlds and settings, kept between visits and shared between tabs.

import { redraw } from "../draw.js";
import { saveFile } from "../files.js";
import { notify, withdraw } from "../notices.js";
import { t } from "../words.js";
import { answered, dump, erase, openRecord, RECORD_NAME, readTable, writing } from "./database.js";
import { forgetPreferences } from "./preferences.js";
import { newId, Shelf } from "./shelf.js";

/** @import { Card, Desk } from "./shelf.js" */

class StoredShelf extends Shelf {
  /** @type {Map<string, string>} the text of each world that the reader keeps, by its id */
  worlds = new Map();
  /** What the world editor last held. */
  draft = "";
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {IDBDatabase[]} */
  #aside = [];
  #tabs = new BroadcastChannel(RECORD_NAME);

  async open() {
    try {
      const { database, aside } = await openRecord();
      const [meta, cases, worlds] = await Promise.all(
        ["meta", "cases", "worlds"].map((name) => readTable(database, name)),
      );
      this.#database = database;
      this.#aside = aside.map(({ database }) => database);
      this.#take(meta, cases, worlds);
      if (aside.length) this.offerRescue(aside[0].why);
    } catch {
      notify({ id: "storage", text: () => t("notice.storage-blocked") });
    }
    this.#tabs.onmessage = ({ data }) => {
      if (data.card) this.cards.set(data.card.id, data.card);
      else if (data.text) this.worlds.set(data.world, data.text);
      else this.worlds.delete(data.world);
      redraw();
    };
  }

  /** @param {"newer" | "damaged"} why */
  offerRescue(why) {
    const action = { label: "record.download", run: () => this.download() };
    notify({ id: "aside", text: () => t(`notice.record-${why}`), action });
  }

  /** @type {Shelf["put"]} */
  async put(card, route, desk) {
    const stored = await this.#write(async (table) => {
      const present = await answered(table("cases").get(card.id));
      // If another tab has changed this case since it was read here, keep both: this one becomes a fork.
      const clash = present && present.revision !== card.revision;
      const next = { ...card, id: clash ? newId() : card.id, revision: card.revision + 1 };
      table("cases").put(next, next.id);
      table("routes").put(route, next.id);
      if (desk) table("meta").put({ ...desk, open: next.id }, "desk");
      return next;
    });
    await super.put(stored ?? card, route, desk);
    if (!stored) return card;
    this.routes.delete(stored.id);
    this.#tabs.postMessage({ card: stored });
    return stored;
  }

  /** @type {Shelf["route"]} */
  async route(id) {
    const table = this.#database?.transaction("routes").objectStore("routes");
    return this.routes.get(id) ?? String(table && (await answered(table.get(id))));
  }

  /** @param {string} id @param {string | null} text null takes the world off the shelf */
  async keepWorld(id, text) {
    if (text) this.worlds.set(id, text);
    else this.worlds.delete(id);
    await this.#write((table) => (text ? table("worlds").put(text, id) : table("worlds").delete(id)));
    this.#tabs.postMessage({ world: id, text });
  }

  /** @param {string} text */
  async keepDraft(text) {
    this.draft = text;
    await this.#write((table) => table("meta").put(text, "draft"));
  }

  async download() {
    saveFile("citizens-agent-record.json", await dump(this.#databases));
  }

  async forget() {
    forgetPreferences();
    await erase(this.#databases);
  }

  get #databases() {
    return this.#database ? [...this.#aside, this.#database] : [];
  }

  /**
   * What cannot be read stays in the database, untouched, and is offered for download.
   * @param {Map<any, any>} meta
   * @param {Map<any, any>} cases
   * @param {Map<any, any>} worlds
   */
  #take(meta, cases, worlds) {
    this.cards = new Map([...cases].filter(([id, card]) => isCard(card) && card.id === id));
    this.worlds = new Map(
      [...worlds].filter(([id, text]) => typeof id === "string" && typeof text === "string"),
    );
    this.draft = String(meta.get("draft") ?? "");
    const desk = meta.get("desk");
    if (isDesk(desk)) this.desk = desk;
    else if (desk !== undefined) this.#write((table) => table("meta").put(desk, "damaged desk"));
    if (this.cards.size < cases.size || this.worlds.size < worlds.size || desk !== this.desk)
      this.offerRescue("damaged");
  }

  /**
   * @template T
   * @param {(table: (name: string) => IDBObjectStore) => T | Promise<T>} work
   * @returns {Promise<T | undefined>} undefined if nothing could be stored
   */
  async #write(work) {
    if (!this.#database) return;
    try {
      const result = await writing(this.#database, work);
      if (this.routes.size === 0) withdraw("storage");
      return result;
    } catch {
      notify({ id: "storage", text: () => t("notice.storage-full") });
    }
  }
}

/** @param {any} card @returns {card is Card} */
function isCard(card) {
  const { setup, precision, budget, outcome, tick, flags } = card?.summary ?? {};
  const counts = [card?.revision, card?.opened, card?.touched, precision?.raised, precision?.upheld, flags];
  const texts = [card?.family, outcome, ...(setup === null ? [] : [setup?.world, setup?.agent])];
  return (
    counts.every((count) => Number.isInteger(count) && count >= 0) &&
    texts.every((text) => typeof text === "string") &&
    [tick, budget?.precision].every(Number.isFinite) &&
    (setup === null || Array.isArray(setup.switches)) &&
    precision.upheld <= precision.raised
  );
}

/** @param {any} desk @returns {desk is Desk} */
function isDesk(desk) {
  const { warmup, threshold, grace, rules_off, stopped } = desk?.standing ?? {};
  const sound = [warmup, threshold, grace].every((value) => Number.isFinite(value) && value >= 0);
  return sound && typeof desk.open === "string" && Array.isArray(rules_off) && typeof stopped === "boolean";
}

export const ownShelf = new StoredShelf();
