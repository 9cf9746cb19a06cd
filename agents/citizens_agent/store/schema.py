"""The tables, in SQL that SQLite and PostgreSQL both take. Times are seconds since 1970; days are in UTC."""

VERSION = 1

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
