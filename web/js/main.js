// Start: draw the scene as soon as the messages and the prerendered views are here, while Python loads behind it.

import { batch, effect, untracked } from "@preact/signals";
import { options, render } from "preact";
import { keepingFocus } from "./lib/focus.js";
import { h } from "./lib/h.js";
import { t } from "./lib/i18n.js";
import { notify, report, withdrawOnNextAct } from "./lib/notices.js";
import { preloadStory } from "./pages/office/offer.js";
import { OfficePage } from "./pages/office/page.js";
import { python } from "./python/client.js";
import { isKept, keepOffline } from "./python/runtime/offline.js";
import { followAddress } from "./state/address.js";
import { loadPrerendered } from "./state/case/prerendered.js";
import { openFirstCase, readRecord } from "./state/first-case.js";
import { key as inboxKey } from "./state/inbox-key.js";
import { bestLanguage, loadLanguage } from "./state/language.js";
import { parameter } from "./state/link.js";
import { withPart } from "./state/parts.js";
import { router, showPage } from "./state/router.js";
import { preferences } from "./state/storage/preferences.js";
import { followStory, story } from "./state/story.js";
import { App } from "./ui/frame/app.js";

// Each page by its `view` in the address; `ui/frame/menu.js` groups them. All but the office load when first asked for.
router.pages = {
  office: async () => ({ Page: OfficePage }),
  chat: () => withPart("chat", import("./pages/chat/page.js")),
  audit: () => withPart("receipt", withPart("audit-page", import("./pages/audit/page.js"))),
  compare: () => import("./pages/compare/page.js"),
  lab: () => import("./pages/lab/page.js"),
  make: () => withPart("workshop", import("./pages/workshop/page.js")),
  past: () => import("./pages/past/page.js"),
  inbox: () => withPart("receipt", withPart("inbox", import("./pages/inbox/page.js"))),
};
router.unlisted = inboxKey.value ? [] : ["inbox"];
options.debounceRendering = (draw) =>
  queueMicrotask(() => {
    keepingFocus(draw);
    performance.clearMarks("drawn");
    performance.mark("drawn");
  });

const firstHash = location.hash;
const sceneAskedFor = Promise.withResolvers();
// On a first visit Python's downloads go after the scene's, so that they do not hold the scene up.
if (needsPython(pageInAddress())) python.start(isKept() ? undefined : sceneAskedFor.promise);
await Promise.all([loadLanguage(firstLanguage()), loadPrerendered(), readRecord()]);
const readStory = followStory();
// After Back, both read the address before a change made by either can rewrite it.
addEventListener("popstate", () =>
  batch(() => {
    readStory();
    showPageInAddress();
  }),
);
openCaseWhenNeeded();
await showPageInAddress();
const storyLoaded = (story.offered || story.chapter > 0) && preloadStory();
sceneAskedFor.resolve(null);
await storyLoaded;
withdrawOnNextAct(document);
followAddress(firstHash);
render(h(App), /** @type {HTMLElement} */ (document.getElementById("app")));
if (inboxKey.value) router.pages.inbox().catch(report); // it follows its store behind any page
queueMicrotask(() => performance.mark("scene")); // after the drawing that follows the first measuring

/** @param {string} page */
function needsPython(page) {
  return page !== "" && page !== "inbox";
}

function openCaseWhenNeeded() {
  let opened = false;
  effect(() => {
    if (opened || !needsPython(router.wanted)) return;
    opened = true;
    untracked(() => {
      if (python.status.state === "idle") python.start();
      openFirstCase().then(() => keepOffline(offerUpdate));
    });
  });
}

function firstLanguage() {
  const asked = parameter("lang", (code) => bestLanguage([code]));
  return asked ?? bestLanguage([preferences.language, ...navigator.languages]) ?? "en";
}

function pageInAddress() {
  return parameter("view", (name) => Object.hasOwn(router.pages, name) && name) ?? "office";
}

function showPageInAddress() {
  return showPage(pageInAddress(), { arriving: true });
}

/** @param {() => void} apply */
function offerUpdate(apply) {
  notify({
    id: "update",
    text: () => t("notice.update"),
    action: { label: "notice.update-now", run: apply },
  });
}
