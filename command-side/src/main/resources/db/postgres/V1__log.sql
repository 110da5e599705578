-- The same tables as in ../sqlite/V1__log.sql, which explains them. Text is ordered by its bytes, as it is there.
CREATE TABLE events (
    position BIGINT PRIMARY KEY,
    stream TEXT COLLATE "C" NOT NULL,
    sequence BIGINT NOT NULL,
    at BIGINT NOT NULL,
    ends BIGINT NOT NULL,
    type TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    actor_type TEXT COLLATE "C" NOT NULL,
    actor_id TEXT COLLATE "C" NOT NULL,
    actor_key TEXT COLLATE "C",
    payload TEXT COLLATE "C" NOT NULL,
    salt BYTEA,
    digest BYTEA NOT NULL,
    hash BYTEA NOT NULL
);
CREATE UNIQUE INDEX events_by_stream ON events (stream, sequence);

CREATE TABLE blobs (
    sha256 TEXT COLLATE "C" PRIMARY KEY,
    content BYTEA NOT NULL
);

CREATE TABLE sessions (
    key TEXT COLLATE "C" PRIMARY KEY,
    agent TEXT COLLATE "C" NOT NULL,
    listed BIGINT NOT NULL,
    last_activity BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    facts TEXT COLLATE "C" NOT NULL
);
CREATE INDEX sessions_by_revision ON sessions (revision);
CREATE INDEX sessions_by_activity ON sessions (last_activity);

CREATE TABLE session_registry (
    revision BIGINT NOT NULL,
    last_delete BIGINT NOT NULL,
    warning TEXT COLLATE "C"
);
INSERT INTO session_registry VALUES (0, 0, NULL);

CREATE TABLE linked_sessions (
    key TEXT COLLATE "C" PRIMARY KEY
);

CREATE TABLE inbox (
    session TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    notice BIGINT NOT NULL,
    taken BIGINT NOT NULL,
    message TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (session, number)
);

CREATE TABLE canvases (
    id TEXT COLLATE "C" PRIMARY KEY,
    session TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    title TEXT COLLATE "C" NOT NULL,
    at BIGINT NOT NULL,
    pinned BIGINT NOT NULL,
    html BYTEA NOT NULL
);
CREATE INDEX canvases_by_session ON canvases (session, number);

CREATE TABLE access_keys (
    name TEXT COLLATE "C" PRIMARY KEY,
    id TEXT COLLATE "C" NOT NULL UNIQUE,
    salt TEXT COLLATE "C" NOT NULL,
    sha256 TEXT COLLATE "C" NOT NULL,
    state TEXT COLLATE "C" NOT NULL
);

CREATE TABLE run_nodes (
    card TEXT COLLATE "C" PRIMARY KEY,
    node BIGINT NOT NULL
);

CREATE TABLE snapshots (
    stream TEXT COLLATE "C" PRIMARY KEY,
    sequence BIGINT NOT NULL,
    format BIGINT NOT NULL,
    state TEXT COLLATE "C" NOT NULL
);

CREATE TABLE guard_cards (
    number BIGINT PRIMARY KEY,
    id TEXT COLLATE "C" NOT NULL UNIQUE,
    board TEXT COLLATE "C" NOT NULL,
    status BIGINT NOT NULL,
    position BIGINT NOT NULL,
    urgency BIGINT NOT NULL,
    archived BIGINT NOT NULL,
    assignee TEXT COLLATE "C" NOT NULL,
    labels TEXT COLLATE "C" NOT NULL,
    occupies TEXT COLLATE "C",
    session TEXT COLLATE "C",
    idempotency_key TEXT COLLATE "C",
    tenant TEXT COLLATE "C" NOT NULL,
    due_at BIGINT,
    ready_at BIGINT,
    undecomposed BIGINT NOT NULL,
    launched BIGINT NOT NULL
);
CREATE INDEX guard_cards_by_column ON guard_cards (board, status, position);
CREATE INDEX guard_cards_by_owner ON guard_cards (occupies) WHERE occupies IS NOT NULL;
CREATE INDEX guard_cards_by_session ON guard_cards (session) WHERE session IS NOT NULL;
CREATE INDEX guard_cards_by_key ON guard_cards (idempotency_key, board, tenant) WHERE idempotency_key IS NOT NULL;
CREATE INDEX guard_cards_due ON guard_cards (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX guard_cards_ready ON guard_cards (assignee, board, urgency, position, number) WHERE ready_at IS NOT NULL;
CREATE INDEX guard_cards_in_review ON guard_cards (assignee, board) WHERE status = 6 AND archived = 0;
CREATE INDEX guard_cards_following ON guard_cards (id) WHERE session IS NOT NULL AND status < 8 AND archived = 0;
CREATE INDEX guard_cards_launched ON guard_cards (id) WHERE launched = 1;
CREATE INDEX guard_cards_undecomposed ON guard_cards (board, position) WHERE undecomposed = 1;

CREATE TABLE guard_links (
    source TEXT COLLATE "C" NOT NULL,
    target TEXT COLLATE "C" NOT NULL,
    to_parent BIGINT NOT NULL,
    PRIMARY KEY (source, to_parent, target)
);
CREATE INDEX guard_links_by_target ON guard_links (target);

CREATE TABLE guard_boards (
    id TEXT COLLATE "C" PRIMARY KEY,
    decompose_quota BIGINT NOT NULL,
    has_pins BIGINT NOT NULL
);

CREATE TABLE guard_subscriptions (
    id TEXT COLLATE "C" PRIMARY KEY,
    board TEXT COLLATE "C" NOT NULL,
    card TEXT COLLATE "C"
);
CREATE INDEX guard_subscriptions_by_board ON guard_subscriptions (board);
CREATE INDEX guard_subscriptions_by_card ON guard_subscriptions (card) WHERE card IS NOT NULL;

CREATE TABLE guard_notifications (
    last_sequence BIGINT NOT NULL
);
INSERT INTO guard_notifications VALUES (0);

-- What all nodes must know, and a single server keeps in its memory or its data folder. It is not in a backup.
CREATE TABLE secrets (
    name TEXT COLLATE "C" PRIMARY KEY,
    value TEXT NOT NULL
);
