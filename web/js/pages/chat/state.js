// The citizen's own case. Python holds it; this side holds what is being typed, and sends the commands.

import { MB } from "../../lib/files.js";
import { report, withdraw } from "../../lib/notices.js";
import { ProblemError } from "../../lib/problem.js";
import { reactive, update } from "../../lib/reactive.js";
import { python } from "../../python/client.js";
import { callWithRecord } from "../../state/case/record.js";
import { today } from "./text.js";

/** @import { Desk } from "../../python/chat-views.js" */
/** @import { Bridge, Command, NameIn, Takes } from "../../python/client.js" */

const FILE_LIMIT = 20 * MB;
const UPLOAD = "/tmp/chat-upload";

export const chat = reactive({
  /** Null until Python has answered. */
  desk: /** @type {Desk | null} */ (null),
  text: "",
  /** The reader's answers to `questions`. */
  day: "",
  office: "",
  questions: /** @type {Desk["questions"]} */ (null),
  /** Whether a chat is being read. */
  reading: false,
  /** The file that is being read. */
  work: /** @type {{name: string, progress: number, cancelled?: boolean} | null} */ (null),
  /** The number of the promise that is being corrected; 0 for none. */
  correcting: 0,
  /** The reader's own version of the message to the office. */
  message: /** @type {string | null} */ (null),
});

/** @template T @param {(bridge: Bridge) => Promise<T>} work @returns {Promise<T | undefined>} undefined if it failed, with a notice */
export function task(work) {
  return python
    .enqueue(async (bridge) => {
      await bridge.load("chat");
      return work(bridge);
    })
    .catch((error) => {
      report(error);
      if (error instanceof ProblemError && error.problem.key === "error.chat-gone") send("show");
      return undefined;
    });
}

/**
 * A command that answers with the whole view.
 * @template {NameIn<"chat">} N
 * @param {N} name
 * @param {Omit<Takes<`chat.${N}`>, "today">} [values] read when its turn comes
 */
export function send(name, values) {
  return task(async (bridge) => {
    const command = /** @type {Command} */ ({ do: `chat.${name}`, today: today(), ...values });
    const desk = /** @type {Desk} */ (await callWithRecord(bridge, command));
    const isOther = desk.case?.id !== chat.desk?.case?.id;
    update(chat, { desk, ...(isOther && { correcting: 0, message: null }) });
    return desk;
  });
}

/** @param {string} text */
export function setText(text) {
  update(chat, { text, questions: null, day: "", office: "" });
}

/** Read what is in the box, unless Python must first ask something. */
export async function readChat(example = false) {
  if (chat.reading) return;
  chat.reading = true;
  const desk = await send("read", { text: chat.text, day: chat.day, office: chat.office, example });
  update(chat, { reading: false, ...(desk && { questions: desk.questions }) });
  if (desk?.case) showTop();
}

/** @template {NameIn<"chat">} N @param {N} name @param {Omit<Takes<`chat.${N}`>, "today">} [values] read when its turn comes */
export async function switchCase(name, values) {
  if (!(await send(name, values))) return;
  setText(chat.text); // so that its questions are asked again
  showTop();
}

/** Put the chat that a file holds into the box. What was typed there stays. @param {File} file */
export async function openChatFile(file) {
  const found = await task(async (bridge) => {
    await receive(bridge, file, true);
    return bridge.call({ do: "chat.text" });
  });
  if (found) setText([chat.text.trim(), found.text].filter(Boolean).join("\n\n"));
}

/** One after another, so that a bad file costs only itself. @param {File[]} files */
export async function addRecords(files) {
  withdraw("problem");
  for (const file of files) {
    await inTurn(file.name, async () => {
      const name = await task((bridge) => receive(bridge, file, false));
      if (name) await readInSteps(name, {});
    });
  }
}

/** @param {string} name @param {Record<string, string> | null} answers null takes them all back */
export const answerAbout = (name, answers) => inTurn(name, () => readInSteps(name, answers));

export function cancelReading() {
  if (chat.work) chat.work = { ...chat.work, cancelled: true };
}

let turn = Promise.resolve();

/** Python reads one file at a time. @param {string} name @param {() => Promise<void>} work */
function inTurn(name, work) {
  turn = turn.then(async () => {
    chat.work = { name, progress: 0 };
    await work();
    chat.work = null;
  });
  return turn;
}

/** @param {string} name @param {Record<string, string> | null} answers */
async function readInSteps(name, answers) {
  while (!chat.work?.cancelled) {
    const step = await task((bridge) => bridge.call({ do: "chat.read-file", name, answers }, { long: true }));
    if (!step) return;
    if (step.result) return void (await send("save"));
    chat.work = { ...chat.work, name, progress: step.progress };
  }
}

/**
 * Hand a file to Python, and load the library of its format.
 * @param {Bridge} bridge @param {File} file @param {boolean} isChat
 * @returns {Promise<string>} the name that it goes by
 */
async function receive(bridge, file, isChat) {
  if (file.size > FILE_LIMIT)
    throw new ProblemError({ key: "error.too-large", file: file.name, values: { limit: FILE_LIMIT / MB } });
  const bytes = await file.arrayBuffer().catch((error) => {
    throw new ProblemError({ key: "error.cannot-read", file: file.name, values: { detail: error.name } });
  });
  await bridge.writeFile(UPLOAD, new Uint8Array(bytes));
  const { name, format } = await bridge.call({
    do: "chat.receive",
    name: file.name,
    at: UPLOAD,
    is_chat: isChat,
  });
  await bridge.load(`chat-${format}`);
  return name;
}

function showTop() {
  scrollTo(0, 0);
  document.getElementById("main")?.focus({ preventScroll: true });
}
