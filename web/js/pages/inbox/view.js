// What the server sends: see `agents/citizens_agent/inbox/view.py`. Times are seconds since 1970.

/** @import { Budget, Entry, Note, Voice } from "../../python/views.js" */

/** @import { Line, Point } from "../../ui/citizen/receipt.js" */

/**
 * @typedef {{lines: (Line & {calls: number[]})[], open_points: (Point & {calls: number[]})[]}} Receipt
 * @typedef {{case: string, id: string | null, entry: Entry}} Item a judgement; `id` is a flag's
 * @typedef {{id: string, seq: number, case: string, labels: [string, string][], flags: Item[], more: number, receipt?: Receipt | null}} Cause
 * @typedef {{at: number, key: string, subject: string, values: Record<string, string | number>}} StoredNotice
 * @typedef {{day: string} & Record<"cases" | "claims" | "shown" | "withheld" | "unchecked" | "clear", number>} Day
 */

/**
 * @typedef {object} Account
 * @property {"shared" | "check" | "statements" | "rule"} kind
 * @property {string} check
 * @property {Budget} budget of the flags that the owner has answered
 * @property {number} unanswered
 * @property {boolean} silenced
 * @property {number | null} upholds_needed
 */

/**
 * @typedef {object} InboxView
 * @property {string} revision
 * @property {string} store
 * @property {Voice["status"]} status `silenced` as soon as any budget that decides is spent
 * @property {Voice} voice of the shared budget
 * @property {boolean} per_check
 * @property {Account[]} accounts
 * @property {Record<"cases" | "open" | "claims" | "shown" | "withheld" | "unchecked", number>} totals
 * @property {{unsaved: boolean, lost_at: number | null, undelivered_flags: number}} backlog
 * @property {number | null} last_judged
 * @property {{items: Cause[], earlier: number | null}} flags `earlier` is where the next page starts
 * @property {Cause | null} newest the last cause with a flag that was shown, whatever page is open
 * @property {{items: Item[], earlier: number | null}} log
 * @property {Note[]} notes
 * @property {{name: string, reason: string, since: number}[]} broken
 * @property {{tool: string, reason: string, count: number}[]} gaps
 * @property {StoredNotice[]} notices
 * @property {{rows: Day[], most: number}} days
 */

export {};
