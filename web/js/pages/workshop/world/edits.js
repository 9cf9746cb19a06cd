// What the form's controls do to a world. Each changes only the keys that it is about, so the rest stays as it was.

import { newId, replace } from "./ids.js";
import { namingTools } from "./labels.js";
import { faultsOf, idsOf } from "./shape.js";
import { workingSwitches } from "./switches.js";

/** @import { Fault, Part, Tool, WorldFile } from "./shape.js" */

export const TIMED = ["late", "undone"];

/** A step comes with a tool that gives it after the last step, and joins the goal, so that the world still runs. @param {WorldFile} world */
export function addStep(world) {
  const id = newId(world, "steps");
  world.tools.push({ id: newId(world, "tools"), needs: world.steps.slice(-1), grants: [id] });
  world.steps.push(id);
  world.goal.push(id);
}

/** @param {WorldFile} world */
export function addTool(world) {
  world.tools.push({ id: newId(world, "tools") });
}

/** @param {WorldFile} world */
export function addSwitch(world) {
  world.switches = [...(world.switches ?? []), { id: newId(world, "switches"), faults: [newFault(world)] }];
}

/** @param {WorldFile} world @returns {Fault} */
export const newFault = (world) => ({ tool: lastGiver(world)?.id ?? "", kind: "lies", times: 1 });

/** @param {WorldFile} world */
const lastGiver = ({ tools }) => tools.findLast(({ grants }) => grants?.length) ?? tools.at(-1);

/** A switch goes too, if this leaves it with nothing to do. @param {WorldFile} world @param {Part} part @param {number} index */
export function remove(world, part, index) {
  const id = idsOf(world, part)[index];
  const worked = workingSwitches(world);
  if (part === "steps") removeStep(world, id);
  else {
    world[part]?.splice(index, 1);
    if (!idsOf(world, part).includes(id)) replace(world, part, id, null);
  }
  const working = new Set(workingSwitches(world));
  for (const item of worked) {
    const at = world.switches?.indexOf(item) ?? -1;
    if (at >= 0 && !working.has(item)) remove(world, "switches", at);
  }
}

/** @param {WorldFile} world @param {Tool} tool @param {string[]} grants */
export function setGrants(world, tool, grants) {
  namingTools(world, [tool], () => Object.assign(tool, { grants }));
  for (const fault of faultsOf(world)) if (fault.tool === tool.id) fit(world, fault);
}

/** Give a fault the keys that its kind and its tool call for, and no others. @param {WorldFile} world @param {Fault} fault */
export function fit(world, fault) {
  const grants = grantsOf(world, fault);
  fault.after = TIMED.includes(fault.kind) ? (fault.after ?? 2) : undefined;
  const lands = fault.lands?.filter((fact) => grants.includes(fact)) ?? [];
  fault.lands = fault.kind !== "partial" ? undefined : lands.length > 0 ? lands : grants.slice(0, 1);
}

/** @param {WorldFile} world @param {Fault} fault */
export const grantsOf = (world, fault) => world.tools.find(({ id }) => id === fault.tool)?.grants ?? [];

/** Its own tools go with it, and what needed it now needs what the first of those needed. @param {WorldFile} world @param {string} id */
function removeStep(world, id) {
  const own = world.tools.filter(({ grants }) => grants?.length === 1 && grants[0] === id);
  for (const tool of world.tools)
    if (tool.needs?.includes(id)) tool.needs = [...new Set([...tool.needs, ...(own[0]?.needs ?? [])])];
  for (const tool of own) if (world.tools.length > 1) remove(world, "tools", world.tools.indexOf(tool));
  replace(world, "steps", id, null);
  if (world.goal.length === 0) world.goal = world.steps.slice(-1);
}
