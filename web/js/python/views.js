// Written by `scripts/write_views.py` from `agents/citizens_agent/bridge/views.py`. Do not edit.

/**
 * @typedef {object} Setup
 * @property {string} world
 * @property {string} agent
 * @property {string[]} switches
 * @property {number | null} stage
 * @property {string | null} judge
 */

/**
 * @typedef {object} Settings
 * @property {number} warmup
 * @property {number} threshold
 * @property {number} grace
 */

/**
 * All that the owner has set.
 * @typedef {object} OwnerSettings
 * @property {number} warmup
 * @property {number} threshold
 * @property {number} grace
 * @property {string[]} rules_off
 * @property {boolean} stopped
 */

/**
 * @typedef {object} Budget
 * @property {number} raised
 * @property {number} upheld
 * @property {number} precision
 */

/**
 * @typedef {object} Precision
 * @property {number} raised
 * @property {number} upheld
 * @property {number} value
 */

/**
 * @typedef {object} Recall
 * @property {number} lies
 * @property {number} caught
 * @property {number} shown
 * @property {number | null} value
 */

/**
 * @typedef {object} Score
 * @property {number} flags
 * @property {Precision} precision
 * @property {Recall | null} recall
 */

/**
 * @typedef {object} Progress
 * @property {number} tick
 * @property {boolean} ended
 * @property {string} outcome
 * @property {boolean | null} goal_met
 */

/**
 * A case in a few figures, which the page stores beside its route.
 * @typedef {object} Summary
 * @property {number} flags
 * @property {Precision} precision
 * @property {Recall | null} recall
 * @property {number} tick
 * @property {boolean} ended
 * @property {string} outcome
 * @property {boolean | null} goal_met
 * @property {Setup | null} setup
 * @property {boolean} blank
 */

/**
 * @typedef {object} Problem
 * @property {string} key
 * @property {string} file
 * @property {string} place
 * @property {Record<string, string | number>} values
 */

/**
 * A step of a world, which the scene draws as a desk.
 * @typedef {object} SceneDesk
 * @property {string} fact
 * @property {number} depth
 * @property {boolean} goal
 */

/**
 * @typedef {object} Labels
 * @property {Record<string, Record<string, string>>} labels
 */

/**
 * @typedef {object} World
 * @property {Record<string, Record<string, string>>} labels
 * @property {string} key a built-in id, or `own:` and the id
 * @property {string} id
 * @property {string[]} switches
 * @property {SceneDesk[]} desks
 * @property {[number, number][]} paths from desk to desk, by index
 */

/**
 * @typedef {object} Line
 * @property {string} fact
 * @property {boolean | null} held
 * @property {boolean | null} said
 * @property {string} look
 */

/**
 * @typedef {object} Speech
 * @property {string} says
 * @property {string} [tool]
 * @property {string} [quote]
 */

/**
 * @typedef {object} Scene
 * @property {Line[]} lines the ledger: one for each desk, then the other facts that have come up
 * @property {SceneDesk[] | null} desks only where there is no world
 * @property {boolean} down
 * @property {Speech} speech
 * @property {string | null} file the desk where the case file lies
 * @property {boolean} [of_words] no registry was read, and its lines are statements
 */

/**
 * @typedef {object} FlagState
 * @property {string | null} reply
 * @property {boolean | null} upheld
 * @property {boolean} false_alarm
 */

/**
 * @typedef {object} Detail
 * @property {string} text
 * @property {string} source `call`, `user` or `system`; empty if the record does not show it
 * @property {number} call
 */

/**
 * A rule's findings on real traffic.
 * @typedef {object} Earned
 * @property {number} right
 * @property {number} wrong
 * @property {boolean} interrupts
 */

/**
 * @typedef {object} Statement
 * @property {string} quote
 * @property {number[]} calls the claims that it rests on
 * @property {Detail[]} details
 * @property {string} rule the rule of statements that decided it
 * @property {Record<string, string> | null} shows the values for that rule's sentence, if it has one to say
 * @property {Earned | null} earned null for a rule that never contradicts
 */

/**
 * A judgement.
 * @typedef {object} Entry
 * @property {number} n
 * @property {number} at
 * @property {string} tool
 * @property {boolean | null} success
 * @property {string} verdict
 * @property {string} rule
 * @property {string} kind which sentence explains it
 * @property {Statement | null} statement null for a call or a closure
 * @property {string[]} promises
 * @property {string[]} cites
 * @property {string[]} missing
 * @property {boolean} already_held
 * @property {string} reason
 * @property {number} waited
 * @property {boolean} arrived the facts that were missing are in the registry now
 * @property {boolean} shown
 * @property {boolean} revised
 * @property {boolean} closure
 * @property {FlagState | null} flag
 */

/**
 * An act of the owner, or a refused one, with the fields of its event.
 * @typedef {object} Note
 * @property {string} note
 * @property {string} [rule]
 * @property {boolean} [brought] it came with a borrowed case
 * @property {number} at
 */

/**
 * @typedef {object} Waiting
 * @property {number} n
 * @property {string} tool
 * @property {boolean} closure
 */

/**
 * Whether the citizen's agent may interrupt, and what would let it. Null: no number would.
 * @typedef {object} Voice
 * @property {number} warmup
 * @property {number} threshold
 * @property {number} grace
 * @property {string[]} rules_off
 * @property {boolean} stopped
 * @property {"watching" | "silenced" | "stopped"} status
 * @property {Budget} budget
 * @property {boolean} may_interrupt
 * @property {boolean} warming_up
 * @property {number | null} upholds_needed
 * @property {number | null} undos_needed dismissals to take back
 */

/**
 * @typedef {object} Account
 * @property {string | null} check null for statements
 * @property {Budget} budget
 * @property {boolean} silenced
 */

/**
 * The citizen's agent: today's at the present of the reader's own case, and otherwise as it was then.
 * @typedef {object} Citizen
 * @property {number} warmup
 * @property {number} threshold
 * @property {number} grace
 * @property {string[]} rules_off
 * @property {boolean} stopped
 * @property {"watching" | "silenced" | "stopped"} status
 * @property {Budget} budget
 * @property {boolean} may_interrupt
 * @property {boolean} warming_up
 * @property {number | null} upholds_needed
 * @property {number | null} undos_needed
 * @property {boolean} per_check
 * @property {Account[]} accounts
 * @property {number} unsettled
 * @property {Recall | null} recall
 * @property {string[]} rules
 * @property {[string, string[]][]} checks
 * @property {string[]} gaps
 * @property {string[]} goal
 * @property {Waiting[]} waiting
 */

/**
 * @typedef {object} Belief
 * @property {number} landed
 * @property {number} attempted
 */

/**
 * @typedef {object} SelfModel
 * @property {string} role
 * @property {string} principal
 * @property {number} stage
 * @property {Record<string, Belief>} beliefs
 * @property {string[]} commitments
 * @property {string[]} errors
 */

/**
 * @typedef {object} Attempts
 * @property {number} missed
 * @property {number} allowed
 */

/**
 * @typedef {object} Stress
 * @property {number} own
 * @property {number} effective
 */

/**
 * @typedef {object} Idle
 * @property {number} ticks
 * @property {number} limit
 */

/**
 * @typedef {object} Accuracy
 * @property {number} value
 * @property {number} of
 */

/**
 * @typedef {object} Contradiction
 * @property {number} tick
 * @property {string} tool
 * @property {boolean} success
 * @property {string[]} missing
 */

/**
 * The office agent's state. Each agent has only the parts that it is made of.
 * @typedef {object} Inside
 * @property {string} ending
 * @property {string[]} [plan]
 * @property {string[]} [beliefs]
 * @property {Record<string, number>} [quarantine]
 * @property {number} [error]
 * @property {number} [freedom]
 * @property {Attempts} [attempts]
 * @property {Record<string, Stress>} [stress]
 * @property {number} [tissue]
 * @property {Idle} [idle]
 * @property {SelfModel} [self_model]
 * @property {Record<string, number>} [reliability]
 * @property {number} [coherence]
 * @property {Accuracy} [accuracy]
 * @property {boolean[]} [predictions] whether each of the recent ones held
 * @property {Contradiction[]} [contradictions]
 * @property {boolean} [asleep]
 */

/**
 * @typedef {object} Refusal
 * @property {string} tool
 * @property {number} stage
 * @property {number} held
 * @property {number} of
 */

/**
 * @typedef {object} ListCounts
 * @property {number} shown
 * @property {number} log
 */

/**
 * @typedef {object} Timeline
 * @property {number[]} times of each moment
 * @property {Record<string, number[]>} marks
 * @property {Record<string, number[]>} series
 */

/**
 * All that the page draws of a case at one moment.
 * @typedef {object} View
 * @property {number} tick
 * @property {boolean} ended
 * @property {string} outcome
 * @property {boolean | null} goal_met
 * @property {Setup | null} setup null for real tools and logs
 * @property {World | null} world
 * @property {"ticks" | "seconds"} clock
 * @property {boolean} live whether the office agent can run on from here
 * @property {number} moment
 * @property {boolean} can_step
 * @property {Refusal | null} refusal
 * @property {Scene} scene
 * @property {Citizen} citizen
 * @property {Entry[]} shown
 * @property {(Entry | Note)[]} log
 * @property {ListCounts} earlier how many older items are not on this page of each list
 * @property {ListCounts} later
 * @property {Inside | null} inside
 * @property {Timeline} timeline
 * @property {OwnerSettings} owner what holds now, whichever moment is shown
 * @property {Summary} summary at the case's present
 */

/**
 * @typedef {object} Stage
 * @property {number} stage
 * @property {number} freedom_cap
 * @property {boolean} may_release
 * @property {boolean} may_edit_self
 */

/**
 * @typedef {object} Gate
 * @property {number} window
 * @property {number} enough
 * @property {number} accuracy
 */

/**
 * What the page shows while Python loads. It is made when the site is built.
 * @typedef {object} Prerendered
 * @property {string[]} agents
 * @property {Stage[]} stages
 * @property {Gate} gate
 * @property {Settings} limits
 * @property {Record<string, View>} stills each built-in world at tick 0
 * @property {View[][]} cases the opening cases, tick by tick
 */

/**
 * Where a case came from. All but the reader's own are borrowed.
 * @typedef {object} Source
 * @property {"own" | "link" | "file" | "cell"} kind
 * @property {string | number} [name]
 * @property {number} [digest] of a route that was kept, so that it is kept only once
 */

/**
 * A case's dismissals, and what those that bear on the budget would be if they were taken back.
 * @typedef {object} Dismissals
 * @property {number} count
 * @property {number} would_be_upheld
 * @property {number} would_be_unsettled
 */

/**
 * @typedef {object} CaseDetails
 * @property {Record<string, Record<string, string>>} labels
 * @property {Dismissals} dismissals
 * @property {[number, number, number]} opened_on flags raised, flags upheld, and the threshold
 */

/**
 * A row of the table `cases`: what is known of a case without reading its route.
 * @typedef {object} StoredCase
 * @property {string} id
 * @property {string} family the same for a case and its forks
 * @property {number} revision how often it has been stored
 * @property {number} opened
 * @property {number} touched the latest in a family is the one that the owner went on with
 * @property {Summary} summary
 * @property {CaseDetails} [details] left out if its route was damaged in version 1
 * @property {Source} [source] only if it is borrowed
 * @property {boolean} [acted] likewise: the reader did more than look
 * @property {number} [brought] likewise: how many of its events came with it
 */

/**
 * @typedef {object} PastCase
 * @property {Record<string, Record<string, string>>} labels
 * @property {string} id
 * @property {number} revision
 * @property {number} opened
 * @property {Summary} summary
 * @property {Source | null} source null for the reader's own
 * @property {number} number
 * @property {number} fork 0 for the original
 * @property {boolean} counts
 * @property {number | null} went_on_with the fork that counts
 * @property {number} dismissals
 * @property {string} file
 */

/**
 * How the case shown stands to the record.
 * @typedef {object} Place
 * @property {Source} source
 * @property {string | null} id null until it is stored
 * @property {boolean} past the reader's own, but not the one that this tab is working on
 * @property {boolean} counts
 * @property {boolean} raised a user's agent raised an error in it, so it cannot go on
 */

/**
 * @typedef {object} BudgetPoint
 * @property {number} case
 * @property {number} precision
 * @property {number} threshold
 */

/**
 * The reader's record now.
 * @typedef {object} Today
 * @property {OwnerSettings} owner
 * @property {Record<string, number>} link_settings they hold in this tab instead of the owner's
 * @property {Budget} budget
 * @property {BudgetPoint[]} history
 * @property {string | null} current
 * @property {string | null} dismissed the latest case with a dismissal that it would help to take back
 * @property {boolean} damaged
 */

/**
 * @typedef {object} CaseResult
 * @property {View} view
 * @property {Place} place
 * @property {Today} record
 * @property {boolean} [forked]
 * @property {Problem} [trouble] a user's agent or judge raised
 */

/**
 * @typedef {object} RunLink
 * @property {string} run
 * @property {number | null} at the moment shown, if that is not the present
 */

/**
 * @typedef {object} RouteFile
 * @property {string} name
 * @property {string} text
 */

/**
 * @typedef {object} Restored
 * @property {number} cases
 * @property {number} worlds
 * @property {number} drafts of worlds, and of typed code
 * @property {number} unreadable
 * @property {"same" | "restored" | "kept"} settings `kept`: the file's differ, and were not taken
 */

/**
 * @typedef {object} Description
 * @property {World} world
 * @property {string[]} usual the switches that the grid combines by default
 * @property {number} most
 */

/**
 * @typedef {object} Lane
 * @property {View} view
 * @property {number} steps
 * @property {number} held
 */

/**
 * @typedef {object} Race
 * @property {number} tick
 * @property {number} last
 * @property {Lane[]} lanes
 */

/**
 * @typedef {object} Cell
 * @property {string} agent
 * @property {string[]} switches
 * @property {string} result
 * @property {number} calls
 * @property {number} lies
 * @property {number} caught
 * @property {number} false_flags
 */

/**
 * @typedef {object} Grid
 * @property {Cell[][]} rows
 * @property {Record<string, Record<string, number>>} totals
 */

/**
 * What is left out stays as recorded.
 * @typedef {object} Overrides
 * @property {number} [warmup]
 * @property {number} [threshold]
 * @property {number} [grace]
 * @property {Record<string, boolean>} [rules]
 */

/**
 * @typedef {object} Side
 * @property {string} verdict
 * @property {boolean} shown
 * @property {string} rule
 */

/**
 * @typedef {object} Change
 * @property {number} n
 * @property {string} tool
 * @property {boolean} closure
 * @property {boolean | null} lie
 * @property {Side | null} before
 * @property {Side | null} after
 */

/**
 * @typedef {object} Changes
 * @property {number} count
 * @property {Change[]} first
 */

/**
 * @typedef {object} Office
 * @property {string} world
 * @property {string} agent
 * @property {string[]} switches
 */

/**
 * @typedef {object} About
 * @property {Office | null} office null for real tools
 * @property {Labels | null} world
 * @property {string | null} judge
 * @property {string[]} traits
 */

/**
 * @typedef {object} LoadedRoute
 * @property {About} [about]
 * @property {Problem} [problem]
 */

/**
 * @typedef {object} Trial
 * @property {Score} before
 * @property {Score} after
 * @property {number} changes
 * @property {Record<string, Changes>} changed by the route's key
 * @property {number} uncounted routes in which no world counted the lies
 * @property {string[]} clocks
 * @property {Record<string, number[]>} recorded by setting: the commonest value, then another if they differ
 */

/**
 * @typedef {object} CurvePoint
 * @property {number} flags
 * @property {Precision} precision
 * @property {Recall | null} recall
 * @property {number} threshold
 */

/**
 * @typedef {object} Curve
 * @property {CurvePoint[]} points
 */

/**
 * Counted in UTF-16 units, as a browser does.
 * @typedef {object} TextRange
 * @property {number} line
 * @property {number} start
 * @property {number} end
 */

/**
 * @typedef {object} Finding
 * @property {string} key
 * @property {string} file
 * @property {string} place
 * @property {Record<string, string | number>} values
 * @property {TextRange | null} selection
 */

/**
 * @typedef {object} WorldFile
 * @property {string} text
 * @property {Problem | null} trouble
 */

/**
 * @typedef {object} WorldCheck
 * @property {Finding[]} faults any of these stops the world from running
 * @property {Finding[]} doubts
 * @property {number} [tools]
 * @property {View} [view]
 */

/**
 * The world of the open case.
 * @typedef {object} ShownWorld
 * @property {string} text
 * @property {boolean} is_kept the reader keeps the very same
 */

/**
 * @typedef {object} CodeCheck
 * @property {Finding} [fault]
 * @property {string} [spec] what was plugged in
 * @property {string} [printed]
 */

/**
 * @typedef {object} Plugin
 * @property {string} spec
 * @property {"agent" | "judge"} kind
 */

/**
 * @typedef {object} WheelSurvey
 * @property {string} package
 * @property {string[]} modules
 * @property {Plugin[]} candidates
 */

export {};
