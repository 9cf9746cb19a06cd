// A call: its one line, and its arguments and result.

import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { Badge } from "./verdicts.js";

/** @import { CallDetail, CallRow, Excerpt } from "../../python/audit-views.js" */

export const FROM_LOG = { translate: false, dir: "auto" };

/** @param {{row: CallRow}} props */
export function CallLine({ row: { n, tool, agent, brief, success, verdict } }) {
  return [
    h("small", null, n),
    h("b", { translate: false }, tool),
    h("code", { translate: false }, brief),
    agent && h("small", null, t("audit.role.sub-agent")),
    verdict === "Contradicted" || verdict === "Supported"
      ? h(Badge, { verdict })
      : success !== true &&
        h(
          "span.audit-report",
          { class: success === false && "failed" },
          t(success === null ? "audit.call.no-result" : "audit.call.failed"),
        ),
  ];
}

/** @param {{detail: CallDetail}} props */
export function Detail({ detail }) {
  /** @param {"arguments" | "result"} name */
  function part(name) {
    const excerpt = detail[name];
    // A result is scrolled to its end, where a command says how it went.
    const ref = (/** @type {HTMLElement | null} */ box) =>
      void (name === "result" && box?.scrollTo(0, box.scrollHeight));
    return [
      h("small", null, t(`audit.call.${name}`)),
      excerpt?.text
        ? [h("pre", { ...FROM_LOG, tabindex: 0, ref }, excerpt.text), h(LeftOut, { excerpt })]
        : h("p.none", null, t(excerpt ? "audit.call.empty" : "audit.call.not-logged")),
    ];
  }
  return h("div.audit-detail", null, part("arguments"), part("result"));
}

/** @param {{excerpt: Excerpt}} props */
export const LeftOut = ({ excerpt }) =>
  excerpt.left_out > 0 && h("small", null, t("audit.left-out", { n: excerpt.left_out }));
