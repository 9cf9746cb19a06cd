// The three clerks side by side. Each one's inside is a tap away.

import { useState } from "preact/hooks";
import { h } from "../../../lib/h.js";
import { t } from "../../../lib/i18n.js";
import { at } from "../../../ui/scene/backdrops.js";
import { AgentPortrait, officeAgent, owl } from "../../../ui/scene/characters.js";
import { AlarmPicture, Predictions, StressPicture } from "../../../ui/scene/insides.js";
import { svgText } from "../../../ui/scene/svg-text.js";
import { agentName } from "../../../ui/text/names.js";
import { Icon } from "../../../ui/widgets/icons.js";

/** @import { Contest, Runner } from "../../../python/story-views.js" */
/** @import { Choices } from "../../../state/story.js" */

export const CLERKS = ["levin", "bach", "hybrid"];

/** @param {Record<string, Contest>} races @param {Choices} choices */
export const betWon = (races, choices) =>
  races[choices.break].runners.some(({ agent, won }) => won && agent === choices.bet);

/** Your owl, beside the three who would replace the careless clerk. */
export const Candidates = () =>
  h(
    "svg.close-up",
    { viewBox: "0 0 300 130", "aria-hidden": "true" },
    h("rect.wall", { width: 300, height: 130, rx: 10 }),
    h(
      "g.art",
      null,
      at(42, 104, owl("watching", true)),
      CLERKS.map((name, index) => at(126 + 68 * index, 104, officeAgent(name))),
    ),
    svgText(t("story.cast.agent"), { x: 46, y: 117, width: 80, size: 13 }),
    CLERKS.map((name, index) =>
      svgText(agentName(name), { x: 126 + 68 * index, y: 117, width: 66, size: 13 }),
    ),
  );

export const LineUp = () =>
  CLERKS.map((name) =>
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
    h("p.tip", null, over && t(opened ? "story.race.close" : "story.race.open")),
  ];
}

/** @param {{runner: Runner, steps: number, frame: number, mine: boolean, opened: boolean, onTap?: () => void}} props */
function Lane({ runner: { agent, strides, outcome, won }, steps, frame, mine, opened, onTap }) {
  const stopped = frame >= strides.length - 1;
  const { held, misses } = strides[Math.min(frame, strides.length - 1)];
  const news = stopped
    ? t(`story.race.${outcome}`, { count: misses })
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
function Inside({ runner: { agent, inside } }) {
  const { stress = {}, predictions = [], idle } = inside ?? {};
  const figures = {
    held: predictions.filter(Boolean).length,
    count: predictions.length,
    turns: idle?.limit ?? 0,
  };
  return h(
    "div.inner",
    null,
    agent === "levin" && h(StressPicture, { stress, plain: true }),
    agent === "bach" && h(Predictions, { predictions }),
    agent === "hybrid" && idle && h(AlarmPicture, { idle, label: "" }),
    h("p", null, t(`story.inside.${agent}`, figures)),
  );
}
