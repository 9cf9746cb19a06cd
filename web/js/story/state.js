// Where the reader is in the story.

import { redraw } from "../draw.js";
import { prefer } from "../record/preferences.js";
import { opener } from "../recording.js";
import { openBorrowed, reopen } from "../session/opening.js";
import { pause } from "../session/player.js";
import { session } from "../session/state.js";
import { CHAPTERS } from "./chapters.js";

export const story = {
  /** Whether a first-time reader is being offered it. */
  offered: false,
  /** @type {any} Python's answer to this chapter's question */
  answer: null,
  /** The chapter whose case is shown, from 1; 0 outside the story. */
  get chapter() {
    return session.source.kind === "chapter" ? Number(session.source.name) : 0;
  },
};

/** @returns {import("./chapters.js").Chapter | undefined} */
export const currentChapter = () => CHAPTERS[story.chapter - 1];

/** @param {number} number @param {{focus?: boolean}} [how] */
export async function openChapter(number, { focus = false } = {}) {
  const { world = opener().setup.world, agent, switches, settings, ticks } = CHAPTERS[number - 1];
  const early = session.standIn;
  skipStory();
  pause();
  story.answer = null;
  const opening = openBorrowed(
    { kind: "chapter", name: number },
    { ...opener().setup, world, agent, switches },
    { settings, ticks },
  );
  if (!early) await opening; // before Python has started, the chapter is drawn at once from the recording
  if (focus) setTimeout(() => document.getElementById("story-title")?.focus({ preventScroll: true }));
  return opening;
}

export function skipStory() {
  story.offered = false;
  prefer({ storySeen: true });
  redraw();
}

export async function leaveStory() {
  pause();
  await reopen();
  scrollTo(0, 0);
  document.getElementById("main")?.focus({ preventScroll: true });
}
