-- The same tables as in ../sqlite/V2__processors_and_event_types.sql, which explains them.
CREATE TABLE processor_positions (
    name TEXT COLLATE "C" PRIMARY KEY,
    position BIGINT NOT NULL
);

CREATE TABLE event_types (
    name TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    PRIMARY KEY (name, version)
);

-- Only done cards (status 8) are left out, so that a later status with a higher code is not.
DROP INDEX guard_cards_following;
CREATE INDEX guard_cards_following ON guard_cards (id) WHERE session IS NOT NULL AND status <> 8 AND archived = 0;
