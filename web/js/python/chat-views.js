// Written by `scripts/write_views.py` from `agents/citizens_agent/bridge/chat/views.py`. Do not edit.

/**
 * @typedef {object} Cite
 * @property {string} file
 * @property {number} line 0 where the format has no lines
 * @property {string} text
 * @property {string | null} day
 * @property {string | null} amount
 * @property {string} currency
 */

/**
 * @typedef {object} Promised
 * @property {number} n
 * @property {string} kind
 * @property {string} quote
 * @property {string | null} day
 * @property {string | null} since the day from which a statement must run
 * @property {string | null} due
 * @property {boolean} assumed the office gave no date
 * @property {string | null} amount
 * @property {string} currency
 * @property {string} reference
 * @property {boolean} denied
 * @property {boolean | null} came the reader's answer, while it counts
 * @property {string} verdict
 * @property {string} rule the rule that hid the judgement, or `flag`, or `unfiltered`
 * @property {string} shown what is known, as the end of a message's key
 * @property {Cite[]} cites
 * @property {boolean} is_near_miss what is cited is only the nearest thing
 * @property {string | null} first the time that the statements cover
 * @property {string | null} last
 * @property {string[]} files
 * @property {boolean} is_open
 * @property {boolean} is_overdue open, and past its day
 * @property {string[]} lacks
 */

/**
 * @typedef {object} FileQuestion
 * @property {string} topic
 * @property {string[]} options
 * @property {string[][]} rows the heading first
 */

/**
 * @typedef {object} RecordFile
 * @property {string} name
 * @property {string} kind
 * @property {number} count of rows, messages or events
 * @property {string | null} first None also where its dates can be read in two ways
 * @property {string | null} last
 * @property {FileQuestion | null} question
 * @property {boolean} is_answered
 */

/**
 * @typedef {object} OwnCase
 * @property {string} id
 * @property {string} office
 * @property {boolean} is_kept
 * @property {boolean} is_example
 * @property {Promised[]} promises
 * @property {string[]} sentences those that are no promise yet, while the chat is at hand
 * @property {RecordFile[]} files
 */

/**
 * @typedef {object} KeptChat
 * @property {string} id
 * @property {string} office
 * @property {string | null} day
 * @property {number} count
 * @property {number} overdue
 * @property {string} trouble the key of why it cannot be opened, if it cannot
 */

/**
 * What must be asked before a chat can be read. Each is None where it is clear.
 * @typedef {object} ChatQuestions
 * @property {string[] | null} speakers
 * @property {string[] | null} days those that it may be; often none
 */

/**
 * @typedef {object} Desk
 * @property {"watching" | "silenced" | "stopped"} status
 * @property {[string, boolean][]} rules each filter rule, and whether it is on
 * @property {ChatQuestions | null} questions
 * @property {OwnCase | null} case
 * @property {KeptChat[]} kept the latest first
 */

/**
 * As the reader typed it.
 * @typedef {object} Correction
 * @property {string} kind
 * @property {string} amount
 * @property {string} currency
 * @property {string} reference
 * @property {string} due
 * @property {boolean} denied
 */

export {};
