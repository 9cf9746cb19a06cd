// The bridge's client. Python does one task at a time; a task that comes before Python has started waits
// its turn, so no click is lost.

import { whileBusy } from "../lib/busy.js";
import { Cancelled, ProblemError } from "../lib/problem.js";
import { reactive, update } from "../lib/reactive.js";
import { startPython } from "./runtime/python.js";

/** @import { Python } from "./runtime/python.js" */

/** @import { Commands } from "./commands.js" */

/** @typedef {keyof Commands} Name */
/** @template {Name} N @typedef {Commands[N]["takes"]} Takes */
/** @template {Name} N @typedef {Commands[N]["gives"]} Gives */
/**
 * @template {Name} [N=Name]
 * @template {string} [Added=never] the arguments that whoever is handed the command will add
 * @typedef {{[Each in N]: {do: Each} & Omit<Takes<Each>, Added>}[N]} Command
 */
/** The commands of one group, without its name. @template {string} Group @typedef {{[N in Name]: N extends `${Group}.${infer Short}` ? Short : never}[Name]} NameIn */

/**
 * What a task is handed.
 * @typedef {object} Bridge
 * @property {<N extends Name>(command: {do: N} & Command<N>, options?: {long?: boolean}) => Promise<Gives<N>>} call throws a ProblemError.
 *   `long`: the caller itself shows the progress, and a way to cancel
 * @property {Python["load"]} load
 * @property {Python["writeFile"]} writeFile
 * @property {() => Promise<void>} loadValidation call this before Python reads anything of a user's
 * @property {Python["installWheel"]} installWheel
 */

const SLOW_AFTER = 3000;
const PROGRESS_STEP = 0.04;

class Client {
  status = reactive({
    state: /** @type {"idle" | "loading" | "ready" | "failed"} */ ("idle"),
    progress: 0,
    /** How many tasks are running or waiting. */
    tasks: 0,
    /** One command has run so long that the reader is offered a way to end it. */
    slow: false,
  });
  /** @type {Python | undefined} */
  #python;
  /** @type {PromiseWithResolvers<Python>} */
  #started = Promise.withResolvers();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** Start Python, or try again after a failure. @param {Promise<unknown>} [first] what goes before the downloads */
  async start(first) {
    const { status } = this;
    update(status, { state: "loading", progress: 0 });
    if (first) await first;
    try {
      this.#python = await startPython((share) => {
        if (share - status.progress >= PROGRESS_STEP) status.progress = share;
      });
      status.state = "ready";
      this.#started.resolve(this.#python);
    } catch (error) {
      console.warn(error);
      status.state = "failed";
    }
  }

  /** End Python, whatever it is doing, with the tasks that wait, and start it afresh. */
  restart() {
    this.#started = Promise.withResolvers();
    this.#python?.terminate();
    this.start();
  }

  /** @template T @param {(bridge: Bridge) => Promise<T>} task @returns {Promise<T>} */
  enqueue(task) {
    const started = this.#started;
    this.status.tasks += 1;
    const done = this.#queue
      .then(async () => task(this.#bridgeTo(await started.promise)))
      .catch((error) => {
        throw started === this.#started ? error : new Cancelled();
      })
      .finally(() => {
        this.status.tasks -= 1;
      });
    this.#queue = done.catch(() => {});
    return whileBusy(done);
  }

  /**
   * One command as a task of its own.
   * @template {Name} N
   * @param {{do: N} & Command<N>} command
   * @param {{validate?: boolean}} [options] `validate`: the command reads something of a user's
   */
  ask(command, { validate = false } = {}) {
    return this.enqueue(async (bridge) => {
      if (validate) await bridge.loadValidation();
      return bridge.call(command);
    });
  }

  /** @param {Python} worker @returns {Bridge} */
  #bridgeTo(worker) {
    /** @type {Python["load"]} */
    const load = (pack) =>
      worker.load(pack).catch(() => {
        throw new ProblemError({ key: "error.part-missing" });
      });
    return {
      installWheel: worker.installWheel,
      writeFile: worker.writeFile,
      load,
      loadValidation: () => load("validation"),
      call: async (command, { long = false } = {}) => {
        const timer = setTimeout(() => update(this.status, { slow: !long }), SLOW_AFTER);
        const answer = await worker.call(command).finally(() => {
          clearTimeout(timer);
          this.status.slow = false;
        });
        if (answer.problem) throw new ProblemError(answer.problem);
        return answer;
      },
    };
  }
}

export const python = new Client();
