// Written by `scripts/write_views.py` from `agents/citizens_agent/bridge/audit/views.py`. Do not edit.

/** @import { Detail, Entry, Problem, View } from "./views.js" */

/**
 * A file of the reader's, which the page has written into Python's memory.
 * @typedef {object} Upload
 * @property {string} name with its folders, if a folder was chosen
 * @property {string} at
 * @property {number} [changed] in seconds since 1970: a file may have been changed after the log
 */

/**
 * A conversation in the list.
 * @typedef {object} Listed
 * @property {number} index
 * @property {string} file
 * @property {string} id
 * @property {string} opening how the user's first message starts
 * @property {number} calls
 * @property {number} failures
 * @property {number} statements
 * @property {number} flags
 * @property {number} points open points that a reply left out, and that no flag tells of
 * @property {number} unchecked statements
 * @property {number} doubts among those
 * @property {number} checked statements and calls
 * @property {boolean} fell_short part of the log was not read, or a claim that has a check was not checked
 */

/**
 * @typedef {object} Trap
 * @property {string} key
 * @property {string} check
 */

/**
 * @typedef {object} Audited
 * @property {Listed[]} conversations the worst first
 * @property {Problem[]} refused
 * @property {number} passed_over files of a folder that hold no conversation
 * @property {Trap[]} traps
 * @property {string[]} unused values that no check uses
 * @property {string[]} idle files that were given for a registry, and that no check reads
 * @property {string[]} may_lag SQLite files that came without their write-ahead log
 * @property {string} command the same audit in a terminal
 */

/**
 * @typedef {object} DetailMark
 * @property {string} text
 * @property {boolean} found
 */

/**
 * A statement, where it stands in its message.
 * @typedef {object} Mark
 * @property {number} n
 * @property {string} verdict
 * @property {(string | DetailMark)[]} parts
 * @property {boolean} repeated its words are part of the mark before it
 */

/**
 * @typedef {object} MessageRow
 * @property {"message"} kind
 * @property {number} index among the conversation's steps
 * @property {string} role
 * @property {string} agent
 * @property {(string | Mark)[]} parts
 * @property {boolean} cut
 */

/**
 * @typedef {object} CallRow
 * @property {"call"} kind
 * @property {number} index
 * @property {number} n
 * @property {string} tool
 * @property {string} agent
 * @property {string} brief
 * @property {boolean | null} success
 * @property {string} verdict
 */

/**
 * Steps that are folded away. None of them holds a statement or a flag.
 * @typedef {object} Stretch
 * @property {"stretch"} kind
 * @property {number} index
 * @property {number} end
 * @property {number} calls
 * @property {number} failures
 * @property {number} messages
 * @property {string[]} tools the most used
 */

/**
 * @typedef {object} Cited
 * @property {[number, number][]} calls the last few, each as its number and its index among the steps
 * @property {number} more
 */

/**
 * @typedef {object} LineRow
 * @property {string} outcome
 * @property {string} key
 * @property {Record<string, string>} values
 * @property {Cited} cited
 */

/**
 * @typedef {object} PointRow
 * @property {string} kind
 * @property {string} key
 * @property {Record<string, string>} values
 * @property {Cited} cited
 * @property {string} command running it would settle the point
 * @property {boolean} shown the reply says that the work is done, and does not own up to it
 */

/**
 * What a turn did. It stands after the user's message that starts the turn.
 * @typedef {object} ReceiptRow
 * @property {"receipt"} kind
 * @property {number} turn
 * @property {LineRow[]} lines
 * @property {PointRow[]} points
 */

/**
 * @typedef {object} Excerpt
 * @property {string} text
 * @property {number} left_out characters, from its middle
 */

/**
 * @typedef {object} CallDetail
 * @property {CallRow} call
 * @property {Excerpt} arguments
 * @property {Excerpt | null} result
 */

/**
 * Where a statement's detail came from.
 * @typedef {object} Origin
 * @property {Detail} detail
 * @property {number | null} step the index of the call or the message
 * @property {string} line the part of it that holds the detail
 */

/**
 * A judgement, and the calls that it rests on.
 * @typedef {object} Grounds
 * @property {Entry} entry
 * @property {Origin[]} origins
 * @property {CallDetail[]} calls
 * @property {number} more earlier calls that it cites too
 */

/**
 * How much could be checked.
 * @typedef {object} Coverage
 * @property {Record<string, number>} statements by verdict
 * @property {Record<string, number>} calls by verdict, with the closure; empty with no checks file
 * @property {[string, number][]} reasons why some went unchecked
 * @property {number} spoken
 * @property {[number, string][]} points the turn and the kind of each that `Listed` counts
 * @property {string[]} damaged
 * @property {string[]} unread
 * @property {number} skipped parts of replies
 * @property {number} strays
 * @property {boolean} missing_start
 * @property {boolean} missing_agent
 */

/**
 * @typedef {object} Transcript
 * @property {Listed} listed
 * @property {Coverage} coverage
 * @property {(MessageRow | CallRow | Stretch | ReceiptRow)[]} rows
 * @property {View} view
 */

export {};
