// The citizen's agent: its flags, its right to interrupt, and its off switch.

import { useContext, useEffect, useState } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { OwlPortrait } from "../scene/characters.js";
import { claimName, factName, toolName } from "../text/names.js";
import { noteSentence, timeText } from "../text/sentences.js";
import { Button } from "../widgets/controls.js";
import { Fold } from "../widgets/fold.js";
import { Icon } from "../widgets/icons.js";
import { hasFigures, Meters, SettingFields, Voice } from "./budget.js";
import { EntryItem, entryKey } from "./entry.js";
import { PanelHost } from "./host.js";
import { Pager } from "./pager.js";

/** @import { Child } from "../../lib/h.js" */
/** @import { Account, Note, View } from "../../python/views.js" */

const DOUBLE_CLICK = 500; // milliseconds

/** Its children go under the flags. @param {{view: View, children?: Child}} props */
export function CitizenPanel({ view, children }) {
  const { status } = view.citizen;
  return h(
    "section.card.citizen",
    { "aria-labelledby": "citizen-title", "data-status": status },
    h(Who, { status }),
    view.moment < view.timeline.times.length - 1 &&
      h(
        "p.aside",
        { "data-testid": "as-it-was" },
        h(Icon, { name: "clock" }),
        t("citizen.as-it-was", { time: timeText(view, view.tick) }),
      ),
    h(Flags, { view }),
    children,
    h(Meters, { view }),
    view.citizen.per_check && !view.citizen.stopped
      ? h("p.voice", null, t("account.per-check"))
      : hasVoiceLine(view.citizen) && h(Voice, { citizen: view.citizen }),
    view.citizen.accounts.map((account) => h(AccountLine, { key: account.check, account })),
    h(CaseOffSwitch, { view }),
    h(Fold, { id: "settings", title: t("settings.title") }, h(SettingFields, { view })),
    h(Fold, { id: "checks", title: t("checks.title"), lazy: true }, h(Checks, { view })),
  );
}

/** @param {View["citizen"]} citizen */
const hasVoiceLine = (citizen) =>
  citizen.status === "watching" ? hasFigures(citizen) : ["stopped", "silenced"].includes(citizen.status);

/** The owl, and its state. @param {{status: View["citizen"]["status"]}} props */
export function Who({ status }) {
  return h(
    "div.who",
    null,
    h(OwlPortrait, { status }),
    h(
      "div",
      null,
      h("h2", { id: "citizen-title" }, t("citizen.title")),
      h("small", null, t("citizen.tagline")),
    ),
    h("span.status", { "data-testid": "agent-status", "data-value": status }, t(`status.${status}`)),
  );
}

/** @param {{view: View}} props */
function Flags({ view }) {
  const { shown, citizen, world } = view;
  return h(
    "div.flags",
    null,
    h(Pager, { view, items: "shown" }),
    shown.length > 0 &&
      h(
        "ol.entries",
        { "aria-label": t("citizen.flags") },
        shown.map((entry) => h(EntryItem, { key: entryKey(entry), view, entry })),
      ),
    shown.length === 0 && h("p.empty", null, t(`citizen.no-flags.${citizen.status}`)),
    citizen.waiting.map((claim) =>
      h(
        "p.aside",
        { "data-testid": "waiting", key: claim.n },
        h(Icon, { name: "hourglass" }),
        t("citizen.waiting", { n: claim.n, tool: claimName(world, claim) }),
      ),
    ),
  );
}

/** A budget beside the shared one: that of statements, or of one check. @param {{account: Account}} props */
function AccountLine({ account: { check, budget, silenced } }) {
  const figures = t(check === null ? "account.statements" : "account.check", {
    check: check ?? "",
    ...budget,
  });
  return h("p.aside", { "data-testid": "account" }, figures, silenced && [" ", t("account.silenced")]);
}

/** @param {{view: View}} props */
function CaseOffSwitch({ view }) {
  const { setStopped, officeTriesToStop } = useContext(PanelHost);
  const newest = view.log.at(-1);
  return h(OffSwitch, {
    stopped: view.owner.stopped,
    off: false,
    refused: newest && "note" in newest && newest.note === "stop-refused" && newest,
    onSwitch: setStopped,
    onOfficeTries: officeTriesToStop,
  });
}

/** @param {{stopped: boolean, off: boolean, refused?: Note | false, onSwitch: (stopped: boolean) => unknown, onOfficeTries?: () => unknown}} props */
export function OffSwitch({ stopped, off, refused, onSwitch, onOfficeTries }) {
  // The same button stops and resumes, so it rests for a moment, or a double click would undo itself.
  const [resting, setResting] = useState(false);
  useEffect(() => {
    const timer = resting ? setTimeout(setResting, DOUBLE_CLICK, false) : undefined;
    return () => clearTimeout(timer);
  }, [resting]);
  const flip = () => {
    setResting(true);
    onSwitch(!stopped);
  };
  return h(
    "div.off-switch",
    null,
    h(
      Button,
      { id: "stop-mine", icon: "power", off: off || resting, onClick: flip },
      t(stopped ? "citizen.resume" : "citizen.stop"),
    ),
    onOfficeTries && h(Button, { id: "stop-office", off, onClick: onOfficeTries }, t("citizen.office-stop")),
    refused && h("p.refused", null, h(Icon, { name: "lock" }), noteSentence(refused)),
  );
}

/** @param {{view: View}} props */
function Checks({
  view: {
    world,
    citizen: { checks, gaps, goal },
  },
}) {
  const names = (/** @type {string[]} */ facts) => facts.map((fact) => factName(world, fact));
  const check = (/** @type {string} */ claim, /** @type {string[]} */ facts) =>
    h("li", null, h("b", null, claim), " ", t("checks.needs", { facts: names(facts) }));
  return [
    h("h3", null, t("checks.cannot")),
    gaps.length > 0 &&
      h(
        "ul",
        { "data-testid": "gaps" },
        gaps.map((tool) => h("li", null, toolName(world, tool))),
      ),
    h("p", null, gaps.length === 0 && [t("checks.no-gaps"), " "], t("checks.blind")),
    h("h3", null, t("checks.can")),
    h(
      "ul",
      null,
      checks.map(([tool, facts]) => check(toolName(world, tool), facts)),
      goal.length > 0 && check(t("claim.closure"), goal),
    ),
  ];
}
