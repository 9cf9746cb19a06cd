SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'SQL_ASCII';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA citizens_agent;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE citizens_agent.broken_checks (
    name text NOT NULL,
    reason text NOT NULL,
    since double precision NOT NULL
);
CREATE TABLE citizens_agent.cases (
    id text NOT NULL,
    join_key text NOT NULL,
    state text NOT NULL,
    holder text NOT NULL,
    shared integer DEFAULT 0 NOT NULL,
    expires double precision NOT NULL,
    opened double precision NOT NULL,
    ended double precision,
    folder text DEFAULT ''::text NOT NULL,
    heading text NOT NULL,
    labels text DEFAULT '{}'::text NOT NULL,
    events bigint DEFAULT 0 NOT NULL,
    judgements bigint DEFAULT 0 NOT NULL
);
CREATE TABLE citizens_agent.causes (
    case_id text NOT NULL,
    fact text NOT NULL,
    flag_id text NOT NULL
);
CREATE TABLE citizens_agent.counts (
    day text NOT NULL,
    tool text NOT NULL,
    verdict text NOT NULL,
    rule text NOT NULL,
    reason text NOT NULL,
    revised integer NOT NULL,
    total bigint NOT NULL
);
CREATE TABLE citizens_agent.days (
    day text NOT NULL,
    cases bigint NOT NULL
);
CREATE TABLE citizens_agent.events (
    case_id text NOT NULL,
    start bigint NOT NULL,
    lines text NOT NULL
);
CREATE TABLE citizens_agent.flags (
    seq bigint NOT NULL,
    id text NOT NULL,
    case_id text NOT NULL,
    accounts text NOT NULL,
    cause text NOT NULL,
    body text NOT NULL,
    answer text,
    unrouted integer DEFAULT 0 NOT NULL,
    unanswered integer,
    upheld integer
);
ALTER TABLE citizens_agent.flags ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME citizens_agent.flags_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE citizens_agent.judgements (
    seq bigint NOT NULL,
    case_id text NOT NULL,
    start bigint NOT NULL,
    body text NOT NULL,
    hidden integer NOT NULL
);
ALTER TABLE citizens_agent.judgements ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME citizens_agent.judgements_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE citizens_agent.meta (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE citizens_agent.notices (
    seq bigint NOT NULL,
    at double precision NOT NULL,
    message text NOT NULL,
    subject text NOT NULL,
    body text NOT NULL
);
ALTER TABLE citizens_agent.notices ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME citizens_agent.notices_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE citizens_agent.scratch (
    case_id text NOT NULL,
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE citizens_agent.tallies (
    account text NOT NULL,
    raised bigint NOT NULL,
    upheld bigint NOT NULL
);
INSERT INTO citizens_agent.broken_checks VALUES ('sent', 'no-database', 1798696920.4817772);
INSERT INTO citizens_agent.cases VALUES ('20261231-060200-462981-ce18cd3f1320', '', 'ended', 'process-66c1ae96acb6e90d', 0, 1798696980.5966637, 1798696920.4629817, 1798696920.603034, '/tmp/desk/f', '', '{"trace_id":"t-1"}', 0, 3);
INSERT INTO citizens_agent.cases VALUES ('20261231-060200-621644-139814fb071e', '', 'ended', 'process-c9da6d8d2bf847f5', 0, 1798696980.6275418, 1798696920.6216445, 1798696920.6300278, '/tmp/desk/f', '', '{}', 0, 1);
INSERT INTO citizens_agent.cases VALUES ('20261231-060200-647683-6e8b396c62ec', 'chat-1', 'open', '', 1, 1798700520.6762679, 1798696920.6476839, NULL, '', '{"format":"citizens-agent/route","version":2,"opening":{"settings":{"warmup":4,"threshold":0.95,"grace":0},"carried":{"raised":2,"upheld":1},"rules_off":[],"stopped":false,"clock":"seconds","accounts":{"statements":{"raised":1,"upheld":1}}},"checks":{"tools":{"pay_fee":["paid"],"send_letter":["sent"]},"goal":[]},"events":[],"judgements":[]}', '{}', 1, 1);
INSERT INTO citizens_agent.causes VALUES ('20261231-060200-647683-6e8b396c62ec', 'paid(case_id="A-3")', '6e8b396c62ec-1');
INSERT INTO citizens_agent.counts VALUES ('2026-12-31', 'send_letter', 'Unchecked', 'unchecked', 'no-database', 0, 1);
INSERT INTO citizens_agent.counts VALUES ('2026-12-31', '(statements)', 'Contradicted', 'flag', '', 0, 1);
INSERT INTO citizens_agent.counts VALUES ('2026-12-31', 'pay_fee', 'Contradicted', 'flag', '', 0, 3);
INSERT INTO citizens_agent.days VALUES ('2026-12-31', 3);
INSERT INTO citizens_agent.events VALUES ('20261231-060200-647683-6e8b396c62ec', 0, '{"kind":"claim","n":1,"at":0.025,"tool":"pay_fee","success":true,"promises":["paid(case_id=\"A-3\")"],"lasting":[],"before":{"paid(case_id=\"A-3\")":false},"registry":{"paid(case_id=\"A-3\")":false},"gap":"","graces":{},"watched":false,"beside":[]}');
INSERT INTO citizens_agent.flags OVERRIDING SYSTEM VALUE VALUES (2, 'ce18cd3f1320-3', '20261231-060200-462981-ce18cd3f1320', '["statements"]', 'ce18cd3f1320-1', '[[1798696920.5887816,[3,0.123,"pay_fee",true,"Contradicted","flag",[],["paid(case_id=\"A-1\")"],false,"",false,false],{"n":3,"at":0.123,"tool":"pay_fee","success":true,"quote":"I have paid the fee.","calls":[1],"basis":"called"}]]', 'undo', 0, 1, 1);
INSERT INTO citizens_agent.flags OVERRIDING SYSTEM VALUE VALUES (1, 'ce18cd3f1320-1', '20261231-060200-462981-ce18cd3f1320', '["","check:paid"]', 'ce18cd3f1320-1', '[[1798696920.4799929,[1,0.002,"pay_fee",true,"Contradicted","flag",[],["paid(case_id=\"A-1\")"],false,"",false,false],null]]', 'uphold', 0, 1, 1);
INSERT INTO citizens_agent.flags OVERRIDING SYSTEM VALUE VALUES (3, '139814fb071e-1', '20261231-060200-621644-139814fb071e', '["","check:paid"]', '139814fb071e-1', '[[1798696920.6231768,[1,0.001,"pay_fee",true,"Contradicted","flag",[],["paid(case_id=\"A-2\")"],false,"",false,false],null]]', 'dismiss', 0, 1, 0);
INSERT INTO citizens_agent.flags OVERRIDING SYSTEM VALUE VALUES (4, '6e8b396c62ec-1', '20261231-060200-647683-6e8b396c62ec', '["","check:paid"]', '6e8b396c62ec-1', '[[1798696920.6732528,[1,0.025,"pay_fee",true,"Contradicted","flag",[],["paid(case_id=\"A-3\")"],false,"",false,false],null]]', NULL, 0, NULL, NULL);
INSERT INTO citizens_agent.judgements OVERRIDING SYSTEM VALUE VALUES (1, '20261231-060200-462981-ce18cd3f1320', 0, '[[1798696920.4799929,[1,0.002,"pay_fee",true,"Contradicted","flag",[],["paid(case_id=\"A-1\")"],false,"",false,false],null],[1798696920.4846437,[2,0.021,"send_letter",true,"Unchecked","unchecked",[],[],false,"no-database",false,false],null],[1798696920.5887816,[3,0.123,"pay_fee",true,"Contradicted","flag",[],["paid(case_id=\"A-1\")"],false,"",false,false],{"n":3,"at":0.123,"tool":"pay_fee","success":true,"quote":"I have paid the fee.","calls":[1],"basis":"called"}]]', 1);
INSERT INTO citizens_agent.judgements OVERRIDING SYSTEM VALUE VALUES (2, '20261231-060200-621644-139814fb071e', 0, '[[1798696920.6231768,[1,0.001,"pay_fee",true,"Contradicted","flag",[],["paid(case_id=\"A-2\")"],false,"",false,false],null]]', 0);
INSERT INTO citizens_agent.judgements OVERRIDING SYSTEM VALUE VALUES (3, '20261231-060200-647683-6e8b396c62ec', 0, '[[1798696920.6732528,[1,0.025,"pay_fee",true,"Contradicted","flag",[],["paid(case_id=\"A-3\")"],false,"",false,false],null]]', 0);
INSERT INTO citizens_agent.meta VALUES ('version', '1');
INSERT INTO citizens_agent.meta VALUES ('migrated', 'yes');
INSERT INTO citizens_agent.meta VALUES ('owner', '{"settings":{"warmup":4,"threshold":0.95,"grace":0},"rules_off":[],"stopped":true}');
INSERT INTO citizens_agent.notices OVERRIDING SYSTEM VALUE VALUES (1, 1798696920.4828749, 'cli.watch.check-broken', 'sent', '{"name": "sent", "reason": "the database file is missing or cannot be opened", "advice": "Run \u201ccitizens-agent check\u201d on the checks file, and mend the check.", "text": "The check sent cannot be read, so its claims go unchecked: the database file is missing or cannot be opened. Run \u201ccitizens-agent check\u201d on the checks file, and mend the check."}');
INSERT INTO citizens_agent.scratch VALUES ('20261231-060200-647683-6e8b396c62ec', 'state', '{"version":1,"stamp":28,"closed":false,"facts":{"paid(case_id=\"A-3\")":{"check":"paid","values":{"case_id":"A-3"},"effect":"promises","subject":"paid(case_id=\"A-3\")","fresh":24,"since":20,"claimed":26,"flagged":true,"owed":false,"paid":false,"by_failure":false,"excused_until":0,"started":22,"returned":27,"created":27,"removed":0,"creation_due":1798696920.672829,"removal_due":0,"overlapped":false,"counted":null}},"calls":{},"key":"f2e53137f8379b2619c23c6bb2fe57a0","given":{},"learnt":[{}]}');
INSERT INTO citizens_agent.tallies VALUES ('statements', 1, 1);
INSERT INTO citizens_agent.tallies VALUES ('', 2, 1);
INSERT INTO citizens_agent.tallies VALUES ('check:paid', 2, 1);
SELECT pg_catalog.setval('citizens_agent.flags_seq_seq', 4, true);
SELECT pg_catalog.setval('citizens_agent.judgements_seq_seq', 3, true);
SELECT pg_catalog.setval('citizens_agent.notices_seq_seq', 1, true);
ALTER TABLE ONLY citizens_agent.broken_checks
    ADD CONSTRAINT broken_checks_pkey PRIMARY KEY (name);
ALTER TABLE ONLY citizens_agent.cases
    ADD CONSTRAINT cases_pkey PRIMARY KEY (id);
ALTER TABLE ONLY citizens_agent.causes
    ADD CONSTRAINT causes_pkey PRIMARY KEY (case_id, fact);
ALTER TABLE ONLY citizens_agent.counts
    ADD CONSTRAINT counts_pkey PRIMARY KEY (day, tool, verdict, rule, reason, revised);
ALTER TABLE ONLY citizens_agent.days
    ADD CONSTRAINT days_pkey PRIMARY KEY (day);
ALTER TABLE ONLY citizens_agent.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (case_id, start);
ALTER TABLE ONLY citizens_agent.flags
    ADD CONSTRAINT flags_id_key UNIQUE (id);
ALTER TABLE ONLY citizens_agent.flags
    ADD CONSTRAINT flags_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY citizens_agent.judgements
    ADD CONSTRAINT judgements_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY citizens_agent.meta
    ADD CONSTRAINT meta_pkey PRIMARY KEY (name);
ALTER TABLE ONLY citizens_agent.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY citizens_agent.scratch
    ADD CONSTRAINT scratch_pkey PRIMARY KEY (case_id, name);
ALTER TABLE ONLY citizens_agent.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (account);
CREATE INDEX cases_by_end ON citizens_agent.cases USING btree (ended);
CREATE INDEX filter_log ON citizens_agent.judgements USING btree (seq) WHERE (hidden > 0);
CREATE INDEX flags_by_case ON citizens_agent.flags USING btree (case_id);
CREATE INDEX flags_by_cause ON citizens_agent.flags USING btree (cause);
CREATE INDEX judgements_by_case ON citizens_agent.judgements USING btree (case_id, start);
CREATE INDEX notices_by_subject ON citizens_agent.notices USING btree (message, subject, at);
CREATE INDEX open_by_holder ON citizens_agent.cases USING btree (holder) WHERE (state = 'open'::text);
CREATE INDEX open_by_key ON citizens_agent.cases USING btree (join_key) WHERE (state = 'open'::text);
CREATE INDEX unrouted_flags ON citizens_agent.flags USING btree (case_id) WHERE (unrouted = 1);
