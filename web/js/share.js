// "Copy link": the address, and with it the run so far, the owner's acts included.

import { ask } from "./engine.js";
import { isBuiltIn } from "./link.js";
import { notify, report } from "./notices.js";
import { pages } from "./pages.js";
import { session } from "./session/state.js";
import { story } from "./story/state.js";
import { language, t } from "./words.js";

export async function copyLink() {
  const { summary, setup, standing } = session.view;
  const link = new URL(location.href);
  link.hash = "";
  // The parameters alone say all there is to say about a built-in case in which nothing has happened.
  const plain = summary.blank && isBuiltIn(setup) && !standing.stopped && !standing.rules_off.length;
  if (pages.name === "office" && !story.chapter && !plain) {
    const answer = await ask({ do: "share.pack" }).catch(report);
    if (!answer) return;
    link.hash = `run=${answer.run}`;
    if (!isBuiltIn(setup)) link.search = `lang=${language}`;
  }
  try {
    await navigator.clipboard.writeText(link.href);
    notify({ id: "link", text: () => t(link.hash ? "notice.copied-run" : "notice.copied") });
  } catch {
    notify({ id: "link", text: () => t("notice.copy-by-hand", { link: link.href }) });
  }
}
