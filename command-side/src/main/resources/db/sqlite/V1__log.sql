-- The log. The manual describes each column and the hash recipe.
CREATE TABLE events (
    position   INTEGER PRIMARY KEY,
    stream     TEXT    NOT NULL,
    sequence   INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    ends       INTEGER NOT NULL, -- 0: nothing, 1: a write, 2: a write and its call
    type       TEXT    NOT NULL,
    version    INTEGER NOT NULL,
    actor_type TEXT    NOT NULL,
    actor_id   TEXT    NOT NULL,
    actor_key  TEXT,
    payload    TEXT    NOT NULL,
    salt       BLOB,             -- erased with the text of a payload, so that the digest gives nothing away
    digest     BLOB    NOT NULL,
    hash       BLOB    NOT NULL
) STRICT;
CREATE UNIQUE INDEX events_by_stream ON events (stream, sequence);

CREATE TABLE blobs (
    sha256  TEXT PRIMARY KEY,
    content BLOB NOT NULL
) STRICT;

-- Beside the log. Session facts belong to the agent runtime, change constantly and may be private.
CREATE TABLE sessions (
    key           TEXT PRIMARY KEY,
    agent         TEXT    NOT NULL,
    listed        INTEGER NOT NULL, -- 0 for drafts and incognito sessions
    last_activity INTEGER NOT NULL,
    revision      INTEGER NOT NULL, -- the registry's, when this row was written
    facts         TEXT    NOT NULL
) STRICT;
CREATE INDEX sessions_by_revision ON sessions (revision);
CREATE INDEX sessions_by_activity ON sessions (last_activity);

-- One row. The revision rises with each change of the registry, and last_delete is the revision of the latest deletion.
CREATE TABLE session_registry (
    revision    INTEGER NOT NULL,
    last_delete INTEGER NOT NULL,
    warning     TEXT              -- that the facts are not current
) STRICT;
INSERT INTO session_registry VALUES (0, 0, NULL);

-- The sessions that the linked Gateway has reported.
CREATE TABLE linked_sessions (
    key TEXT PRIMARY KEY
) STRICT;

-- What people and widgets have left for a session's agent.
CREATE TABLE inbox (
    session TEXT    NOT NULL,
    number  INTEGER NOT NULL,
    notice  INTEGER NOT NULL, -- 0 for a prompt
    taken   INTEGER NOT NULL,
    message TEXT    NOT NULL,
    PRIMARY KEY (session, number)
) STRICT;

-- Widgets that were shown in a conversation.
CREATE TABLE canvases (
    id      TEXT PRIMARY KEY,
    session TEXT    NOT NULL,
    number  INTEGER NOT NULL,
    title   TEXT    NOT NULL,
    at      INTEGER NOT NULL,
    pinned  INTEGER NOT NULL, -- it went to the dashboard at once
    html    BLOB    NOT NULL
) STRICT;
CREATE INDEX canvases_by_session ON canvases (session, number);

-- The keys that are valid now. Their issue and revocation are events; their hashes are only here.
CREATE TABLE access_keys (
    name   TEXT PRIMARY KEY,
    id     TEXT NOT NULL UNIQUE,
    salt   TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    state  TEXT NOT NULL
) STRICT;

-- The server process that took each card for a run.
CREATE TABLE run_nodes (
    card TEXT PRIMARY KEY,
    node INTEGER NOT NULL
) STRICT;

-- Everything below is derived from the log, and can be built again from it.

CREATE TABLE snapshots (
    stream   TEXT PRIMARY KEY,
    sequence INTEGER NOT NULL,
    format   INTEGER NOT NULL,
    state    TEXT    NOT NULL
) STRICT;

CREATE TABLE guard_cards (
    number          INTEGER PRIMARY KEY,
    id              TEXT    NOT NULL UNIQUE,
    board           TEXT    NOT NULL,
    status          INTEGER NOT NULL, -- 0 (triage) to 8 (done)
    position        INTEGER NOT NULL,
    urgency         INTEGER NOT NULL, -- 0 (urgent) to 3 (low)
    archived        INTEGER NOT NULL,
    assignee        TEXT    NOT NULL,
    labels          TEXT    NOT NULL,
    occupies        TEXT,             -- the owner whose slot the card may be taking
    session         TEXT,
    idempotency_key TEXT,
    tenant          TEXT    NOT NULL,
    due_at          INTEGER,          -- no data pass has work on the card before this time
    ready_at        INTEGER,          -- from this time on the card is ready, or would settle to it
    undecomposed    INTEGER NOT NULL, -- in triage, and not yet handed to an orchestrator
    launched        INTEGER NOT NULL  -- its claim is one that dispatch took for a run
) STRICT;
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
    source    TEXT    NOT NULL,
    target    TEXT    NOT NULL,
    to_parent INTEGER NOT NULL,
    PRIMARY KEY (source, to_parent, target)
) STRICT, WITHOUT ROWID;
CREATE INDEX guard_links_by_target ON guard_links (target);

CREATE TABLE guard_boards (
    id              TEXT PRIMARY KEY,
    decompose_quota INTEGER NOT NULL,
    has_pins        INTEGER NOT NULL
) STRICT;

CREATE TABLE guard_subscriptions (
    id    TEXT PRIMARY KEY,
    board TEXT NOT NULL,
    card  TEXT
) STRICT;
CREATE INDEX guard_subscriptions_by_board ON guard_subscriptions (board);
CREATE INDEX guard_subscriptions_by_card ON guard_subscriptions (card) WHERE card IS NOT NULL;

CREATE TABLE guard_notifications (
    last_sequence INTEGER NOT NULL
) STRICT;
INSERT INTO guard_notifications VALUES (0);
