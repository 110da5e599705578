-- The same tables as in ../sqlite/V2__reactions_requests_and_guards.sql, which explains them.
CREATE TABLE processor_positions (
    name TEXT COLLATE "C" PRIMARY KEY,
    position BIGINT NOT NULL
);

CREATE TABLE event_types (
    name TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    PRIMARY KEY (name, version)
);

CREATE TABLE requests (
    id TEXT COLLATE "C" PRIMARY KEY,
    fingerprint TEXT COLLATE "C" NOT NULL,
    at BIGINT NOT NULL,
    answer BYTEA
);
CREATE INDEX requests_by_time ON requests (at);

CREATE TABLE guard_version (
    version BIGINT NOT NULL
);
INSERT INTO guard_version VALUES (0);

DROP TABLE guard_cards;
CREATE TABLE guard_cards (
    number BIGINT PRIMARY KEY,
    id TEXT COLLATE "C" NOT NULL UNIQUE,
    board TEXT COLLATE "C" NOT NULL,
    status BIGINT NOT NULL,
    position BIGINT NOT NULL,
    urgency BIGINT NOT NULL,
    archived BIGINT NOT NULL,
    assignee TEXT COLLATE "C" NOT NULL,
    kind BIGINT NOT NULL,
    occupies TEXT COLLATE "C",
    session TEXT COLLATE "C",
    idempotency_key TEXT COLLATE "C",
    tenant TEXT COLLATE "C" NOT NULL,
    settles_at BIGINT,
    overdue_at BIGINT,
    ready_at BIGINT,
    undecomposed BIGINT NOT NULL,
    launched BIGINT NOT NULL
);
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

CREATE TABLE guard_labels (
    labels TEXT COLLATE "C" NOT NULL,
    assignee TEXT COLLATE "C" NOT NULL,
    board TEXT COLLATE "C" NOT NULL,
    urgency BIGINT NOT NULL,
    position BIGINT NOT NULL,
    number BIGINT NOT NULL,
    id TEXT COLLATE "C" NOT NULL,
    ready_at BIGINT NOT NULL,
    PRIMARY KEY (labels, assignee, board, urgency, position, number)
);

ALTER TABLE guard_boards ADD COLUMN auto_promote BIGINT NOT NULL DEFAULT 0;

CREATE TABLE runner_runs (
    id TEXT COLLATE "C" PRIMARY KEY,
    card TEXT COLLATE "C" NOT NULL,
    key_id TEXT COLLATE "C" NOT NULL UNIQUE,
    state TEXT COLLATE "C" NOT NULL
);
CREATE INDEX runner_runs_by_card ON runner_runs (card);
