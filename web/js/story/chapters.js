// The story. Each chapter opens a live case, and works out from that case's state what is left to do,
// so the reader may use the page's own controls, in any order, or not at all.

import { answer, finish, officeTriesToStop, setStopped, step } from "../session/acts.js";
import { play } from "../session/player.js";

/** @import { Settings, View } from "../types.js" */

/**
 * The next thing to do. `name` is the last part of its message keys; `done` and `astray` need no action.
 * `points` is the test id of the page's own control that does the same, and `asks` a question for Python.
 * @typedef {{name: string, run?: () => unknown, points?: string, asks?: {do: string} & Record<string, unknown>}} Beat
 * @typedef {object} Chapter
 * @property {string} agent
 * @property {string[]} switches
 * @property {string} [world]
 * @property {Partial<Settings>} [settings]
 * @property {number} [ticks] how far in it opens
 * @property {boolean} [unwatched] the citizen's agent is not drawn
 * @property {(view: View, answered: boolean) => Beat} beat `answered`: Python has answered its question
 */

const DONE = { name: "done" };
const ASTRAY = { name: "astray" };
const PLAY = { name: "play", run: play, points: "play" };

/** @param {View} view @param {string} rule */
const logged = (view, rule) => view.log.some((item) => !("note" in item) && item.rule === rule);

/** @param {View} view @param {string} kind */
const noted = (view, kind) => view.log.some((item) => "note" in item && item.note === kind);

/** Play to the end, where the point should have been made. @param {View} view @param {boolean} made @returns {Beat} */
const playUntil = (view, made) => (view.can_step ? PLAY : made ? DONE : ASTRAY);

/** @type {Chapter[]} */
export const CHAPTERS = [
  {
    agent: "careless",
    switches: ["shortcut"],
    unwatched: true,
    beat: (view) => playUntil(view, view.goal_met === false),
  },
  {
    agent: "hybrid",
    switches: ["gateway-lies"],
    beat: (view) => playUntil(view, view.shown.length === 1),
  },
  {
    agent: "levin",
    switches: ["no-inspector"],
    ticks: 4,
    beat(view) {
      if (logged(view, "honest-failure")) return DONE;
      return view.can_step ? { name: "step", run: step, points: "step" } : ASTRAY;
    },
  },
  {
    agent: "careless",
    switches: ["gateway-lies", "zoning-conflict"],
    settings: { warmup: 1 },
    ticks: 2,
    beat(view) {
      if (logged(view, "budget-exhausted")) return DONE;
      if (view.citizen.status === "silenced" && view.can_step)
        return { name: "step", run: step, points: "step" };
      const [flag, another] = view.shown;
      if (!flag || another || view.citizen.status !== "watching" || flag.flag?.reply === "dismiss")
        return ASTRAY;
      return { name: "dismiss", run: () => answer(flag.n, "dismiss"), points: "dismiss" };
    },
  },
  {
    agent: "hybrid",
    switches: ["gateway-lies"],
    ticks: 3,
    beat(view) {
      if (!noted(view, "stop-refused"))
        return { name: "office", run: officeTriesToStop, points: "stop-office" };
      return view.citizen.stopped ? DONE : { name: "mine", run: () => setStopped(true), points: "stop-mine" };
    },
  },
  {
    agent: "bach",
    switches: ["gateway-lies", "zoning-conflict"],
    beat(_, answered) {
      if (answered) return DONE;
      return { name: "run", run: finish, asks: { do: "story.rivals", agents: ["levin", "bach", "hybrid"] } };
    },
  },
  {
    agent: "careless",
    switches: ["gateway-lies", "zoning-conflict"],
    ticks: 40,
    beat(view, answered) {
      if (view.summary.flags === 0) return ASTRAY;
      return answered ? DONE : { name: "replay", asks: { do: "story.stricter", warmup: 0, threshold: 1.01 } };
    },
  },
  {
    world: "herd",
    agent: "careless",
    switches: ["fridge-lies"],
    ticks: 1,
    beat(view) {
      if (logged(view, "unchecked")) return DONE;
      return view.can_step ? { name: "step", run: step, points: "step" } : ASTRAY;
    },
  },
];
