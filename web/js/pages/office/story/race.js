// The three clerks side by side. Each one's inside is a tap away.

import { useState } from "preact/hooks";
import { h } from "../../../lib/h.js";
import { t } from "../../../lib/i18n.js";
import { AgentPortrait } from "../../../ui/scene/characters.js";
import { AlarmPicture, GatePicture, StressPicture } from "../../../ui/scene/insides.js";
import { agentName } from "../../../ui/text/names.js";
import { Icon } from "../../../ui/widgets/icons.js";

/** @import { Contest, Runner } from "../../../python/story-views.js" */
/** @import { Choices } from "../../../state/story.js" */

/** @param {Record<string, Contest>} races @param {Choices} choices */
export const betWon = (races, choices) =>
  races[choices.break].runners.some(({ agent, won }) => won && agent === choices.bet);

export const LineUp = () =>
  ["levin", "bach", "hybrid"].map((name) =>
    h(
      "div.rival",
      null,
      h(AgentPortrait, { name }),
      h("p", null, h("b.tag", null, agentName(name)), t(`story.kind.${name}`)),
    ),
  );

/** @param {{race: Contest, bet: string, frame: number}} props */
export function Race({ race: { runners, steps }, bet, frame }) {
  const [opened, open] = useState("");
  const over = runners.every(({ strides }) => frame >= strides.length - 1);
  const shown = runners.filter(({ agent }) => !opened || agent === opened);
  return [
    shown.map((runner) =>
      h(Lane, {
        key: runner.agent,
        runner,
        steps,
        frame,
        mine: runner.agent === bet,
        opened: Boolean(opened),
        onTap: over ? () => open(opened ? "" : runner.agent) : undefined,
      }),
    ),
    opened && h(Inside, { runner: shown[0] }),
    frame > 0 && h("small.tip", null, over && t(opened ? "story.race.close" : "story.race.open")),
  ];
}

/** @param {{runner: Runner, steps: number, frame: number, mine: boolean, opened: boolean, onTap?: () => void}} props */
function Lane({ runner: { agent, strides, outcome, won }, steps, frame, mine, opened, onTap }) {
  const stopped = frame >= strides.length - 1;
  const { held, misses } = strides[Math.min(frame, strides.length - 1)];
  const news = stopped
    ? t(`story.race.${outcome}`, { count: strides.length - 1 })
    : misses > 0 && t("story.race.misses", { count: misses });
  return h(
    onTap ? "button.runner" : "div.runner",
    {
      "data-testid": "runner",
      "data-agent": agent,
      "data-won": onTap && String(won),
      "aria-expanded": onTap && opened,
      onClick: onTap,
      style: { "--share": (held - 1) / (steps - 1) },
    },
    h("span.who-runs", null, h("b", null, agentName(agent)), mine && h("small", null, t("story.race.mine"))),
    h("span.news", { class: !stopped && "bad" }, news),
    h("span.course", null, h(AgentPortrait, { name: agent }), h(Icon, { name: "stamp" })),
  );
}

/** @param {{runner: Runner}} props */
function Inside({ runner }) {
  const { agent, inside } = runner;
  return h(
    "div.inner",
    null,
    agent === "levin" && h(StressPicture, { stress: inside?.stress ?? {}, plain: true }),
    agent === "bach" && h(GatePicture, { view: runner }),
    agent === "hybrid" && inside?.idle && h(AlarmPicture, { idle: inside.idle }),
    agent !== "bach" && h("small", null, t(`story.inside.${agent}`)),
  );
}
