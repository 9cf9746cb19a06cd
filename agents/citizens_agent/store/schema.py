"""The tables, in SQL that SQLite and PostgreSQL both take. Times are seconds since 1970; days are in UTC."""

VERSION = 2

TABLES = """
create table meta (name text primary key, value text not null);

-- The budget: the sum of flags.upheld, and of the flags that were pruned.
create table tallies (account text primary key, raised bigint not null, upheld bigint not null);

create table cases (
    id text primary key,
    join_key text not null,
    state text not null,               -- open, ended, lapsed (its lease ran out) or damaged
    holder text not null,              -- the journal of its process, or empty for a joined case
    shared integer not null default 0,
    expires double precision not null, -- the end of its lease, or 0 once its process is known to be dead
    opened double precision not null,
    ended double precision,
    folder text not null default '',   -- where its route was saved
    heading text not null,             -- its route with no events, until it ends
    labels text not null default '{}',
    events bigint not null default 0,
    judgements bigint not null default 0
);
create index open_by_key on cases (join_key) where state = 'open';
create index open_by_holder on cases (holder) where state = 'open';
create index cases_by_end on cases (ended);

-- Only of open cases. A row holds one or more events, a line each.
create table events (case_id text, start bigint, lines text not null, primary key (case_id, start));
create table scratch (case_id text, name text, value text not null, primary key (case_id, name));

-- A row holds one or more judgements of a case, from number `start` on.
create table judgements (
    seq SERIAL_KEY, case_id text not null, start bigint not null, body text not null,
    hidden integer not null -- how many of them are in the filter log
);
create index filter_log on judgements (seq) where hidden > 0;
create index judgements_by_case on judgements (case_id, start);

create table flags (
    seq SERIAL_KEY,
    id text not null unique,
    case_id text not null,
    accounts text not null,
    cause text not null,
    body text not null,
    answer text,                         -- the last one, which may be undo
    unrouted integer not null default 0, -- the route file does not hold that answer yet
    unanswered integer,                  -- whether it is upheld if it has no answer
    upheld integer                       -- as counted in tallies, or null while it is not settled
);
create index flags_by_case on flags (case_id);
create index flags_by_cause on flags (cause);
create index unrouted_flags on flags (case_id) where unrouted = 1;

-- For each case, the latest flag of a call that lacked a fact.
create table causes (case_id text, fact text, flag_id text not null, primary key (case_id, fact));

create table days (day text primary key, cases bigint not null);
create table counts (
    day text, tool text, verdict text, rule text, reason text, revised integer, total bigint not null,
    primary key (day, tool, verdict, rule, reason, revised)
);

create table notices (
    seq SERIAL_KEY, at double precision not null, message text not null, subject text not null,
    body text not null
);
create index notices_by_subject on notices (message, subject, at);
create table broken_checks (name text primary key, reason text not null, since double precision not null)
"""

# Each takes a store to the next version. A new store goes through them too.
UPGRADES = (
    """
-- Where its flags are to be sent, and what it did.
alter table cases add column channels text not null default '[]';
alter table cases add column receipt text not null default '';

-- A flag is taken back if its write was only slow. `standing` is how it is counted in answers.
alter table flags add column shown integer not null default 0;
alter table flags add column taken_back integer not null default 0;
alter table flags add column standing text;
update flags set shown = 1
    where body like '%"Contradicted","flag",%' or body like '%"Contradicted","unfiltered",%';
update flags set taken_back = 1, unanswered = null where unanswered = 0;
create index dismissed_flags on flags (seq) where answer = 'dismiss';

-- How many flags the owner upheld, dismissed, or was shown and has not answered. Pruning leaves them.
create table answers (account text, standing text, total bigint not null, primary key (account, standing));

create table graces (name text primary key, seconds double precision not null);

create table outbox (
    channel text,
    id text,                           -- that of a flag, or one of its own for a notice
    notice text not null default '',
    created double precision not null,
    due double precision not null,     -- until then, some process is trying to deliver it
    failed integer not null default 0,
    state text not null,               -- waiting, delivered or dropped
    primary key (id, channel)
);
create index waiting_messages on outbox (channel, due) where state = 'waiting'
""",
)
