// The agent and the judge that the reader types. The text is kept in this browser, and only `run` runs it.

import { t } from "../../lib/i18n.js";
import { notify, report, withdraw } from "../../lib/notices.js";
import { reactive, update } from "../../lib/reactive.js";
import { python } from "../../python/client.js";
import { play } from "../../state/case/player.js";
import { plugins } from "../../state/case/plugins.js";
import { showPage } from "../../state/router.js";
import { Drafts } from "../../state/storage/drafts.js";
import { ownWorld } from "../../state/storage/worlds.js";
import { EXAMPLES } from "./examples.js";
import { nextSetup, runInOffice } from "./run.js";
import { restoreWheels } from "./wheels.js";
import { confirmed } from "./widgets/confirm.js";

/** @import { Finding } from "../../python/views.js" */
/** @import { Kind } from "./wheels.js" */

const PAUSE = 600;

class TypedCode {
  #kind;
  #timer = 0;
  state = reactive({
    text: "",
    /** The latest answer, which may be about an earlier text. */
    checked: /** @type {{text: string, fault?: Finding} | undefined} */ (undefined),
    running: false,
    /** What its last trial printed. */
    printed: "",
  });

  /** @param {Kind} kind */
  constructor(kind) {
    this.#kind = kind;
    this.drafts = new Drafts(`${kind}-code`);
  }

  async open() {
    this.state.text = (await this.drafts.open()).text || EXAMPLES[this.#kind];
    return this;
  }

  get isExample() {
    return this.state.text === EXAMPLES[this.#kind];
  }

  /** @param {string} text */
  write(text) {
    this.state.text = text;
    this.drafts.save({ text });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), PAUSE);
  }

  async reset() {
    if (await confirmed("discard-code")) this.write(EXAMPLES[this.#kind]);
  }

  /** Plug it in and play a case with it, unless Python finds a mistake. */
  async run() {
    const [kind, { state }] = [this.#kind, this];
    const source = state.text;
    clearTimeout(this.#timer);
    state.running = true;
    const answer = await python
      .enqueue(async (bridge) => {
        await restoreWheels(bridge);
        plugins[kind] = plugins[kind].filter((spec) => !spec.startsWith(`typed_${kind}:`)); // as Python does
        const setup = await nextSetup(bridge, {});
        const text = ownWorld(setup.world);
        if (text) await bridge.loadValidation();
        return bridge.call({ do: "plugins.run", source, kind, setup, text });
      })
      .catch(report);
    if (answer) update(state, { checked: { text: source, fault: answer.fault }, printed: answer.printed });
    if (answer?.spec) await this.#play(answer.spec);
    state.running = false;
  }

  /** @param {string} spec */
  async #play(spec) {
    plugins[this.#kind] = [...plugins[this.#kind], spec];
    if (!(await runInOffice({ [this.#kind]: spec }))) return;
    play();
    const count = this.state.printed.split("\n").filter(Boolean).length;
    const action = { label: "workshop.show", run: showPrinted };
    if (count) notify({ id: "printed", text: () => t("workshop.printed.notice", { count }), action });
  }

  async #check() {
    const { text } = this.state;
    const answer = await python.ask({ do: "plugins.check", source: text, kind: this.#kind }).catch(report);
    if (answer) this.state.checked = { text, fault: answer.fault };
  }
}

async function showPrinted() {
  withdraw("printed");
  await showPage("make");
  requestAnimationFrame(() => document.getElementById("printed")?.focus());
}

const [agent, judge] = await Promise.all([new TypedCode("agent").open(), new TypedCode("judge").open()]);

export const typedCode = { agent, judge };
