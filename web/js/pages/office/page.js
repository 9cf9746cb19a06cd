// The office page: the scene and the citizen's agent first, and the detail under them. The story takes its place.

import { useRef } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { useWidth } from "../../lib/use-width.js";
import { viewUnderSwitch } from "../../state/case/off-switch.js";
import { session } from "../../state/case/session.js";
import { story } from "../../state/story.js";
import { LogPanel } from "../../ui/citizen/log.js";
import { CitizenPanel } from "../../ui/citizen/panel.js";
import { Scene } from "../../ui/scene/scene.js";
import { useAnnouncements } from "./announcements.js";
import { SourceBanner } from "./banner.js";
import { ChartsPanel } from "./charts.js";
import { CaseControls } from "./controls.js";
import { InsidePanel } from "./inside.js";
import { LazyStory, StoryOffer } from "./offer.js";
import { OutcomeLine, RefusalPanel } from "./outcome.js";
import { SetupPanel } from "./setup.js";
import { Timeline } from "./timeline.js";
import { WaysBack } from "./ways-back.js";

export const OfficePage = () => (story.chapter ? h(LazyStory) : h(Office));

function Office() {
  const room = useWidth();
  useAnnouncements();
  const { record } = session;
  const view = viewUnderSwitch();
  // It stays true for the next case, or a click on a switch would move the switches.
  const begun = useRef(false);
  begun.current ||= !view.summary.blank;
  return h(
    "div.office",
    null,
    story.offered && h(StoryOffer),
    h(SourceBanner),
    h(
      "div.columns",
      null,
      h(
        "div.column",
        null,
        h(
          "section.card.stage",
          { "aria-label": t("scene.name") },
          h(
            "div.canvas",
            { ref: room.ref, tabindex: view.scene.lines.length > 20 && 0 },
            room.known && h(Scene, { view, width: room.width }),
          ),
          h("div.under", null, h(CaseControls, { view }), h(OutcomeLine, { view })),
          h(RefusalPanel, { view }),
        ),
        h(
          "div.below",
          null,
          h(
            "div.column",
            null,
            begun.current &&
              h("section.card.time", { "aria-label": t("timeline.name") }, h(Timeline, { view })),
            h(SetupPanel, { view }),
          ),
          h(LogPanel, { view }),
        ),
        h(InsidePanel, { view }),
      ),
      h(
        "div.column.side",
        null,
        h(CitizenPanel, { view }, h(WaysBack, { view })),
        (begun.current || Boolean(record?.history.length)) && h(ChartsPanel, { view }),
      ),
    ),
  );
}
