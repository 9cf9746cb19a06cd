import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as edits from "../../web/js/pages/workshop/world/edits.js";
import { withId } from "../../web/js/pages/workshop/world/ids.js";
import { laidOut } from "../../web/js/pages/workshop/world/json-text.js";
import { labelOf, nameAfter, setLabel } from "../../web/js/pages/workshop/world/labels.js";
import { isTangled, move } from "../../web/js/pages/workshop/world/order.js";
import { formWorld, keysBeyondForm } from "../../web/js/pages/workshop/world/shape.js";
import { starter } from "../../web/js/pages/workshop/world/starter.js";
import { switchesToTry } from "../../web/js/pages/workshop/world/switches.js";

const words = (code) =>
  JSON.parse(readFileSync(new URL(`../../web/i18n/workshop/${code}.json`, import.meta.url)));
const labelsIn = (code) => starter(code, words(code)).labels;
// As an author has it who has translated it.
const STARTER = { ...starter("en", words("en")), labels: { ...labelsIn("en"), ...labelsIn("es") } };
const FOLDER = new URL("../../agents/citizens_agent/sim/world/builtin/", import.meta.url);
const BUILTIN = readdirSync(FOLDER).map((name) => JSON.parse(readFileSync(new URL(name, FOLDER))));

/** The world after a change, by way of its text. */
function edited(world, change) {
  const copy = formWorld(laidOut(world));
  change(copy);
  return JSON.parse(laidOut(copy));
}

test("a world is laid out whole, in lines that fit", () => {
  for (const world of [STARTER, ...BUILTIN]) {
    assert.deepEqual(JSON.parse(laidOut(world)), world);
    assert.ok(
      laidOut(world)
        .split("\n")
        .every((line) => line.length <= 70),
    );
  }
  const odd = '{"a\\"b": {"__proto__": [], "ñ": {}}}';
  assert.equal(laidOut(JSON.parse(odd)), `${odd}\n`);
});

test("adding and removing a thing loses nothing else, not even what the form has no control for", () => {
  assert.equal(new Set(BUILTIN.flatMap(keysBeyondForm)).size, 8);
  const adders = { steps: edits.addStep, tools: edits.addTool, switches: edits.addSwitch };
  for (const builtin of BUILTIN)
    for (const [part, add] of Object.entries(adders)) {
      const world = { $schema: "world.json", ...builtin, labels: { fr: { [builtin.id]: "Monde" } } };
      const grown = edited(world, add);
      assert.equal(grown[part].length, world[part].length + 1);
      assert.deepEqual(
        edited(grown, (copy) => edits.remove(copy, part, world[part].length)),
        world,
      );
    }
});

test("a removed step is named nowhere, and the chain closes over it", () => {
  for (const world of [STARTER, ...BUILTIN])
    world.steps.forEach((step, index) => {
      const { tools, ...rest } = edited(world, (copy) => edits.remove(copy, "steps", index));
      assert.ok(!JSON.stringify([tools, rest]).includes(`"${step}"`), step);
      assert.ok(rest.goal.length > 0);
      for (const { tool } of rest.switches.flatMap(({ faults }) => faults ?? []))
        assert.ok(tools.some(({ id }) => id === tool));
    });
  const { tools } = edited(STARTER, (copy) => edits.remove(copy, "steps", 1));
  assert.deepEqual(tools[1], { id: "send-book", needs: ["book-found"], grants: ["book-sent"] });
});

/** The steps in the order in which the first listed tool that can run would give them. */
function runningOrder({ tools, start = [], steps }) {
  const held = new Set(start);
  const ready = ({ needs = [], grants = [] }) =>
    needs.every((f) => held.has(f)) && grants.some((f) => !held.has(f));
  for (let tool = tools.find(ready); tool; tool = tools.find(ready))
    for (const fact of tool.grants) held.add(fact);
  return [...held].filter((fact) => steps.includes(fact));
}

test("a step that is moved runs in its new place, in a chain or side by side, and can be moved back", () => {
  const apart = { ...STARTER, tools: STARTER.tools.map(({ needs, ...tool }) => tool) };
  for (const world of [STARTER, apart])
    for (const [from, to] of [
      [0, 1],
      [1, 0],
      [1, 2],
      [2, 1],
    ]) {
      const moved = edited(world, (copy) => move(copy, "steps", from, to));
      assert.equal(moved.steps[to], world.steps[from]);
      assert.deepEqual(runningOrder(moved), moved.steps);
      assert.deepEqual(edited(moved, (copy) => move(copy, "steps", to, from)).tools, world.tools);
    }
});

test("no move that is allowed puts a step out of reach", () => {
  for (const world of BUILTIN)
    world.steps.slice(1).forEach((step, index) => {
      if (isTangled(world, world.steps[index], step)) return;
      const moved = edited(world, (copy) => move(copy, "steps", index + 1, index));
      assert.deepEqual(runningOrder(moved).sort(), runningOrder(world).sort(), step);
    });
  assert.ok(isTangled(STARTER, "book-found", "book-sent"));
});

test("a switch goes with the last thing that it acted on, and no sooner", () => {
  for (const part of ["steps", "tools"]) {
    const world = edited(STARTER, (copy) => edits.remove(copy, part, 2));
    assert.deepEqual(world.switches, []);
    assert.ok(!JSON.stringify(world).includes("never-sent"));
  }
  const lie = (tool) => ({ tool, kind: "lies" });
  const switches = [
    { id: "both", faults: [lie("send-book"), lie("find-book")] },
    { id: "dark", faults: [lie("send-book")], outage: [1, 2] },
    { id: "unfinished" },
    { id: "post" },
  ];
  const tools = STARTER.tools.with(2, { ...STARTER.tools[2], only_with: "post" });
  const world = edited({ ...STARTER, tools, switches }, (copy) => edits.remove(copy, "steps", 2));
  assert.deepEqual(
    world.switches.map(({ id }) => id),
    ["both", "dark", "unfinished"],
  );
});

test("a tool is named for its step until it has a name of its own", () => {
  const world = structuredClone(STARTER);
  const names = (index) => {
    const { id } = world.tools[index];
    return [id, labelOf(world, "en", id), labelOf(world, "es", id)];
  };
  edits.addStep(world);
  edits.addSwitch(world);
  for (const typed of ["T", "", "Told"]) setLabel(world, "en", "step-4", typed);
  assert.deepEqual(names(3), ["tool-4", "Told", ""]);
  nameAfter(world, "steps", "step-4", "Told");
  setLabel(world, "es", "told", "Avisado");
  assert.deepEqual(names(3), ["told-tool", "Told", "Avisado"]);
  assert.equal(world.switches[1].faults[0].tool, "told-tool");

  edits.addTool(world);
  edits.setGrants(world, world.tools[4], ["told"]);
  assert.deepEqual(names(4), ["told-tool-2", "Told 2", "Avisado 2"]);

  setLabel(world, "en", "told-tool", "Phone");
  setLabel(world, "en", "told", "Warned");
  setLabel(world, "en", "book-sent", "Posted");
  assert.deepEqual(
    [2, 3, 4].map((index) => names(index)[1]),
    ["Send the book", "Phone", "Warned 2"],
  );

  edits.setGrants(world, world.tools[4], []);
  assert.deepEqual(names(4), ["tool-6", "", ""]);
  assert.ok(!JSON.stringify(world).includes("told-tool-2"));
});

test("a run turns on the switches that were just added or changed, else those that were on", () => {
  const two = edited(STARTER, edits.addSwitch);
  const after = (change) => edited(two, (copy) => change(copy.switches[1]));
  const other = { ...BUILTIN[0], switches: ["a", "b"].map((id) => ({ id, outage: [1, 2] })) };
  for (const [before, world, on, wanted] of [
    [STARTER, two, [], ["switch-2"]],
    [STARTER, two, ["never-sent"], ["switch-2"]],
    [STARTER, edited(two, edits.addSwitch), [], ["switch-2", "switch-3"]],
    [two, after((item) => Object.assign(item.faults[0], { times: 2 })), ["never-sent"], ["switch-2"]],
    [two, after((item) => Object.assign(item, { id: "renamed" })), ["never-sent"], ["never-sent"]],
    [two, after((item) => item.faults.pop()), ["switch-2"], ["never-sent"]],
    [two, two, ["never-sent", "switch-2"], ["never-sent", "switch-2"]],
    [undefined, two, ["gone"], ["never-sent"]],
    [STARTER, other, [], ["a"]],
    [STARTER, { ...STARTER, switches: undefined }, ["never-sent"], []],
  ])
    assert.deepEqual(switchesToTry(world, on, before), wanted);
});

test("a new thing takes a free id from its first label, and an old one keeps its id", () => {
  const world = edited(STARTER, (copy) => {
    edits.addStep(copy);
    setLabel(copy, "en", "step-4", "Book, sent!");
    nameAfter(copy, "steps", "step-4", "Book, sent!");
    nameAfter(copy, "steps", "book-found", "Other");
    setLabel(copy, "en", "book-sent-2-tool", "Closure");
    nameAfter(copy, "tools", "book-sent-2-tool", "Closure");
  });
  assert.deepEqual(world.steps, [...STARTER.steps, "book-sent-2"]);
  assert.deepEqual(world.tools[3], { id: "closure-2", needs: ["book-sent"], grants: ["book-sent-2"] });
  assert.deepEqual(world.labels.en, {
    ...STARTER.labels.en,
    "book-sent-2": "Book, sent!",
    "closure-2": "Closure",
  });
});

test("a world's labels follow its id, and never replace another thing's", () => {
  assert.equal(labelOf(withId(STARTER, "__proto__"), "es", "__proto__"), STARTER.labels.es.library);
  assert.equal(withId(STARTER, "book-sent").labels.en["book-sent"], "Book sent");
});

test("the form takes no text that it could not write back", () => {
  const wrong = [
    { tools: [null] },
    { steps: "a" },
    { labels: { en: [] } },
    { switches: [{ id: "s", faults: [1] }] },
  ];
  for (const text of ["", "null", "{,", ...wrong.map((keys) => JSON.stringify({ ...STARTER, ...keys }))])
    assert.equal(formWorld(text), undefined, text);
});
