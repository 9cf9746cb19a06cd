// The rules of statements that the owner has switched off, for every log that they check in this browser.

import { prefer, preferences } from "./storage/preferences.js";

/** How the owner's record names such a rule. */
export const OF_STATEMENTS = "statement:";

export const statementRulesOff = () => preferences.statementRulesOff.split(" ").filter(Boolean);

/** @param {string} name @param {boolean} on */
export function switchStatementRule(name, on) {
  const others = statementRulesOff().filter((other) => other !== name);
  prefer({ statementRulesOff: (on ? others : [...others, name]).sort().join(" ") });
}
