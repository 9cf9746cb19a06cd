// The head and foot of every page.

import { h } from "../../lib/h.js";
import { language, t } from "../../lib/i18n.js";
import { address, site } from "../../python/runtime/site.js";
import { switchLanguage } from "../../state/language.js";
import { showPage } from "../../state/router.js";
import { copyLink } from "../../state/share.js";
import { prefer, preferences } from "../../state/storage/preferences.js";
import { openChapter } from "../../state/story.js";
import { OwlPortrait } from "../scene/characters.js";
import { Button, Select } from "../widgets/controls.js";
import { Menu } from "./menu.js";

export function Header() {
  /** @param {MouseEvent} event */
  const skip = (event) => {
    event.preventDefault();
    document.getElementById("main")?.focus();
  };
  return h(
    "header.top",
    null,
    h("a.skip", { href: "#main", onClick: skip }, t("header.skip")),
    h("h1", null, h(OwlPortrait, { status: "watching" }), t("app.title")),
    h(Menu),
    h(
      "div.tools",
      null,
      h(
        Button,
        { id: "story", class: "quiet", icon: "book", title: t("header.story"), onClick: startStory },
        t("header.story"),
      ),
      h(
        Button,
        { id: "copy-link", class: "quiet", icon: "link", title: t("header.copy"), onClick: copyLink },
        t("header.copy"),
      ),
      h(Button, {
        id: "theme",
        class: "quiet",
        icon: "theme",
        "aria-label": t("header.theme"),
        title: t("header.theme"),
        "aria-pressed": String(isDark()),
        onClick: switchTheme,
      }),
      h(Select, {
        id: "language",
        class: "quiet",
        "data-keeps-notices": true,
        "aria-label": t("header.language"),
        value: language(),
        options: Object.entries(site.languages),
        onChange: switchLanguage,
      }),
    ),
  );
}

export function Footer() {
  return h(
    "footer",
    null,
    h("p", null, t("footer.private"), " ", t("footer.credit")),
    h("a.licences", { href: address("licences.txt") }, t("footer.licences")),
  );
}

async function startStory() {
  await showPage("office");
  openChapter(1, { focus: true });
}

const isDark = () =>
  preferences.theme ? preferences.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;

function switchTheme() {
  prefer({ theme: isDark() ? "light" : "dark" });
}
