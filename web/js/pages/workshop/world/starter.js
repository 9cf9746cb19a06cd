// The world that a first visit starts from, and the blank one.

const PREFIX = "workshop.starter.";

const WORLD = {
  format: "citizens-agent/world",
  version: 1,
  id: "library",
  steps: ["book-found", "loan-recorded", "book-sent"],
  goal: ["loan-recorded", "book-sent"],
  tools: [
    { id: "find-book", grants: ["book-found"] },
    { id: "record-loan", needs: ["book-found"], grants: ["loan-recorded"] },
    { id: "send-book", needs: ["loan-recorded"], grants: ["book-sent"] },
  ],
  switches: [{ id: "never-sent", faults: [{ tool: "send-book", kind: "lies", times: 1 }] }],
};

/** The least that runs. The form names the step's tool, and gives both their ids, from the step's first name. */
export const BLANK = {
  format: WORLD.format,
  version: WORLD.version,
  id: "world",
  steps: ["step-1"],
  goal: ["step-1"],
  tools: [{ id: "tool-1", grants: ["step-1"] }],
};

/**
 * It is labelled in one language only. Our words in another would outlast the author's changes, and hide them.
 * @param {string} language
 * @param {Record<string, any>} words the workshop's messages in that language
 */
export function starter(language, words) {
  const own = Object.entries(words).filter(([key]) => key.startsWith(PREFIX));
  const labels = Object.fromEntries(own.map(([key, text]) => [key.slice(PREFIX.length), text]));
  return { ...WORLD, labels: { [language]: labels } };
}
