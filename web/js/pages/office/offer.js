// The way into the story, which loads only when it is offered or opened.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { whileBusy } from "../../lib/busy.js";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { report } from "../../lib/notices.js";
import { ProblemError } from "../../lib/problem.js";
import { address, site } from "../../python/runtime/site.js";
import { withPart } from "../../state/parts.js";
import { leaveStory, openChapter, skipStory } from "../../state/story.js";
import { OwlPortrait } from "../../ui/scene/characters.js";
import { Button } from "../../ui/widgets/controls.js";

/** @import { Child } from "../../lib/h.js" */

const loaded = signal(/** @type {(() => Child) | null} */ (null));

async function load() {
  if (loaded.peek()) return;
  const reading = fetch(address(`${site.app}parts/story/cases.json`)).then((response) => response.json());
  const [{ Story }, cases] = await Promise.all([withPart("story", import("./story/story.js")), reading]);
  loaded.value ??= () => h(Story, { cases });
}

/** So that the first choice can be made as soon as anything is drawn. If this fails, `LazyStory` tries again and says so. */
export const preloadStory = () => load().catch(() => {});

export function StoryOffer() {
  return h(
    "section.offer",
    { "aria-label": t("header.story"), "data-testid": "story-offer" },
    h(OwlPortrait, { status: "watching" }),
    h("p", null, h("b", null, t("story.question")), t("story.pitch")),
    h(
      "div.row",
      null,
      h(
        Button,
        { id: "story-start", class: "primary", icon: "book", onClick: () => openChapter(1, { focus: true }) },
        t("story.start"),
      ),
      h(Button, { id: "story-skip", class: "quiet", onClick: skipStory }, t("story.skip")),
    ),
  );
}

export function LazyStory() {
  useEffect(() => {
    whileBusy(load()).catch(() => {
      leaveStory();
      report(new ProblemError({ key: "error.part-missing" }));
    });
  }, []);
  return loaded.value && h(loaded.value);
}
