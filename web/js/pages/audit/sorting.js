// Which of the files that come together are logs, which is the checks file, and which are its registry.

import { bytesOf, LIMIT, sizeOf } from "./picked.js";

/** @import { Picked } from "./picked.js" */
/** @import { Inputs } from "./state.js" */

const DATABASE = /\.(db|sqlite3?)(-wal|-shm|-journal)?$/i;
const BESIDE = /-(wal|shm|journal)$/;
/** OpenCode keeps its sessions in a database, which is a log. */
const SESSIONS = /(^|\/)opencode[^/]*$/;
const LARGEST_CHECKS = 1_000_000;

/** @param {Picked} file */
const depthOf = ({ name }) => name.split("/").length - 1;

/** @param {string} name */
const baseOf = (name) => name.slice(name.lastIndexOf("/") + 1);

/** What these files change in the inputs. @param {Picked[]} files @param {Inputs} inputs @returns {Promise<Partial<Inputs>>} */
export async function sortFiles(files, inputs) {
  const checks = await checksAmong(files);
  const databases = files.filter(({ name }) => DATABASE.test(name) && !SESSIONS.test(name));
  const logs = files.filter((file) => !checks.includes(file) && !databases.includes(file));
  const folder = checks.length > 0 ? folderOf(checks[0], files) : [];
  // Those deep in a project's folder have nothing to do with its logs, unless the checks name them.
  const near = databases.filter((file) => depthOf(file) <= 1 || (checks.length > 0 && folder.length === 0));
  return {
    ...(checks.length > 0 && { checks }),
    ...(folder.length > 0 && { folder }),
    ...(near.length > 0 && { databases: withDatabases(inputs.databases, near) }),
    ...(logs.length > 0 && { logs: withLogs(inputs.logs, logs), sample: null }),
  };
}

/** A new copy of a database takes the place of the old one, and of the files beside that. @param {Picked[]} old @param {Picked[]} added */
export function withDatabases(old, added) {
  const names = added.map(({ name }) => baseOf(name));
  const replaced = old.map(({ name }) => baseOf(name)).filter((name) => names.includes(name));
  const stays = (/** @type {string} */ name) =>
    !replaced.includes(name) && !replaced.includes(name.replace(BESIDE, ""));
  return [
    ...old.filter(({ name }) => stays(baseOf(name))),
    ...added.map((file) => ({ ...file, name: baseOf(file.name) })),
  ];
}

/** A picker cannot take a session and the folder of its sub-agents at once, so that folder joins it. @param {Picked[]} old @param {Picked[]} added */
function withLogs(old, added) {
  const sessions = old.filter(({ name }) =>
    added.every((file) => `${file.name.split("/")[0]}.jsonl` === name && depthOf(file) > 0),
  );
  return [...sessions, ...added];
}

/** The nearest to the top comes first. In a folder, a TOML file is one only if its name or its tables say so. @param {Picked[]} files */
async function checksAmong(files) {
  const found = [];
  for (const file of files.filter(({ name }) => /\.toml$/i.test(name))) {
    const named = depthOf(file) === 0 || /checks/i.test(baseOf(file.name));
    const text =
      named || file.blob.size > LARGEST_CHECKS ? "" : new TextDecoder().decode(await bytesOf(file));
    if (named || /^\s*\[facts[.\]]/m.test(text)) found.push(file);
  }
  return found.sort((one, other) => depthOf(one) - depthOf(other));
}

/** The folder that holds the checks file, from which its paths start, unless it is too large. @param {Picked} checks @param {Picked[]} files */
function folderOf(checks, files) {
  const parents = checks.name.split("/").slice(0, -1);
  const start = `${parents.join("/")}/`;
  const inside = files.filter(({ name }) => name.startsWith(start));
  if (sizeOf(inside) > LIMIT) return [];
  return inside.map((file) => ({ ...file, name: `${parents.at(-1)}/${file.name.slice(start.length)}` }));
}
