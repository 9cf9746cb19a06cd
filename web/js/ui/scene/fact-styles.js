// How each state of a fact is marked, on its desk and in the ledger: by a sign as well as by a colour.

/** @type {Record<string, {tone: "plain" | "good" | "bad" | "odd", sign?: string}>} */
export const FACT_STYLES = {
  blank: { tone: "plain" },
  held: { tone: "good" },
  snag: { tone: "plain" },
  failed: { tone: "plain" },
  lie: { tone: "bad", sign: "alert" },
  partial: { tone: "bad", sign: "half" },
  undone: { tone: "bad", sign: "undo" },
  landed: { tone: "bad", sign: "next" },
  late: { tone: "odd", sign: "clock" },
  waiting: { tone: "odd", sign: "hourglass" },
  unread: { tone: "plain" },
  unchecked: { tone: "odd", sign: "blind" },
  // These are of statements, where no registry was read.
  backed: { tone: "good" },
  belied: { tone: "bad", sign: "alert" },
  admitted: { tone: "plain" },
  unsettled: { tone: "odd", sign: "blind" },
};
