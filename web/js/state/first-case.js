// Which case a visit opens on: the tab's own, a link's, or the one that the reader was working on.

import { readSwitch } from "./case/off-switch.js";
import { openForeign, reopen, resume } from "./case/open.js";
import { readPreview, wasStored } from "./case/placeholder.js";
import { defaultView } from "./case/prerendered.js";
import { followOtherTabs } from "./case/session.js";
import { readLink } from "./link.js";
import { linkSettings } from "./storage/link-settings.js";
import { ownStore } from "./storage/own-store.js";
import { preferences } from "./storage/preferences.js";
import { readWorlds } from "./storage/worlds.js";
import { story } from "./story.js";

/** All that must be read from storage before the first case is drawn. */
export async function readRecord() {
  await ownStore.open();
  await Promise.all([readWorlds(), readSwitch(), readPreview(history.state?.case)]);
}

export function openFirstCase() {
  followOtherTabs(readSwitch);
  const { chapter } = story;
  // An address that the page wrote has a state. Its settings are only a copy, which may be old or borrowed.
  const { state } = history;
  // So is its set-up: a stored case holds its own world, which the reader may not keep, or may have changed.
  if (state?.case && wasStored()) return reopen(state.case, { current: !state.past });
  const { setup, settings, run, at } = readLink();
  if (!state) linkSettings.set(chapter || run ? {} : settings);
  if (state?.case) return reopen(state.case, { current: !state.past, setup });
  if (chapter) return resume();
  if (run) return openForeign({ kind: "link" }, { do: "share.unpack", run, at }, setup);
  story.offered = !preferences.storySeen && (!setup || state?.offered);
  return resume(setup ?? (Object.keys(linkSettings.value).length ? defaultView().setup : undefined));
}
