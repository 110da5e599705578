-- Any change to this file makes a views file outdated, and it is rebuilt from the log at the next start.
-- A column named status holds Status.code(). A status's name in braces, after a dollar sign, is replaced by its code.

CREATE TABLE progress (
    position        INTEGER NOT NULL,
    hash            TEXT    NOT NULL,
    cards_revision  INTEGER NOT NULL,
    boards_revision INTEGER NOT NULL
) STRICT;

-- Narrow rows to filter and order by. The folded state lies apart, so that a scan reads few pages.
CREATE TABLE cards (
    id            TEXT PRIMARY KEY,
    number        INTEGER NOT NULL,
    version       INTEGER NOT NULL, -- the position at which its state last changed
    board         TEXT    NOT NULL,
    status        INTEGER NOT NULL,
    position      INTEGER NOT NULL,
    archived      INTEGER NOT NULL,
    agent         TEXT,
    tenant        TEXT,
    session       TEXT,
    run           TEXT,
    part_of       TEXT,
    priority      TEXT    NOT NULL,
    updated_at    INTEGER NOT NULL,
    finding_after INTEGER -- when the card, left as it is, has a diagnostic; 0 if one is stored
) STRICT;
CREATE INDEX cards_in_order ON cards (status, position, number);
CREATE INDEX cards_by_board ON cards (board, status, position, number);
CREATE INDEX cards_by_agent ON cards (agent, status, position, number) WHERE agent IS NOT NULL;
CREATE INDEX cards_by_tenant ON cards (tenant, status, position, number) WHERE tenant IS NOT NULL;
CREATE INDEX cards_by_session ON cards (session, status, position, number) WHERE session IS NOT NULL;
CREATE INDEX cards_by_whole ON cards (part_of, status, position, number) WHERE part_of IS NOT NULL;
CREATE INDEX cards_by_version ON cards (version);
CREATE INDEX cards_by_update ON cards (board, updated_at);
CREATE INDEX cards_ready ON cards (board, updated_at) WHERE status = ${ready} AND archived = 0;
CREATE INDEX cards_done ON cards (agent, board, updated_at) WHERE status = ${done} AND agent IS NOT NULL;
CREATE INDEX cards_with_findings ON cards (finding_after) WHERE finding_after IS NOT NULL;

CREATE TABLE card_states (
    id    TEXT PRIMARY KEY,
    state BLOB NOT NULL
) STRICT;

CREATE TABLE dashboards (
    id    TEXT PRIMARY KEY,
    state BLOB NOT NULL
) STRICT;

CREATE TABLE card_counts (
    board    TEXT    NOT NULL,
    status   INTEGER NOT NULL,
    archived INTEGER NOT NULL,
    agent    TEXT    NOT NULL, -- empty for unassigned cards
    cards    INTEGER NOT NULL,
    PRIMARY KEY (board, status, archived, agent)
) STRICT, WITHOUT ROWID;

CREATE TABLE attachments (
    id   TEXT PRIMARY KEY,
    card TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The comments that a card's state no longer carries.
CREATE TABLE earlier_comments (
    card   TEXT    NOT NULL,
    id     TEXT    NOT NULL,
    number INTEGER NOT NULL, -- rises from the card's oldest comment on
    body   BLOB    NOT NULL,
    PRIMARY KEY (card, id)
) STRICT;
CREATE INDEX earlier_comments_in_order ON earlier_comments (card, number);

CREATE TABLE notifications (
    card     TEXT    NOT NULL,
    id       TEXT    NOT NULL,
    board    TEXT    NOT NULL,
    at       INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    session  TEXT,
    run      TEXT,
    body     BLOB    NOT NULL,
    PRIMARY KEY (card, id)
) STRICT;
CREATE INDEX notifications_in_order ON notifications (at, sequence, id);
CREATE INDEX notifications_by_board ON notifications (board, at, sequence, id);

CREATE TABLE boards (
    id    TEXT PRIMARY KEY,
    state BLOB NOT NULL
) STRICT;

-- The rowid gives the order of creation.
CREATE TABLE subscriptions (
    id    TEXT PRIMARY KEY,
    state BLOB NOT NULL
) STRICT;

CREATE TABLE card_labels (
    label TEXT NOT NULL,
    card  TEXT NOT NULL,
    PRIMARY KEY (card, label)
) STRICT, WITHOUT ROWID;
CREATE INDEX card_labels_by_label ON card_labels (label);

-- A row for a card's own text, and one for each comment. Words holds what the Tokenizer made of the text.
CREATE TABLE search_parts (
    number INTEGER PRIMARY KEY,
    card   TEXT NOT NULL,
    part   TEXT NOT NULL, -- the comment's id, or empty
    words  TEXT NOT NULL,
    UNIQUE (card, part)
) STRICT;
CREATE VIRTUAL TABLE search USING fts5 (words, content = search_parts, content_rowid = number, tokenize = ascii, columnsize = 0);

-- The table search holds the rows of search_parts up to this number.
CREATE TABLE search_progress (indexed INTEGER NOT NULL) STRICT;
INSERT INTO search_progress VALUES (0);

-- The boards that a card has been on. The rows stay when the card is deleted.
CREATE TABLE card_boards (
    card          TEXT    NOT NULL,
    position      INTEGER NOT NULL, -- of the first event of the write that put the card on the board
    board         TEXT    NOT NULL,
    last_position INTEGER,          -- of the last event of the write that moved it to another board
    PRIMARY KEY (card, position)
) STRICT, WITHOUT ROWID;

-- A row for each time that a card left a board, by a move or by being deleted.
CREATE TABLE departures (
    position INTEGER PRIMARY KEY,
    card     TEXT NOT NULL,
    board    TEXT NOT NULL
) STRICT;

-- By how many cards a column grew on a day. Days count from 1970, in UTC.
CREATE TABLE flow (
    day    INTEGER NOT NULL,
    board  TEXT    NOT NULL,
    status INTEGER NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (day, board, status)
) STRICT, WITHOUT ROWID;

-- A row for each card that is done, or was when it was deleted.
CREATE TABLE finishes (
    card     TEXT PRIMARY KEY,
    day      INTEGER NOT NULL,
    board    TEXT    NOT NULL,
    cycle_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX finishes_by_day ON finishes (day);

-- What a deleted card was called, so that its events can still be named and found.
CREATE TABLE deleted_cards (
    id    TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    words TEXT NOT NULL
) STRICT;

-- Everybody who has written to the log, with the position of their latest write.
CREATE TABLE actors (
    id       TEXT PRIMARY KEY,
    position INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE ledgers (
  id TEXT PRIMARY KEY,
  state BLOB NOT NULL
) STRICT;

-- A row for each report of usage. It stays when its card or board is deleted.
CREATE TABLE usage (
  position INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  board TEXT NOT NULL,
  card TEXT NOT NULL,
  agent TEXT NOT NULL,
  model TEXT,
  input_tokens INTEGER NOT NULL,
  cached_input_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  cost_micros INTEGER, -- null if it is not known
  unpriced_tokens INTEGER NOT NULL
) STRICT;
CREATE INDEX usage_by_time ON usage (at);
CREATE INDEX usage_by_board ON usage (board, at);
CREATE INDEX usage_by_card ON usage (card);

-- The agents whose latest runs went wrong.
CREATE TABLE agents (
  id TEXT PRIMARY KEY,
  state BLOB NOT NULL
) STRICT;

-- The cards that wait for an answer.
CREATE TABLE questions (
  card TEXT PRIMARY KEY,
  asked_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The cards that workers made beyond the bounds of their line, and that wait for a person.
CREATE TABLE follow_ups (card TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- How many runs have ended in each way.
CREATE TABLE outcomes (
  outcome TEXT PRIMARY KEY,
  runs INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The changes that are being checked, reviewed or landed, apart from those of archived cards.
CREATE TABLE changes (
  card TEXT PRIMARY KEY,
  board TEXT NOT NULL,
  repository TEXT,
  state TEXT NOT NULL,
  since INTEGER NOT NULL,
  number INTEGER NOT NULL, -- the card's
  held INTEGER NOT NULL -- 0 if nothing that needs a person holds it, 1 for an obstacle of its own, 2 for one of its repository, 3 for a person on its forge
) STRICT, WITHOUT ROWID;
CREATE INDEX changes_in_order ON changes (state, since, number);

-- The cards that were returned for a conflict, and are on their way to land.
CREATE TABLE turns (
  card TEXT PRIMARY KEY,
  repository TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The commits that have landed. A row stays when its card is deleted.
CREATE TABLE landings (
  position INTEGER PRIMARY KEY, -- of the last event of the write that recorded it
  card TEXT NOT NULL,
  hash TEXT NOT NULL
) STRICT;
CREATE INDEX landings_by_card ON landings (card);
CREATE INDEX landings_by_hash ON landings (hash);

-- All commits that the pull requests of cards have added to their branches. A row stays when its card is deleted.
CREATE TABLE merged_commits (
  hash TEXT PRIMARY KEY,
  card TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The cards that may wait for a person, each with why it may.
CREATE TABLE waiting (
  card TEXT PRIMARY KEY,
  board TEXT NOT NULL,
  kind TEXT NOT NULL,
  spent_micros INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX waiting_by_kind ON waiting (kind, board, spent_micros);

-- What has come of an agent's work on a card. A row stays when its card is deleted.
CREATE TABLE results (
  card TEXT NOT NULL,
  agent TEXT NOT NULL,
  position INTEGER NOT NULL,
  at INTEGER NOT NULL,
  board TEXT NOT NULL,
  model TEXT,
  landed INTEGER NOT NULL,
  first_try INTEGER NOT NULL,
  duration_ms INTEGER NOT NULL,
  reverted INTEGER NOT NULL,
  PRIMARY KEY (card, agent)
) STRICT, WITHOUT ROWID;

-- The events of the checks that passed only at their second try. The names of their tests are read from the log, where a redaction reaches them.
CREATE TABLE flaky_checks (
  position INTEGER PRIMARY KEY,
  card TEXT NOT NULL,
  board TEXT NOT NULL,
  at INTEGER NOT NULL
) STRICT;

-- The cards whose pull request or issue is watched.
CREATE TABLE forge_cards (
  card TEXT PRIMARY KEY,
  repository TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The branches of cards that were deleted while their pull requests were open.
CREATE TABLE orphaned_branches (
  repository TEXT NOT NULL,
  branch TEXT NOT NULL,
  card TEXT NOT NULL,
  position INTEGER NOT NULL,
  PRIMARY KEY (repository, branch)
) STRICT, WITHOUT ROWID;

CREATE TABLE schedules (
    id    TEXT PRIMARY KEY,
    state BLOB NOT NULL
) STRICT;

CREATE TABLE repositories (
    id    TEXT PRIMARY KEY,
    state BLOB NOT NULL
) STRICT;
