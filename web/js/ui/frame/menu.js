// The menu, grouped by what a visitor wants to do. On a phone, a group of several pages folds into one button.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { query } from "../../state/link.js";
import { router, showPage } from "../../state/router.js";
import { Button } from "../widgets/controls.js";

const GROUPS = {
  play: ["office", "compare", "lab"],
  check: ["chat", "audit", "inbox"],
  make: ["make"],
  review: ["past"],
};

const unfolded = signal("");

function fold() {
  unfolded.value = "";
}

export function Menu() {
  useEffect(() => {
    /** @param {any} event */
    const foldIfOutside = ({ target }) => target.closest?.("nav [data-unfolded]") || fold();
    for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, foldIfOutside);
  }, []);
  const listed = (/** @type {string} */ name) => name in router.pages && !router.unlisted.includes(name);
  return h(
    "nav",
    { "aria-label": t("header.pages") },
    Object.entries(GROUPS).map(([name, pages]) => h(Group, { key: name, name, pages: pages.filter(listed) })),
  );
}

/** @param {{name: string, pages: string[]}} props */
function Group({ name, pages }) {
  const open = unfolded.value === name;
  const toggle = () => {
    unfolded.value = open ? "" : name;
  };
  /** @param {any} event */
  const onKeyDown = ({ key, currentTarget }) => {
    if (key !== "Escape" || !open) return;
    fold();
    currentTarget.querySelector("button").focus();
  };
  const title = t(`menu.${name}`);
  return h(
    "div.group",
    { role: "group", "aria-label": title, "data-unfolded": open || undefined, onKeyDown },
    h("small", { "aria-hidden": "true" }, title),
    pages.length > 1 &&
      h(
        Button,
        { id: `menu-${name}`, class: "quiet", icon: "onward", "aria-expanded": open, onClick: toggle },
        title,
      ),
    h(
      "div.links",
      null,
      pages.map((page) => h(PageLink, { key: page, name: page })),
    ),
  );
}

/** @param {{name: string}} props */
function PageLink({ name }) {
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    fold();
    showPage(name);
  };
  return h(
    "a",
    {
      href: query({ view: name }),
      onClick,
      "aria-current": router.name === name ? "page" : undefined,
      "data-testid": `page-${name}`,
    },
    t(`page.${name}`),
  );
}
