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

-- Only done cards (status 8) are left out, so that a later status with a higher code is not.
DROP INDEX guard_cards_following;
CREATE INDEX guard_cards_following ON guard_cards (id) WHERE session IS NOT NULL AND status <> 8 AND archived = 0;
