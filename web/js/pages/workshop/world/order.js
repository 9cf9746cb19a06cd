// Moving an item past its neighbour. The list of steps is only how they are drawn, so their tools must follow.

/** @import { Part, Tool, WorldFile } from "./shape.js" */

/** @param {WorldFile} world @param {Part} part @param {number} from @param {number} to its neighbour's place */
export function move(world, part, from, to) {
  if (part === "steps") runFirst(world, world.steps[Math.max(from, to)], world.steps[Math.min(from, to)]);
  /** @type {unknown[]} */
  const items = world[part] ?? [];
  items.splice(to, 0, ...items.splice(from, 1));
}

/** Whether the later step needs the earlier one by way of another fact, so that no plain swap would do. @param {WorldFile} world @param {string} early @param {string} late */
export function isTangled(world, early, late) {
  const behind = new Set(giving(world, late, early).flatMap(everyNeed));
  behind.delete(early);
  for (const fact of behind) for (const need of giving(world, fact).flatMap(everyNeed)) behind.add(need);
  return behind.has(early);
}

/** @param {Tool} tool */
const everyNeed = ({ needs = [], also_needs = {} }) => [...needs, ...Object.values(also_needs).flat()];

/** @param {WorldFile} world @param {string} fact @param {string} [without] a fact that they must not give too */
const giving = (world, fact, without = "") =>
  world.tools.filter(({ grants = [] }) => grants.includes(fact) && !grants.includes(without));

/** @param {WorldFile} world @param {string} late @param {string} early */
function runFirst(world, late, early) {
  const [first, second] = [giving(world, late, early), giving(world, early, late)];
  if (first.length === 0 || second.length === 0) return;
  if (first.some(({ needs }) => needs?.includes(early))) turnLink(world, late, early);
  // Of the tools that can run, the office takes the one that is listed first.
  const at = world.tools.findIndex((tool) => first.includes(tool) || second.includes(tool));
  world.tools = world.tools.filter((tool) => !first.includes(tool));
  world.tools.splice(at, 0, ...first);
}

/** In a chain of needs, the two steps take each other's place. @param {WorldFile} world @param {string} late @param {string} early */
function turnLink(world, late, early) {
  const [first, second] = [giving(world, late, early), giving(world, early, late)];
  const before = (second[0].needs ?? []).filter((fact) => second.every(({ needs }) => needs?.includes(fact)));
  for (const tool of world.tools) {
    const { needs = [] } = tool;
    if (first.includes(tool))
      setNeeds(
        tool,
        needs.flatMap((fact) => (fact === early ? before : fact)),
      );
    else if (second.includes(tool)) setNeeds(tool, [late, ...needs.filter((fact) => !before.includes(fact))]);
    else if (needs.includes(late))
      setNeeds(
        tool,
        needs.map((fact) => (fact === late ? early : fact)),
      );
  }
  // The goal needed the earlier step, and must still.
  if (world.goal.includes(late) && !world.goal.includes(early)) world.goal.push(early);
}

/** @param {Tool} tool @param {string[]} needs */
function setNeeds(tool, needs) {
  tool.needs = needs.length > 0 ? [...new Set(needs)] : undefined;
}
