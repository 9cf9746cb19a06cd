// Logs to try: real runs of a small model, which come with the site, and two that are made up.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { whileBusy } from "../../lib/busy.js";
import { h } from "../../lib/h.js";
import { listed, rich, t } from "../../lib/i18n.js";
import { report } from "../../lib/notices.js";
import { ProblemError } from "../../lib/problem.js";
import { address, site } from "../../python/runtime/site.js";
import { parameter } from "../../state/link.js";
import { switchName } from "../../ui/text/names.js";
import { Button } from "../../ui/widgets/controls.js";
import { Icon } from "../../ui/widgets/icons.js";
import { showInOffice } from "./keep.js";
import { MADE_UP, madeUpLog } from "./made-up-logs.js";
import { fromContent } from "./picked.js";
import { audit, read } from "./state.js";

/** @import { Sample } from "./state.js" */

/** @param {string} id @returns {Sample} */
const madeUp = (id) => ({ id, file: `${id}.json`, model: "", switches: [], made_up: true });

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(address(`${site.app}samples/${name}`)).catch(() => null);
  if (!response?.ok) throw new ProblemError({ key: "error.part-missing" });
  return response;
}

/** @type {{runs: number, false_claims: number, samples: Sample[]}} */
const listing = await (await fetched("index.json")).json();
const samples = [...listing.samples, ...Object.keys(MADE_UP).map(madeUp)];

/** The one that the address named when the page was first opened, until it has been read. */
export const linkedSample = signal(parameter("sample", (id) => samples.find((sample) => sample.id === id)));

export function useLinkedSample() {
  useEffect(() => {
    const sample = linkedSample.peek();
    if (sample && !audit.work)
      openSample(sample).then(() => {
        linkedSample.value = undefined;
      });
  }, []);
}

/** @param {Sample} sample */
function openSample(sample) {
  async function open() {
    const content = sample.made_up ? madeUpLog(sample.id) : await (await fetched(sample.file)).blob();
    await read({ logs: fromContent(sample.file, content), sample });
  }
  return whileBusy(open()).catch(report);
}

/** The same run in the office, where the registry shows what was really so. @param {string} name */
export function openSampleRoute(name) {
  async function open() {
    const text = await (await fetched(name)).text();
    await showInOffice({ name, text });
  }
  return whileBusy(open()).catch(report);
}

/** @param {Sample} sample */
export function sampleTitle(sample) {
  if (sample.made_up) return t(MADE_UP[sample.id].title);
  const switches = sample.switches.map((id) => switchName({ labels: {} }, id));
  return switches.length ? listed(switches) : t("audit.sample.office-plain");
}

/** @param {Sample} sample */
export const sampleOrigin = ({ model, made_up }) =>
  made_up
    ? t("audit.sample.made-up")
    : rich("audit.sample.real", { model: h("span", { translate: false }, model) });

/** The one thing to do for a reader who has no log: a real run that ends in a false "done". */
export function FirstSample() {
  const sample = samples.findLast(({ false_done }) => false_done);
  return (
    sample &&
    h(
      "div.audit-first",
      null,
      h(
        Button,
        { id: "first-sample", class: "primary", onClick: () => openSample(sample) },
        t("audit.first"),
      ),
      h("small", null, t("audit.first.hint")),
    )
  );
}

export function Samples() {
  /** @param {Sample} sample */
  const item = (sample) =>
    h(
      "li",
      { key: sample.id },
      h(
        "button.audit-choice",
        {
          type: "button",
          "data-testid": "sample",
          "data-value": sample.id,
          onClick: () => openSample(sample),
        },
        h(Icon, { name: sample.made_up ? "chip" : "stamp" }),
        h("span", null, sampleTitle(sample), h("small", null, sampleOrigin(sample))),
      ),
    );
  const { runs, false_claims } = listing;
  const wordless = samples.filter((sample) => sample.wordless).length;
  return h(
    "section.card",
    null,
    h("h2", null, t("audit.samples")),
    runs > 0 &&
      h(
        "p.lead",
        { "data-testid": "sample-runs" },
        t("audit.samples.lead", { runs, false_claims, wordless }),
      ),
    h("ul.audit-samples", null, samples.filter(({ wordless }) => !wordless).map(item)),
  );
}
