// The story: one picture, a sentence or two, and a choice. `screens.js` has the script.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { h } from "../../../lib/h.js";
import { has, language, t } from "../../../lib/i18n.js";
import { site } from "../../../python/runtime/site.js";
import { switchLanguage } from "../../../state/language.js";
import { leaveStory, openChapter, story } from "../../../state/story.js";
import { Button, Select } from "../../../ui/widgets/controls.js";
import { Icon } from "../../../ui/widgets/icons.js";
import { SCREENS } from "./screens.js";

/** @import { Story as Cases } from "../../../python/story-views.js" */
/** @import { Choices } from "../../../state/story.js" */
/** @import { Screen, Telling, Way } from "./screens.js" */

const FRAME_TIME = 380;
const DOUBLE_TAP = 400;

/** The screens that these choices open. @param {Choices} choices */
const reachable = (choices) => SCREENS.filter(({ needs = [] }) => needs.every((name) => name in choices));

/** @param {Screen} from @param {1 | -1} step @param {Choices} choices */
function move(from, step, choices) {
  const screens = reachable(choices);
  const { chapter, name } = screens[screens.indexOf(from) + step];
  openChapter(chapter, { screen: name, choices });
}

/** @param {{cases: Cases}} props */
export function Story({ cases }) {
  const { chapter, choices } = story;
  const here = reachable(choices).filter((screen) => screen.chapter === chapter);
  const screen = here.find(({ name }) => name === story.screen) ?? here[0];
  const { frame, playing, settled } = usePlaying(screen.name, screen.frames?.(cases, choices) ?? 1);
  const card = useFocusOnButton(screen.name);
  return h(
    "section.story",
    {
      ref: card,
      "aria-labelledby": "story-title",
      "data-testid": "chapter",
      "data-value": chapter,
      "data-screen": screen.name,
      "data-state": playing ? "playing" : "still",
    },
    h(Heading, { screen }),
    h("div.picture.scene", { key: screen.name }, screen.draw(cases, choices, frame)),
    h(Narration, playing ? { text: t("story.playing") } : screen.tell(cases, choices)),
    h(
      "div.ways",
      null,
      waysOn(screen, cases).map(({ label, hint, act, choice, minor, icon }, index) =>
        h(
          Button,
          {
            key: index,
            id: index === 0 ? "story-do" : "story-other",
            class: minor ? "minor" : "primary",
            "data-choice": choice,
            icon,
            off: !settled,
            onClick: act,
          },
          label,
          hint && h("small", null, hint),
        ),
      ),
    ),
  );
}

/** @param {Screen} screen @param {Cases} cases @returns {Way[]} */
function waysOn(screen, cases) {
  const { name, options, words = name } = screen;
  const onward = {
    label: t(has(`story.${words}.do`) ? `story.${words}.do` : "story.next"),
    act: () => move(screen, 1, story.choices),
  };
  if (!options) return screen.ways?.(onward, cases, story.choices) ?? [onward];
  return options.map((choice) => ({
    choice,
    label: t(`story.${words}.${choice}`),
    hint: has(`story.${words}.${choice}.hint`) ? t(`story.${words}.${choice}.hint`) : undefined,
    act: () => move(screen, 1, { ...story.choices, [name]: choice }),
  }));
}

/** @param {Telling} props */
function Narration({ text, lead, right }) {
  return h(
    "p.narration",
    { "aria-live": "polite", "data-testid": "narration", "data-right": right?.toString() },
    lead && [h("b", null, right !== undefined && h(Icon, { name: right ? "check" : "close" }), lead), " "],
    text,
  );
}

/** @param {{screen: Screen}} props */
function Heading({ screen }) {
  const place = SCREENS.indexOf(screen);
  /** @param {string} name @param {string} icon @param {() => unknown} onClick @param {boolean} [off] */
  const button = (name, icon, onClick, off) => {
    const label = t(`story.${name}`);
    return h(Button, {
      id: `story-${name}`,
      class: `quiet ${name}`,
      icon,
      "aria-label": label,
      title: label,
      off,
      onClick,
    });
  };
  return h(
    "div.heading",
    { style: { "--share": `${(100 * (place + 1)) / SCREENS.length}%` } },
    button("back", "onward", () => move(screen, -1, story.choices), place === 0),
    h("h2", { id: "story-title" }, t(`story.${screen.chapter}.title`)),
    h(Select, {
      id: "story-language",
      "aria-label": t("header.language"),
      value: language(),
      options: Object.entries(site.languages),
      onChange: switchLanguage,
    }),
    button("leave", "close", leaveStory),
  );
}

/**
 * Which of a screen's frames to draw. It is `settled` once they have played, and a second tap can no longer be
 * part of the one that brought the reader here.
 * @param {string} name of the screen
 * @param {number} count of its frames
 */
function usePlaying(name, count) {
  const first = matchMedia("(prefers-reduced-motion: reduce)").matches ? count - 1 : 0;
  const [kept, keep] = useState({ name, frame: first, settled: name === SCREENS[0].name });
  const now = kept.name === name ? kept : { name, frame: first, settled: false };
  const playing = now.frame < count - 1;
  useEffect(() => {
    if (now.settled) return;
    keep(now);
    const next = playing ? { ...now, frame: now.frame + 1 } : { ...now, settled: true };
    const timer = setTimeout(() => keep(next), playing ? FRAME_TIME : DOUBLE_TAP);
    return () => clearTimeout(timer);
  }, [name, now.frame]);
  return { ...now, playing };
}

/** The button that had the focus may be gone from the next screen. @param {string} screen */
function useFocusOnButton(screen) {
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const { activeElement } = document;
    if (activeElement === document.body || activeElement?.id === "main")
      card.current
        ?.querySelector(/** @type {"button"} */ ("[data-testid=story-do]"))
        ?.focus({ preventScroll: true });
  }, [screen]);
  return card;
}
