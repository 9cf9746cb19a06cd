// The case so far, with a mark for each claim, lie, flag and act, and a handle to drag back in time.

import { useLayoutEffect, useRef } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { useWidth } from "../../lib/use-width.js";
import { downloadCase, seek } from "../../state/case/actions.js";
import { pause } from "../../state/case/player.js";
import { timeText } from "../../ui/text/sentences.js";
import { Button, Input } from "../../ui/widgets/controls.js";

/** @import { View } from "../../python/views.js" */

const LEAST_SPAN = 10; // so that the marks of a short case do not move as it grows
const MARGIN = 12; // half the handle

/** Each kind has a shape, and a place beside its tick. */
const MARKS = {
  claim: { d: "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", x: 0, y: 26 },
  lie: { d: "m0-7l7 7l-7 7l-7-7z", x: 0, y: 26 },
  flag: { d: "m0 7v-14h11l-3 4l3 4h-9v6z", x: -1, y: 9 },
  act: { d: "m0-5l5.5 10h-11z", x: -8, y: 10 },
};

/** @param {{view: View}} props */
export function Timeline({ view }) {
  const room = useWidth();
  const steady = useSteady(view);
  const { times, marks } = view.timeline;
  const last = times.length - 1;
  const span = Math.max(last, view.summary.ended ? 1 : LEAST_SPAN);
  const x = (/** @type {number} */ moment) => MARGIN + (moment / span) * (room.width - 2 * MARGIN);
  /** @param {any} event */
  const onInput = ({ target }) => {
    target.value = Math.min(target.valueAsNumber, last);
    pause();
    steady.hold(target.valueAsNumber);
    seek(target.valueAsNumber);
  };
  const here = Object.keys(MARKS).filter((kind) => marks[kind].includes(view.moment));
  const spoken = [timeText(view, view.tick), ...here.map((kind) => t(`mark.${kind}`))].join(", ");
  return h(
    "div.timeline",
    { ref: steady.ref },
    h(
      "div.track",
      { ref: room.ref },
      h(
        "svg",
        { viewBox: `0 0 ${room.width} 56`, "aria-hidden": "true" },
        h("path.rail", { d: `M${x(0)} 44H${x(span)}` }),
        h("path.run", { d: `M${x(0)} 44H${x(last)}` }),
        Object.entries(MARKS).map(([kind, mark]) =>
          h(
            "g",
            { key: kind },
            marks[kind].map((moment) =>
              h(`path.mark-${kind}`, {
                d: `M${x(moment) + mark.x} ${mark.y}${mark.d}`,
                "data-ahead": moment > view.moment || undefined,
              }),
            ),
          ),
        ),
      ),
      h(Input, {
        type: "range",
        min: 0,
        max: span,
        value: view.moment,
        onInput,
        "aria-label": t("timeline.name"),
        "aria-valuetext": spoken,
        "data-testid": "timeline",
      }),
    ),
    h(
      "p.legend",
      null,
      Object.entries(MARKS).map(([kind, { d }]) =>
        h(
          "span",
          null,
          h(
            "svg",
            { viewBox: "-8 -8 20 16", width: 18, height: 14, "aria-hidden": "true" },
            h(`path.mark-${kind}`, { d: `M0 0${d}` }),
          ),
          t(`mark.${kind}`),
        ),
      ),
    ),
    h(
      "div.row",
      null,
      h(
        "span.tip",
        { class: view.moment < last && "rewound" },
        t(view.moment === last ? "timeline.hint" : view.live ? "timeline.rewound" : "timeline.look-only"),
      ),
      h(
        Button,
        { id: "download-shown", class: "quiet", icon: "download", onClick: downloadCase },
        t("timeline.download"),
      ),
    ),
  );
}

/** What lies above the timeline grows and shrinks from moment to moment. The handle stays under the finger. @param {View} view */
function useSteady(view) {
  const ref = useRef(/** @type {any} */ (null));
  const held = useRef(/** @type {{top: number, moment: number} | null} */ (null));
  const top = () => ref.current.getBoundingClientRect().top;
  useLayoutEffect(() => {
    ref.current.style.marginTop = "";
    if (!held.current) return;
    scrollBy(0, top() - held.current.top);
    ref.current.style.marginTop = `${Math.max(held.current.top - top(), 0)}px`; // the page could scroll no further
    if (view.moment === held.current.moment) held.current = null;
  }, [view]);
  /** @param {number} moment */
  const hold = (moment) => {
    held.current = { top: top(), moment };
  };
  return { ref, hold };
}
