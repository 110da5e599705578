-- For each durable event processor, the position in the log up to which it has handled the events.
CREATE TABLE processor_positions (
    name     TEXT PRIMARY KEY,
    position INTEGER NOT NULL
) STRICT;

-- Each type and version of event that has been written from format 2 on. A program that does not know one of them
-- refuses the log. Events of format 1 need no row, as every later program reads them.
CREATE TABLE event_types (
    name    TEXT    NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (name, version)
) STRICT, WITHOUT ROWID;

-- The writes of the last day that came with a requestId.
CREATE TABLE requests (
    id          TEXT PRIMARY KEY, -- a hash of the credential and the requestId
    fingerprint TEXT    NOT NULL, -- a hash of the operation and its parameters
    at          INTEGER NOT NULL,
    answer      BLOB              -- encrypted, since it may hold a token
) STRICT;
CREATE INDEX requests_by_time ON requests (at);

-- One row. A writer that finds another version than its own fills the guard tables anew from the log.
CREATE TABLE guard_version (
    version INTEGER NOT NULL
) STRICT;
INSERT INTO guard_version VALUES (0);

DROP TABLE guard_cards;
CREATE TABLE guard_cards (
    number          INTEGER PRIMARY KEY,
    id              TEXT    NOT NULL UNIQUE,
    board           TEXT    NOT NULL,
    status          INTEGER NOT NULL, -- 0 (triage) to 8 (done)
    position        INTEGER NOT NULL,
    urgency         INTEGER NOT NULL, -- 0 (urgent) to 3 (low)
    archived        INTEGER NOT NULL,
    assignee        TEXT    NOT NULL,
    kind            INTEGER NOT NULL, -- the same for cards with the same skills and the same authority for their folder
    occupies        TEXT,             -- the owner whose slot the card may be taking
    session         TEXT,
    idempotency_key TEXT,
    tenant          TEXT    NOT NULL,
    settles_at      INTEGER,          -- from this time on the card may be in the wrong one of the waiting columns
    overdue_at      INTEGER,          -- from this time on its claim or its run may be overdue
    ready_at        INTEGER,          -- from this time on the card is ready, or would settle to it
    undecomposed    INTEGER NOT NULL, -- in triage, and not yet handed to an orchestrator
    launched        INTEGER NOT NULL  -- its claim is one that dispatch took for a run
) STRICT;
CREATE INDEX guard_cards_by_column ON guard_cards (board, status, position);
CREATE INDEX guard_cards_by_owner ON guard_cards (occupies) WHERE occupies IS NOT NULL;
CREATE INDEX guard_cards_by_session ON guard_cards (session) WHERE session IS NOT NULL;
CREATE INDEX guard_cards_by_key ON guard_cards (idempotency_key, board, tenant) WHERE idempotency_key IS NOT NULL;
CREATE INDEX guard_cards_unsettled ON guard_cards (board, settles_at) WHERE settles_at IS NOT NULL;
CREATE INDEX guard_cards_overdue ON guard_cards (overdue_at) WHERE overdue_at IS NOT NULL;
CREATE INDEX guard_cards_ready ON guard_cards (assignee, board, kind, urgency, position, number, ready_at)
    WHERE ready_at IS NOT NULL;
CREATE INDEX guard_cards_in_review ON guard_cards (assignee, board) WHERE status = 6 AND archived = 0;
CREATE INDEX guard_cards_following ON guard_cards (id) WHERE session IS NOT NULL AND status <> 8 AND archived = 0;
CREATE INDEX guard_cards_launched ON guard_cards (id) WHERE launched = 1;
CREATE INDEX guard_cards_undecomposed ON guard_cards (board, position) WHERE undecomposed = 1;

-- The ready cards again, under each of their labels and each pair of them.
CREATE TABLE guard_labels (
    labels   TEXT    NOT NULL,
    assignee TEXT    NOT NULL,
    board    TEXT    NOT NULL,
    urgency  INTEGER NOT NULL,
    position INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    id       TEXT    NOT NULL,
    ready_at INTEGER NOT NULL,
    PRIMARY KEY (labels, assignee, board, urgency, position, number)
) STRICT, WITHOUT ROWID;

ALTER TABLE guard_boards ADD COLUMN auto_promote INTEGER NOT NULL DEFAULT 0;

-- The runs that runners have now. A row goes when the run's end is in the log.
CREATE TABLE runner_runs (
    id     TEXT PRIMARY KEY,
    card   TEXT NOT NULL,
    key_id TEXT NOT NULL UNIQUE, -- of the key that the worker was lent
    state  TEXT NOT NULL
) STRICT;
CREATE INDEX runner_runs_by_card ON runner_runs (card);
