// The world as a form: its name, then its steps, tools and switches, each a list whose items open one at a time.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { h } from "../../../lib/h.js";
import { rich, t } from "../../../lib/i18n.js";
import { announce, notify } from "../../../lib/notices.js";
import { Button, Field, Input } from "../../../ui/widgets/controls.js";
import { Icon } from "../../../ui/widgets/icons.js";
import { SIGNS } from "../widgets/diagnostic.js";
import { draft, write } from "../world/draft.js";
import { remove } from "../world/edits.js";
import { setId } from "../world/ids.js";
import { isTangled, move } from "../world/order.js";
import { formWorld, idsOf, keysBeyondForm } from "../world/shape.js";
import { Labels } from "./fields.js";
import { inForm, nameOf } from "./findings.js";
import { PARTS } from "./items.js";
import { edit, opened, openItem, removal } from "./state.js";

/** @import { Mark } from "../widgets/diagnostic.js" */
/** @import { Part, WorldFile } from "../world/shape.js" */
/** @import { Item } from "./state.js" */

/** @typedef {{kind: Mark["kind"], item: Item, text: string}} Note */

/** @param {{marks: Mark[]}} props */
export function WorldForm({ marks }) {
  // Writing back a text with a key twice over would drop one of the two.
  const doubled = marks.some(({ found }) => found.key === "error.duplicate-key");
  const world = doubled ? undefined : formWorld(draft.text);
  if (!world)
    return h(
      "p.empty",
      { "data-testid": "no-form" },
      t(draft.text || draft.checked ? "workshop.form.none" : "workshop.checking"),
    );
  const notes = marks.flatMap(({ kind, found }) => {
    const note = inForm(world, found);
    return note ? [{ kind, ...note }] : [];
  });
  const keys = keysBeyondForm(world).map((key) => h("code", { translate: false }, key));
  return h(
    "div.world-form",
    null,
    h("div.fields", null, h(Labels, { world }), h(WorldId, { id: world.id })),
    /** @type {Part[]} */ (Object.keys(PARTS)).map((part) => h(List, { key: part, world, part, notes })),
    keys.length > 0 && h("small", { "data-testid": "beyond-form" }, rich("workshop.form.beyond", { keys })),
  );
}

/** @param {{id: string}} props */
function WorldId({ id }) {
  // An id is taken when the box is left: half of one could be another thing's. A reload leaves no box.
  useEffect(() => {
    const take = () =>
      document.activeElement?.id === "world-id" && onChange({ target: document.activeElement });
    addEventListener("pagehide", take);
    return () => removeEventListener("pagehide", take);
  }, [id]);
  const onChange = (/** @type {any} */ { target }) => {
    target.value = target.value.replaceAll(",", " ").trim() || id;
    edit((world) => setId(world, target.value));
  };
  return h(
    Field,
    { label: t("workshop.form.id") },
    h(Input, {
      id: "world-id",
      type: "text",
      value: id,
      maxlength: 200,
      spellcheck: false,
      autocapitalize: "off",
      onChange,
      "data-testid": "world-id",
    }),
  );
}

/** @param {{world: WorldFile, part: Part, notes: Note[]}} props */
function List({ world, part, notes }) {
  const ids = idsOf(world, part);
  const removed = removal.value?.part === part && removal.value.after === draft.text ? removal.value : null;
  const add = () => {
    edit(PARTS[part].add);
    openItem({ part, index: ids.length });
  };
  return h(
    "div.stack",
    { role: "group", "aria-labelledby": `form-${part}`, "data-testid": `form-${part}` },
    h(
      "div",
      null,
      h("h3", { id: `form-${part}` }, t(`workshop.form.${part}`)),
      h("small", null, t(`workshop.form.${part}.hint`)),
    ),
    ids.length > 0 &&
      h(
        "ol",
        null,
        ids.map((_, index) => {
          const own = notes.filter(({ item }) => item.part === part && item.index === index);
          return h(Row, { key: index, world, item: { part, index }, ids, notes: own });
        }),
      ),
    h(
      "div.row",
      null,
      h(Button, { id: `add-${part}`, class: "add", onClick: add }, t(`workshop.form.${part}.add`)),
      removed &&
        h(
          Button,
          { id: "undo-removal", class: "quiet", icon: "undo", onClick: () => write(removed.before) },
          t("workshop.form.undo", { name: nameOf(removed.world, part, removed.id) }),
        ),
    ),
    removed?.switches.map((id) =>
      h("small", { "data-testid": "removed-too" }, removedToo(removed.world, id)),
    ),
  );
}

/** @param {WorldFile} world @param {string} id a switch's */
const removedToo = (world, id) => t("workshop.form.removed-too", { name: nameOf(world, "switches", id) });

/** @param {{world: WorldFile, item: Item, ids: string[], notes: Note[]}} props */
function Row({ world, item, ids, notes }) {
  const { part, index } = item;
  const open = opened.value?.part === part && opened.value.index === index;
  const name = nameOf(world, part, ids[index]);
  const onClick = () => {
    opened.value = open ? null : item;
  };
  return h(
    "li",
    { class: notes[0]?.kind, "data-testid": "item" },
    h(
      "button.item",
      { type: "button", "aria-expanded": open, onClick },
      h("span", null, h("b", null, name), " ", h("small", null, PARTS[part].summary({ world, index }))),
    ),
    notes.map(({ kind, text }) =>
      h("p.item-note", { "data-testid": "item-note" }, h(Icon, { name: SIGNS[kind] }), text),
    ),
    open && h(Body, { world, item, name, count: ids.length }),
  );
}

/** @param {{world: WorldFile, item: Item, name: string, count: number}} props */
function Body({ world, item, name, count }) {
  const { part, index } = item;
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const wish = opened.value;
  useLayoutEffect(() => {
    if (!wish?.focus) return;
    ref.current?.querySelector("input")?.focus();
    opened.value = item;
  }, [wish]);
  /** @param {string} way @param {number} to */
  const mover = (way, to) => {
    const onClick = () => {
      const [early, late] = [Math.min(index, to), Math.max(index, to)].map((at) => world.steps[at]);
      if (part === "steps" && isTangled(world, early, late)) {
        const [first, second] = [early, late].map((step) => nameOf(world, part, step));
        return notify({ id: "problem", text: () => t("workshop.form.tangled", { first, second }) });
      }
      edit((world) => move(world, part, index, to));
      openItem({ part, index: to });
    };
    return h(
      Button,
      { id: `move-${way}`, class: "quiet", off: to < 0 || to >= count, onClick },
      t(`workshop.form.${way}`),
    );
  };
  const onRemove = () => {
    const before = draft.text;
    edit((world) => remove(world, part, index));
    const left = new Set(idsOf(formWorld(draft.text) ?? world, "switches"));
    const emptied = part === "switches" ? [] : idsOf(world, "switches").filter((id) => !left.has(id));
    opened.value = null;
    removal.value = {
      part,
      id: idsOf(world, part)[index],
      world,
      before,
      after: draft.text,
      switches: emptied,
    };
    announce(t("workshop.kept.removed", { name }));
    for (const id of emptied) announce(removedToo(world, id));
  };
  return h(
    "div.item-body",
    { ref },
    h("div.fields", null, h(Labels, { world, item })),
    h(PARTS[part].Controls, { world, index }),
    h(
      "div.row",
      null,
      mover("up", index - 1),
      mover("down", index + 1),
      h(
        Button,
        {
          id: "remove-item",
          class: "quiet danger",
          off: count === 1 && part !== "switches",
          onClick: onRemove,
        },
        t("workshop.kept.remove"),
      ),
    ),
  );
}
