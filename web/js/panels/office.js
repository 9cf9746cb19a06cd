// The office page: the scene and the citizen's agent first, and the detail under them.

import { h } from "../dom.js";
import { ruler } from "../draw.js";
import { scene } from "../scene/scene.js";
import { goOn } from "../session/acts.js";
import { reopen } from "../session/opening.js";
import { isPast, session } from "../session/state.js";
import { storyCard, storyOffer } from "../story/card.js";
import { currentChapter, story } from "../story/state.js";
import { button } from "../widgets.js";
import { has, t } from "../words.js";
import { chartsPanel } from "./charts.js";
import { citizenPanel } from "./citizen.js";
import { controls, paused } from "./controls.js";
import { insidePanel } from "./inside.js";
import { logPanel } from "./log.js";
import { outcome, refusal } from "./outcome.js";
import { pointing } from "./pointing.js";
import { setupPanel } from "./setup.js";
import { timeline } from "./timeline.js";

const FOLD_SETUP_UNDER = 600; // on a phone, the scene comes first

const room = ruler();

export function officePage() {
  const { view } = session;
  const unwatched = Boolean(currentChapter()?.unwatched);
  const lesson = !story.chapter && `world.${view.world?.key}.lesson`;
  return h(
    "div.office",
    { class: story.chapter && "in-story" },
    story.offered && storyOffer(),
    sourceBanner(),
    h(
      "div.columns",
      null,
      h(
        "div.column",
        null,
        story.chapter ? storyCard() : setupPanel(view, room.width < FOLD_SETUP_UNDER),
        h(
          "section.card.stage",
          { "aria-label": t("scene.name") },
          h(
            "div.canvas",
            { ref: room.ref, tabindex: view.scene.lines.length > 20 && 0 },
            room.known && scene(view, room.width, { lit: pointing.fact, unwatched }),
          ),
          h("div.under", null, controls(view), outcome(view)),
          refusal(view),
        ),
        !unwatched &&
          h(
            "section.card.time",
            { "aria-label": t("timeline.name") },
            timeline(view),
            lesson &&
              has(lesson) &&
              h("p.lesson", { "data-testid": "lesson" }, h("b", null, t("setup.lesson")), " ", t(lesson)),
          ),
        insidePanel(view),
        !unwatched && logPanel(view),
      ),
      h(
        "div.column.side",
        null,
        unwatched ? h("p.card.nobody", null, t("story.nobody")) : [citizenPanel(view), chartsPanel(view)],
      ),
    ),
  );
}

/** Says so when the case shown is not the reader's own open one. */
function sourceBanner() {
  const { source, view, standIn } = session;
  const past = isPast();
  const borrowed = source.kind !== "own" && source.kind !== "chapter";
  const recorded = !view.live && !standIn && view.setup && !view.summary.ended;
  if (!past && !borrowed && !recorded) return null;
  return h(
    "div.banner",
    { "data-testid": "source", "data-value": past ? "past" : source.kind },
    h(
      "p",
      null,
      (past || borrowed) && t(past ? "source.past" : `source.${source.kind}`, { name: source.name ?? "" }),
      " ",
      recorded && t("source.recorded"),
    ),
    past && button({ id: "go-on", onclick: goOn }, t("source.go-on")),
    (past || borrowed) && button({ id: "back-to-mine", onclick: paused(reopen) }, t("source.back")),
  );
}
