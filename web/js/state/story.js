// Where the reader is in the story, and what they have chosen. Each screen has its own entry in the browser's history.

import { effect } from "@preact/signals";
import { reactive, update } from "../lib/reactive.js";
import { pause } from "./case/player.js";
import { between, parameter, query } from "./link.js";
import { router } from "./router.js";
import { prefer } from "./storage/preferences.js";

/** @typedef {Readonly<Record<string, string>>} Choices by the name of the screen that asked */

const CHAPTER_COUNT = 9;

export const story = reactive({
  /** Whether a first-time reader is being offered it. */
  offered: false,
  /** From 1; 0 outside the story. */
  chapter: 0,
  /** The screen's name. With none, the chapter is at its first. */
  screen: "",
  choices: /** @type {Choices} */ ({}),
});

export const currentChapterNumber = () => story.chapter;

/** Take the place from the address. Another page ends the story. @returns {() => void} what takes it again, after Back */
export function followStory() {
  /** A change made while another page is shown would rewrite the address before the router has read it. */
  let onReturn = {};
  const elsewhere = () => router.name && router.name !== "office";
  function read() {
    const chapter = parameter("chapter", between(1, CHAPTER_COUNT)) ?? 0;
    const place = { chapter, screen: history.state?.screen ?? "", choices: history.state?.choices ?? {} };
    if (elsewhere()) onReturn = place;
    else update(story, place);
    if (chapter) skipStory();
  }
  read();
  effect(() => {
    update(story, elsewhere() ? { chapter: 0, screen: "", choices: {} } : onReturn);
    onReturn = {};
  });
  return read;
}

/** @param {number} chapter @param {{screen?: string, choices?: Choices, focus?: boolean}} [how] */
export function openChapter(chapter, { screen = "", choices = {}, focus = false } = {}) {
  pause();
  history.pushState({ ...history.state, screen, choices }, "", query({ chapter: chapter || "" }));
  update(story, { chapter, screen, choices });
  skipStory();
  scrollTo(0, 0);
  if (focus) document.getElementById("main")?.focus({ preventScroll: true });
}

export function skipStory() {
  story.offered = false;
  prefer({ storySeen: true });
}

export const leaveStory = () => openChapter(0, { focus: true });
