// The logs in front of the reader, and what Python found in them. All of it lives in this tab's memory only.

import { computed, effect, untracked } from "@preact/signals";
import { readFile } from "../../lib/files.js";
import { t } from "../../lib/i18n.js";
import { announce, notify, report, withdraw } from "../../lib/notices.js";
import { Cancelled, ProblemError, problemText } from "../../lib/problem.js";
import { reactive, update } from "../../lib/reactive.js";
import { python } from "../../python/client.js";
import { isStopped } from "../../state/case/off-switch.js";
import { openForeign, restartPython } from "../../state/case/open.js";
import { showPage } from "../../state/router.js";
import { statementRulesOff } from "../../state/statement-rules.js";
import { bytesOf, checkSize, LIMIT } from "./picked.js";

/** @import { Grounds, Audited, Transcript, Upload } from "../../python/audit-views.js" */
/** @import { Bridge, Command, Gives, NameIn, Takes } from "../../python/client.js" */
/** @import { Picked } from "./picked.js" */

/** @typedef {{id: string, file: string, route?: string, model: string, switches: string[], made_up: boolean, false_done?: boolean, wordless?: boolean}} Sample */

/**
 * @typedef {object} Inputs
 * @property {Picked[]} logs
 * @property {Sample | null} sample the one that `logs` is
 * @property {Picked[]} checks only the first is read
 * @property {Picked[]} databases
 * @property {Picked[]} folder
 * @property {string} values lines of `NAME=VALUE`
 */

/** @type {Inputs} */
const NOTHING = { logs: [], sample: null, checks: [], databases: [], folder: [], values: "" };
export const LIST_PAGE = 100;
const NO_RESULT = {
  findings: null,
  open: null,
  transcript: null,
  left: null,
  listed: LIST_PAGE,
  chosen: 0,
  evidence: null,
};
const KINDS = /** @type {const} */ (["logs", "checks", "databases", "folder"]);

export const audit = reactive({
  inputs: NOTHING,
  /** While logs are being read. `progress` is undefined until there is any. */
  work: /** @type {{progress?: number} | null} */ (null),
  findings: /** @type {Audited | null} */ (null),
  /** Goes up with each new set of findings. */
  serial: 0,
  /** How many rows of the list of conversations are drawn. */
  listed: LIST_PAGE,
  /** The row by which the reader left that list, and how far the page was scrolled. */
  left: /** @type {{index: number, top: number} | null} */ (null),
  /** The index of the conversation that is open, or on its way. */
  open: /** @type {number | null} */ (null),
  transcript: /** @type {Transcript | null} */ (null),
  /** The number of the statement or flagged call whose evidence is shown; 0 for none. */
  chosen: 0,
  evidence: /** @type {Grounds | null} */ (null),
});

let reading = { cancelled: false, inPython: false };

/** Audit with these inputs changed. If that fails, all stays as it was. @param {Partial<Inputs>} changes */
export async function read(changes) {
  const mine = { cancelled: false, inPython: false };
  try {
    for (const kind of KINDS) checkSize(changes[kind]?.filter(({ name }) => !name.includes("/")) ?? []);
    if (!changes.logs && audit.inputs.logs.length === 0 && !audit.work)
      return update(audit, { inputs: { ...audit.inputs, ...changes } });
    reading = mine;
    audit.work = {};
    withdraw("problem");
    await python.enqueue((bridge) => readWith(bridge, changes, mine));
  } catch (error) {
    report(error);
    if (error instanceof ProblemError && error.problem.key === "error.audit-is-route" && changes.logs)
      offerOffice(error, changes.logs[0]);
  } finally {
    if (reading === mine) audit.work = null;
  }
}

/** @param {ProblemError} error @param {Picked} route */
function offerOffice(error, { name, blob }) {
  const run = async () => {
    withdraw("problem");
    const data = await readFile(new File([blob], name), LIMIT);
    if (await openForeign({ kind: "file", name }, { do: "office.bring", data, name }))
      await showPage("office");
  };
  notify({
    id: "problem",
    text: () => problemText(error.problem),
    action: { label: "audit.sample.route", run },
  });
}

/** What the owner has set for the whole page. */
const ownersWill = () => ({ stopped: isStopped(), rules_off: statementRulesOff() });

// The off switch and the rules may be set on another page, or in another tab.
const will = computed(() => JSON.stringify(ownersWill()));
effect(() => {
  will.value;
  untracked(() => audit.findings && python.enqueue(obey).catch(recover));
});

/** @param {Bridge} bridge */
async function obey(bridge) {
  const { conversations } = await bridge.call({ do: "audit.obey", ...ownersWill() });
  const { findings, transcript, chosen } = audit;
  const shown = transcript ? await opened(bridge, transcript.listed.index, chosen) : {};
  if (findings && findings === audit.findings && transcript?.listed.index === audit.transcript?.listed.index)
    update(audit, { ...shown, findings: { ...findings, conversations } });
}

/** @param {Bridge} bridge @param {Partial<Inputs>} changes @param {typeof reading} task */
async function readWith(bridge, changes, task) {
  const inputs = { ...audit.inputs, ...changes };
  if (inputs.logs.length === 0) return update(audit, { inputs });
  await bridge.load("audit");
  const { wanted } = await bridge.call(
    { do: "audit.wanted", names: inputs.logs.map(({ name }) => name) },
    { long: true },
  );
  // A sample is about nobody's registry.
  const used = {
    ...(inputs.sample ? NOTHING : inputs),
    logs: inputs.logs.filter((_, index) => wanted[index]),
  };
  for (const kind of KINDS) checkSize(used[kind]);
  /** @type {Record<(typeof KINDS)[number], Upload[]>} */
  const uploads = { logs: [], checks: [], databases: [], folder: [] };
  for (const kind of KINDS) {
    for (const [index, file] of used[kind].entries()) {
      if (task.cancelled) throw new Cancelled();
      const at = `/tmp/upload-${kind}-${index}`;
      await bridge.writeFile(at, await bytesOf(file));
      uploads[kind].push({
        name: file.name,
        at,
        changed: file.blob instanceof File ? file.blob.lastModified / 1000 : undefined,
      });
    }
  }
  if (task.cancelled) throw new Cancelled();

  const channel = new BroadcastChannel(`audit ${Math.random()}`);
  channel.onmessage = ({ data }) => audit.work && update(audit, { work: { progress: data } });
  const values = used.values.split("\n").filter((line) => line.trim());
  task.inPython = true;
  try {
    await bridge.call({ do: "audit.obey", ...ownersWill() });
    /** @type {Audited} */
    const findings = await bridge.call(
      { do: "audit.read", ...uploads, values, channel: channel.name, again: !changes.logs },
      { long: true },
    );
    const { conversations } = findings;
    const open = conversations.length === 1 ? conversations[0] : !changes.logs && audit.transcript?.listed;
    const shown = open ? await opened(bridge, open.index) : {};
    update(audit, { ...NO_RESULT, inputs, findings, serial: audit.serial + 1, ...shown });
    announce(t("audit.announce", { count: conversations.reduce((sum, { flags }) => sum + flags, 0) }));
  } finally {
    task.inPython = false;
    channel.close();
  }
}

/** Python cannot be interrupted, only ended, and the findings that it held end with it. */
export function cancel() {
  reading.cancelled = true;
  audit.work = null;
  if (reading.inPython) {
    update(audit, { ...NO_RESULT, inputs: { ...audit.inputs, logs: [], sample: null } });
    restartPython();
  }
  notify({ id: "problem", text: () => t("audit.cancelled") });
}

export function close() {
  update(audit, { ...NO_RESULT, inputs: NOTHING });
  return python.ask({ do: "audit.close" }).catch(report);
}

/** @param {number} index */
export function showConversation(index) {
  audit.open = index;
  return python
    .enqueue(async (bridge) => {
      const shown = await opened(bridge, index);
      if (audit.open === index) update(audit, shown);
    })
    .catch(recover);
}

/** A conversation, with its first flag chosen unless another is. @param {Bridge} bridge @param {number} index @param {number} [n] */
async function opened(bridge, index, n) {
  /** @type {Transcript} */
  const transcript = await bridge.call({ do: "audit.show", index }, { long: true });
  const chosen = n ?? transcript.view.shown.find(({ rule, closure }) => rule === "flag" && !closure)?.n ?? 0;
  /** @type {Grounds | null} */
  const evidence = chosen ? await bridge.call({ do: "audit.evidence", index, n: chosen }) : null;
  return { open: index, transcript, chosen, evidence };
}

/** @param {number} n 0 for none */
export async function choose(n) {
  audit.chosen = n;
  const evidence = n ? await ask("evidence", { n }) : null;
  if (audit.chosen === n) audit.evidence = evidence ?? null;
}

/**
 * A command about the open conversation.
 * @template {NameIn<"audit">} N
 * @param {N} name
 * @param {Omit<Takes<`audit.${N}`>, "index">} [values]
 * @returns {Promise<Gives<`audit.${N}`> | undefined>} undefined if it fails
 */
export function ask(name, values) {
  const command = { do: `audit.${name}`, index: audit.transcript?.listed.index, ...values };
  return /** @type {Promise<any>} */ (python.ask(/** @type {Command} */ (command)).catch(recover));
}

/**
 * A command that changes the agent's panel.
 * @template {"act" | "tune" | "turn" | "office-stop"} N
 * @param {N} name
 * @param {Omit<Takes<`audit.${N}`>, "index">} [values]
 */
export async function act(name, values) {
  const listed = audit.transcript?.listed;
  const view = await ask(name, values);
  if (view && audit.transcript && audit.transcript.listed === listed)
    audit.transcript = { ...audit.transcript, view };
}

/** Another page may have ended Python. The files are still here. @param {unknown} error */
async function recover(error) {
  if (error instanceof ProblemError && error.problem.key === "error.audit-gone") await read({});
  report(error);
}
