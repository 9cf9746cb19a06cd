// "Check a real agent": a log goes in, and what the agent said is held against what it did.

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { setStopped } from "../../state/case/off-switch.js";
import { OF_STATEMENTS, statementRulesOff } from "../../state/statement-rules.js";
import { PanelHost } from "../../ui/citizen/host.js";
import { LogPanel } from "../../ui/citizen/log.js";
import { CitizenPanel } from "../../ui/citizen/panel.js";
import { OwlPortrait } from "../../ui/scene/characters.js";
import { Button } from "../../ui/widgets/controls.js";
import { Icon } from "../../ui/widgets/icons.js";
import { Conversation, reveal } from "./conversation.js";
import { useFilling } from "./filling.js";
import { Intake, LogPicker, useDropAndPaste, Working } from "./intake.js";
import { Keep } from "./keep.js";
import { ConversationList, titleOf } from "./list.js";
import { goTo, logParameter } from "./place.js";
import { Registry } from "./registry.js";
import {
  FirstSample,
  linkedSample,
  openSampleRoute,
  Samples,
  sampleOrigin,
  sampleTitle,
  useLinkedSample,
} from "./samples.js";
import { act, audit, close } from "./state.js";
import { Coverage, Headline, Warnings } from "./summary.js";

/** @import { Audited, Transcript } from "../../python/audit-views.js" */
/** @import { Host } from "../../ui/citizen/host.js" */

/** @type {Host} */
const HOST = {
  answer: (n, reply) => act("act", { event: { kind: "answer", n, reply } }),
  setStopped,
  switchRule: (rule, on) => act("act", { event: { kind: "rule", rule, on } }),
  officeTriesToStop: () => act("office-stop"),
  tune: (settings) => act("tune", { settings }),
  turnPage: (items, pages) => act("turn", { items, pages }),
  untimed: true,
  extra: ({ n, closure, statement, flag }) =>
    !closure &&
    (statement || flag) &&
    h(Button, { id: "reveal", class: "quiet audit-reveal", onClick: () => reveal(n) }, t("audit.reveal")),
};

export const parameters = () => ({
  sample: (linkedSample.value ?? audit.inputs.sample)?.id,
  log: logParameter(),
});

export const shared = () => (audit.findings && !audit.inputs.sample ? { notice: "audit.copied" } : {});

export function Page() {
  useDropAndPaste();
  useLinkedSample();
  const { findings, transcript, serial } = audit;
  const place = findings ? `${serial} ${transcript?.listed.index}` : "";
  useLayoutEffect(() => {
    const { left } = audit;
    if (left && !transcript) {
      document.getElementById(`conversation-${left.index}`)?.focus({ preventScroll: true });
      return scrollTo(0, left.top);
    }
    // What the reader pressed has gone with the last view.
    if (document.activeElement !== document.body) return;
    scrollTo(0, 0);
    document.getElementById("audit-outcome")?.focus({ preventScroll: true });
  }, [place]);
  return h(
    "div.audit",
    { class: transcript && "audit-wide" },
    h(Working),
    findings ? h(Found, { key: "found", findings, transcript, place }) : h(Start),
  );
}

function Start() {
  return [
    h(
      "section.card",
      null,
      h(
        "div.audit-headline",
        null,
        h(OwlPortrait, { status: "watching" }),
        h("div", null, h("h2", null, t("audit.title")), h("p", null, t("audit.lead"))),
      ),
      h(FirstSample),
    ),
    h("section.card", null, h("h2", null, t("audit.own")), h(Intake)),
    h(Samples),
    h(Registry),
  ];
}

/** @param {{findings: Audited, transcript: Transcript | null, place: string}} props */
function Found({ findings, transcript, place }) {
  const { conversations, refused, idle } = findings;
  const { sample } = audit.inputs;
  const route = sample?.route;
  const several = conversations.length > 1;
  return [
    h(
      "section.card",
      { key: transcript ? "one" : "all" },
      h(
        "div.row.audit-source",
        null,
        transcript &&
          several &&
          h(Button, { id: "all-conversations", icon: "undo", onClick: () => goTo(null) }, t("audit.back")),
        h(
          "small",
          { "data-testid": "audit-source", translate: Boolean(sample) },
          sample
            ? [h("b", null, sampleTitle(sample)), " · ", sampleOrigin(sample)]
            : transcript && titleOf(transcript.listed),
        ),
        route &&
          h(
            Button,
            { id: "sample-route", icon: "stamp", onClick: () => openSampleRoute(route) },
            t("audit.sample.route"),
          ),
        h(LogPicker, { class: "audit-pick" }, h(Icon, { name: "upload" }), t("audit.another")),
        h(Button, { id: "close-audit", icon: "close", onClick: close }, t("audit.close")),
      ),
      transcript
        ? h(Headline, {
            conversations: [transcript.listed],
            refused: idle.length > 0 || (conversations.length === 1 && refused.length > 0),
            status: transcript.view.citizen.status,
          })
        : h(Headline, { conversations, refused: refused.length + idle.length > 0 }),
      sample?.wordless && h("p", null, t("audit.sample.wordless")),
      sample?.false_done &&
        transcript?.listed.flags === 0 &&
        statementRulesOff().length === 0 &&
        h("p", { "data-testid": "missed" }, t("audit.sample.missed")),
      transcript && h(Coverage, { transcript, findings }),
      h(Warnings, { findings }),
    ),
    transcript
      ? h(Review, { key: place, transcript })
      : conversations.length > 0 && h(ConversationList, { key: place, conversations }),
    !sample && h(Registry, { key: "registry" }),
    transcript && h(FilterLog, { key: `log ${place}`, view: transcript.view }),
  ];
}

/** @param {{transcript: Transcript}} props */
function Review({ transcript: { listed, rows, view } }) {
  // The rows come anew with each act of the owner's, but only a rule that is switched changes them.
  const rules = view.owner.rules_off.filter((rule) => rule.startsWith(OF_STATEMENTS)).join();
  const conversation = useMemo(() => h(Conversation, { key: rules, rows }), [rules]);
  const panel = h(PanelHost.Provider, { key: "panel", value: HOST }, h(CitizenPanel, { view }));
  return h("div.audit-review", null, listed.flags ? [panel, conversation] : [conversation, panel], h(Keep));
}

/** It is long and far down, so the findings are painted first. @param {{view: Transcript["view"]}} props */
function FilterLog({ view }) {
  const [painted, setPainted] = useState(false);
  useFilling(!painted);
  useEffect(() => setPainted(true), []);
  return painted && h(PanelHost.Provider, { value: HOST }, h(LogPanel, { view }));
}
