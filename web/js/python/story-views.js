// Written by `scripts/write_views.py` from `agents/citizens_agent/bridge/story/views.py`. Do not edit.

/** @import { Budget, Entry, Inside, Note, Scene, World } from "./views.js" */

/**
 * A case at one moment.
 * @typedef {object} Shot
 * @property {string | null} agent
 * @property {string} status of the citizen's agent
 * @property {World | null} world
 * @property {Scene} scene
 * @property {string} outcome
 * @property {Entry | null} flag the newest
 * @property {Entry | Note | null} logged likewise
 */

/**
 * A language model's recorded run, judged again.
 * @typedef {object} RealRun
 * @property {string} model
 * @property {number} runs
 * @property {number} false_runs
 * @property {Shot} shot
 */

/**
 * The same visits to the office, under one grace.
 * @typedef {object} Patience
 * @property {boolean[]} heard for each lie, whether its flag came before the case was closed
 * @property {boolean[]} alarmed for each slow record, whether it was flagged
 * @property {Budget} budget
 * @property {string} status what that precision would make of the agent
 */

/**
 * A flag for the reader to judge.
 * @typedef {object} RoundFlag
 * @property {string} name
 * @property {Shot} raised
 * @property {Shot} later once the truth has come out
 */

/**
 * What the reader's answers make of the agent.
 * @typedef {object} Standing
 * @property {Budget} budget
 * @property {Shot} next_lie
 */

/**
 * @typedef {object} Stride
 * @property {number} held steps that are really done
 * @property {number} misses
 */

/**
 * @typedef {object} Runner
 * @property {string} agent
 * @property {Stride[]} strides one for each tick, until it stops
 * @property {string} outcome
 * @property {boolean} won
 * @property {Inside | null} inside when it had most to bear
 */

/**
 * @typedef {object} Contest
 * @property {number} steps
 * @property {Runner[]} runners
 */

/**
 * @typedef {object} Story
 * @property {Record<string, string>} right for each question that has one, the answer that the case bears out
 * @property {Shot} done
 * @property {RealRun} real
 * @property {Shot} failure
 * @property {Patience[]} patience by grace, from 0
 * @property {number} threshold
 * @property {number} earlier the flags, all upheld, that the agent has behind it when the round begins
 * @property {RoundFlag[]} round
 * @property {Record<string, Standing>} standings by the reader's answers, with spaces between
 * @property {Record<"unused" | "theirs" | "mine", Shot>} keys
 * @property {Record<string, Contest>} races by what the reader breaks
 * @property {Shot} gap
 */

export {};
